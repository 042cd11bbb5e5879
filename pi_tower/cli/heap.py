"""Keeps the process small enough for a Zero 2 W. Both settings are glibc's; elsewhere they do nothing."""

import ctypes
import time
from contextlib import suppress

M_ARENA_MAX = -8
TRIM_SECONDS = 10


class Heap:
    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None)
        self._next_trim = 0.0
        with suppress(AttributeError):
            # By default threads get a heap each, and any that has drawn a picture stays megabytes large.
            self._libc.mallopt(M_ARENA_MAX, 2)

    def trim(self) -> None:
        """Now and then, give the system back the holes that freed pictures have left."""
        if (now := time.monotonic()) >= self._next_trim:
            self._next_trim = now + TRIM_SECONDS
            with suppress(AttributeError):
                self._libc.malloc_trim(0)
