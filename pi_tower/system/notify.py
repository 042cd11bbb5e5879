"""Tells systemd that the tower is ready, alive or stopping. Outside a service it does nothing."""

import logging
import os
import socket
import time
from collections.abc import Callable, Mapping

log = logging.getLogger(__name__)

PINGS_PER_TIMEOUT = 4


class Notifier:
    def __init__(
        self, environment: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._interval = int(environment.get("WATCHDOG_USEC", 0)) / 1e6 / PINGS_PER_TIMEOUT
        self._next_ping = clock()

    def ready(self, status: str) -> None:
        """`status` is the line that `systemctl status` shows."""
        self._send(f"READY=1\nSTATUS={' '.join(status.split())}")

    def alive(self) -> None:
        """Feed the watchdog. Call it on every turn of the loop: it sends only as often as it must."""
        now = self._clock()
        if self._interval and now >= self._next_ping:
            self._next_ping = now + self._interval
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.settimeout(1)
                channel.sendto(message.encode(), self._address)
        except OSError as error:
            log.warning("Could not reach systemd: %s", error)
