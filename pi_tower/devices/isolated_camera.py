"""Runs a real camera in a process of its own.

A driver can hang inside C, crash, or leak on each failed start, and no thread can undo that. Killing the
process frees the device and its memory, and a new one finds cameras that have been plugged in since.
"""

import os
import pickle
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from typing import Any

from pi_tower.devices.camera import HUNG, Camera, CameraError, Frame, explain_driver_failure

# A Zero 2 W is slow to import picamera2 from a cold card.
OPEN_SECONDS = 60.0
CAPTURE_SECONDS = 4.0
CLOSE_SECONDS = 1.0


class IsolatedCamera:
    """`camera` is pickled unopened, and opened only in the other process."""

    live = True
    noisy = True

    def __init__(self, camera: Camera, capture_seconds: float = CAPTURE_SECONDS) -> None:
        self._camera = camera
        self._capture_seconds = capture_seconds
        self._running = ExitStack()

    def open(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=theirs.fileno(),
                env={"LIBCAMERA_LOG_LEVELS": "*:ERROR", "OPENCV_LOG_LEVEL": "ERROR", **os.environ},
                # Ctrl-C is for the tower, which then closes the camera in good order.
                start_new_session=True,
            )
        self._running.callback(_end, process)
        self._running.enter_context(self._socket)
        self._answers = self._running.enter_context(self._socket.makefile("rb"))
        self._ask(self._camera, OPEN_SECONDS)

    def capture(self) -> Frame:
        frame: Frame = self._ask("capture", self._capture_seconds)
        return frame

    def close(self) -> None:
        self._running.close()

    def _ask(self, request: object, seconds: float) -> Any:
        self._socket.settimeout(seconds)
        try:
            self._socket.sendall(pickle.dumps(request))
            answer = pickle.load(self._answers)
        except TimeoutError:
            raise CameraError(HUNG) from None
        except (OSError, EOFError, pickle.UnpicklingError):
            raise explain_driver_failure("its driver crashed") from None
        if isinstance(answer, CameraError):
            raise answer
        return answer


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(CLOSE_SECONDS)
    process.kill()
    with suppress(subprocess.TimeoutExpired):
        process.wait(CLOSE_SECONDS)


def _serve(channel: socket.socket) -> None:
    """Open the camera that is sent, then answer each request with a frame, until the tower hangs up."""
    with (
        suppress(EOFError, ConnectionError),
        channel.makefile("rwb") as tower,
        closing(pickle.load(tower)) as camera,
    ):
        act = camera.open
        while True:
            try:
                answer = act()
            except Exception as error:  # Drivers raise anything.
                answer = explain_driver_failure(error)
            pickle.dump(answer, tower, pickle.HIGHEST_PROTOCOL)
            tower.flush()
            pickle.load(tower)
            act = camera.capture


if __name__ == "__main__":
    _serve(socket.socket(fileno=sys.stdin.fileno()))
