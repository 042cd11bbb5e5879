"""The least that lets the real picamera2 run on libcamera's virtual camera."""

import os
import sys
from unittest.mock import MagicMock


def fit() -> None:
    # These draw on a screen and write raw files. Debian has neither, and the tower uses neither.
    for name in ("pykms", "pidng", "pidng.camdefs", "pidng.core"):
        sys.modules[name] = MagicMock()
    # It would complain at every frame that plain memory is no DMA buffer.
    os.environ["LIBCAMERA_LOG_LEVELS"] = "*:FATAL"
    import libcamera
    from picamera2 import picamera2
    from picamera2.allocators.allocator import Allocator

    class MemoryAllocator(Allocator):
        """The virtual camera wants a buffer's colour planes apart, and picamera2 gives them as one."""

        needs_sync = True

        def allocate(self, streams, use_case):
            self._buffers = {s.stream: [self._buffer(s) for _ in range(s.buffer_count)] for s in streams}

        def buffers(self, stream):
            return self._buffers[stream]

        def _buffer(self, stream):
            memory = os.memfd_create("frame")
            os.ftruncate(memory, stream.frame_size)
            first = stream.stride * stream.size.height
            planes = []
            for offset, length in ((0, first), (first, stream.frame_size - first)):
                if length:
                    plane = libcamera.FrameBuffer.Plane()
                    plane.fd, plane.offset, plane.length = memory, offset, length
                    planes.append(plane)
            return libcamera.FrameBuffer(planes)

    picamera2.DmaAllocator = MemoryAllocator
    # It has no raw stream to list the sensor's modes from.
    picamera2.Picamera2._get_raw_modes = lambda self: [{"format": "NV12", "size": (2304, 1296)}]
