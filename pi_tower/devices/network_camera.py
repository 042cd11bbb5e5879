"""A camera at an HTTP address, such as a phone with an IP-webcam app: Motion JPEG, or a still fetched again.

No message names the address. It may hold a password, and it would show a player the GM's hidden throws.
"""

import re
import threading
import time
from collections.abc import Iterator
from email.message import Message
from typing import NamedTuple

import requests
import urllib3
from requests.auth import HTTPDigestAuth
from requests.utils import get_auth_from_url, urldefragauth

from pi_tower.devices.camera import CameraError, Frame
from pi_tower.devices.http_session import session_on
from pi_tower.devices.line import Line
from pi_tower.devices.picture_faults import picture_fault
from pi_tower.messages import joined, say
from vision.media.jpeg import decode_frame
from vision.media.pictures import PictureError, decode_picture, shrunk

STALL_SECONDS = 4.0
# A phone sends a frame after exposing and compressing it, and does not say how long that took.
LONGEST_DELAY = 0.5
LARGEST_PICTURE = 16 * 2**20
LONGEST_SIDE = 1920
MOST_DAMAGED_FRAMES = 15
START_MARKER = b"\xff\xd8"

BAD_ADDRESS = say("camera.network.bad_address")
UNREACHABLE = say("camera.network.unreachable")
UNTRUSTED = say("camera.network.untrusted")
WRONG_PASSWORD = say("camera.network.wrong_password")
NOT_PICTURES = say("camera.network.not_pictures")
DROPPED = say("camera.network.dropped")
STALLED = say("camera.network.stalled")
TOO_LARGE = say("camera.network.too_large", megabytes=LARGEST_PICTURE // 2**20)
DAMAGED = say("camera.network.damaged")


class Received(NamedTuple):
    content: bytes
    exposed: float
    streamed: bool


class NetworkCamera:
    live = True
    # An app may send the same picture again while nothing changes.
    noisy = False

    def __init__(self, address: str, frames_per_second: int, stall_seconds: float = STALL_SECONDS) -> None:
        self._address = address
        self._interval = 1 / frames_per_second
        self._stall_seconds = stall_seconds
        self._download: Download | None = None
        self._due = 0.0

    def open(self) -> None:
        self._download = Download(self._address, self._interval, self._stall_seconds)

    def capture(self) -> Frame:
        assert self._download, "the camera is open"
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + self._interval
        for _ in range(MOST_DAMAGED_FRAMES):
            content, exposed, streamed = self._download.take()
            try:
                picture = decode_frame(content) if streamed else decode_picture(content, LONGEST_SIDE)
            except PictureError as error:
                raise CameraError(say("camera.network.bad_picture", cause=picture_fault(error))) from None
            if picture is not None:
                return Frame(shrunk(picture, LONGEST_SIDE), exposed)
        raise CameraError(DAMAGED)

    def close(self) -> None:
        if self._download:
            self._download.stop()


class Download:
    """Receives on its own thread and keeps only the newest picture.

    Frames left to queue in the socket behind a slow reader would show an old throw under a new time.
    """

    def __init__(self, address: str, interval: float, stall_seconds: float) -> None:
        self._address = address
        self._interval = interval
        self._stall_seconds = stall_seconds
        self._newest: Received | CameraError | None = None
        self._arrived = threading.Condition()
        self._stopped = threading.Event()
        self._line = Line()
        threading.Thread(target=self._run, name="camera download", daemon=True).start()

    def take(self) -> Received:
        """Wait for a picture that has not been taken yet. Raises `CameraError`."""
        with self._arrived:
            # Longer than the socket waits, so that its more exact fault comes first.
            self._arrived.wait_for(lambda: self._newest, self._stall_seconds + 0.5)
            newest, self._newest = self._newest, None
        if isinstance(newest, Received):
            return newest
        raise newest or CameraError(STALLED)

    def stop(self) -> None:
        self._stopped.set()
        self._line.hang_up()

    def _run(self) -> None:
        try:
            with self._line, session_on(self._line) as session:
                session.trust_env = False  # A proxy for the internet cannot reach a phone on the table.
                for received in self._pictures(session):
                    self._offer(received)
        except (CameraError, OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            self._offer(_explain(error))

    def _offer(self, newest: Received | CameraError) -> None:
        with self._arrived:
            self._newest = newest
            self._arrived.notify()

    def _pictures(self, session: requests.Session) -> Iterator[Received]:
        while not self._stopped.is_set():
            asked = time.monotonic()
            with self._get(session) as response:
                header = Message()
                header["Content-Type"] = response.headers.get("Content-Type", "image/jpeg")
                if boundary := header.get_boundary("").strip("-"):
                    yield from _frames(self._chunks(response), boundary.encode())
                    raise CameraError(DROPPED)
                if header.get_content_maintype() not in ("image", "application"):
                    raise CameraError(NOT_PICTURES)
                yield Received(_whole(self._chunks(response)), asked - LONGEST_DELAY, streamed=False)
            self._stopped.wait(asked + self._interval - time.monotonic())

    def _get(self, session: requests.Session) -> requests.Response:
        name, password = get_auth_from_url(self._address)
        if name or password:
            # As bytes, since requests would encode text as Latin-1.
            session.auth = session.auth or (name.encode(), password.encode())  # type: ignore[assignment]
        response = session.get(
            urldefragauth(self._address),
            headers={"Cache-Control": "no-cache"},
            stream=True,
            timeout=self._stall_seconds,
        )
        if response.ok:
            return response
        response.close()
        wants_digest = "digest" in response.headers.get("WWW-Authenticate", "").lower()
        if wants_digest and isinstance(session.auth, tuple):
            session.auth = HTTPDigestAuth(name, password)
            return self._get(session)
        if response.status_code in (401, 403):
            raise CameraError(WRONG_PASSWORD)
        raise CameraError(joined(NOT_PICTURES, say("camera.network.answered", status=response.status_code)))

    def _chunks(self, response: requests.Response) -> Iterator[bytes]:
        while not self._stopped.is_set() and (chunk := response.raw.read1(2**16, decode_content=True)):
            yield chunk


def _frames(chunks: Iterator[bytes], boundary: bytes) -> Iterator[Received]:
    """Yield the JPEG in each part of a stream.

    No multipart parser will do: cameras differ in a boundary's dashes, and some leave out the first one.
    """
    # A short boundary alone would also be found inside the pictures.
    divider = re.compile(rb"(--|\r\n)" + re.escape(boundary))
    pending, began = bytearray(), time.monotonic()
    for chunk in chunks:
        searched = max(0, len(pending) - len(boundary) - 2)
        pending += chunk
        while found := divider.search(pending, searched):
            end, after = found.span()
            start = pending.find(START_MARKER, 0, end)
            if start >= 0:
                jpeg = pending[start:end].rstrip(b"-\r\n ")
                yield Received(bytes(jpeg), began - LONGEST_DELAY, streamed=True)
            del pending[:after]
            searched, began = 0, time.monotonic()
        if len(pending) > LARGEST_PICTURE:
            raise CameraError(TOO_LARGE)


def _whole(chunks: Iterator[bytes]) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > LARGEST_PICTURE:
            raise CameraError(TOO_LARGE)
    return bytes(content)


def _explain(error: Exception) -> CameraError:
    """The library's own words are left out, since they quote the address."""
    match error:
        case CameraError():
            return error
        case ValueError():
            return CameraError(BAD_ADDRESS)
        case requests.exceptions.SSLError():
            return CameraError(UNTRUSTED)
        case requests.ReadTimeout() | urllib3.exceptions.ReadTimeoutError():
            return CameraError(STALLED)
        case requests.ConnectionError():
            return CameraError(UNREACHABLE)
    return CameraError(DROPPED)
