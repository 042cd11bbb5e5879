"""The network camera, against a server that frames its stream as real cameras do."""

import base64
import hashlib
import logging
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from werkzeug.datastructures import Authorization

from pi_tower.devices import network_camera
from pi_tower.devices.backends import choose_camera
from pi_tower.devices.camera import CameraError
from pi_tower.devices.feed import CameraFeed
from pi_tower.devices.network_camera import NetworkCamera
from pi_tower.messages import words
from pi_tower.settings import load_settings
from vision.media.pictures import encode_jpeg

PATIENCE = 30
# The boundary as the header gives it, and what comes before and after each JPEG.
FRAMINGS = {
    "ip-webcam": ("Ba4oTvQMY8ew04N8dcnM", "\r\n--Ba4oTvQMY8ew04N8dcnM\r\nContent-Length: {}\r\n\r\n", ""),
    "dashes-in-header": ("--dcmjpeg", "--dcmjpeg\r\nContent-Length: {}\r\n\r\n", "\r\n"),
    "quoted": ('"---preview---"', "---preview---\r\nContent-Length: {}\r\n\r\n", "\r\n"),
    "no-length": ("frame", "--frame\r\nContent-Type: image/jpeg\r\n\r\n", "\r\n"),
    "boundary-last": ("e8b8c539", "Content-Length: {}\r\n\r\n", "\r\n--e8b8c539\r\n"),
    "one-letter": ("f", "--f\r\nContent-Type: image/jpeg\r\n\r\n", "\r\n"),
    "no-dashes": ("frame", "frame\r\nContent-Length: {}\r\n\r\n", "\r\n"),
    "chunked": ("frame", "--frame\r\nContent-Length: {}\r\n\r\n", "\r\n"),
}


def jpeg(shade, shape=(120, 160, 3)):
    picture = np.random.default_rng(0).integers(0, 9, shape, np.uint8) + np.uint8(shade)
    return encode_jpeg(picture)


def shade(frame):
    return round(frame.picture.mean() - 4, -1)


def md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        path = self.path.partition("?")[0].strip("/")
        if not self.admitted():
            self.answer(401, "text/plain", b"", f'{self.server.login} realm="cam", nonce="n", qop="auth"')
        elif path in FRAMINGS:
            self.stream(path)
        elif path == "shot.jpg":
            self.answer(200, "image/jpeg", self.server.jpeg)
        else:
            self.answer(404 if path else 200, "text/html", b"<p>The app's own page</p>")

    def admitted(self):
        given = self.headers.get("Authorization", "")
        if self.server.login == "Basic":
            return given == "Basic " + base64.b64encode("ann:s3/cré".encode()).decode()
        if self.server.login == "Digest":
            auth = Authorization.from_header(given)
            secret, request = md5("ann", "cam", "s3/cré"), md5("GET", self.path)
            return (
                auth
                and auth.response
                and auth.response == md5(secret, "n", auth.nc, auth.cnonce, "auth", request)
            )
        return True

    def answer(self, status, kind, content, challenge=None):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", len(content))
        if challenge:
            self.send_header("WWW-Authenticate", challenge)
        self.end_headers()
        self.wfile.write(content)

    def stream(self, framing):
        boundary, before, after = FRAMINGS[framing]
        self.send_response(200)
        self.send_header("Content-Type", f"multipart/x-mixed-replace;boundary={boundary}")
        self.send_header(
            *(("Transfer-Encoding", "chunked") if framing == "chunked" else ("Connection", "close"))
        )
        self.end_headers()
        while self.server.state != "dropping":
            content = self.server.jpeg
            part = before.format(len(content)).encode() + content + after.encode()
            if self.server.state == "sending":
                self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part) if framing == "chunked" else part)
                self.server.sent += 1
            time.sleep(0.01)
        self.close_connection = True


@pytest.fixture
def app():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.jpeg, server.state, server.login, server.sent = jpeg(50), "sending", None, 0
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.state = "dropping"
        server.shutdown()


def opened(address):
    camera = NetworkCamera(address, 30, stall_seconds=PATIENCE)
    camera.open()
    return closing(camera)


def fault_at(address):
    with opened(address) as camera, pytest.raises(CameraError) as fault:
        camera.capture()
    return str(fault.value)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("path", [*FRAMINGS, "shot.jpg"])
def test_a_frame_stamped_after_a_change_shows_it(app, path, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{app.host}/not-a-proxy")
    with opened(f"http://{app.host}/{path}") as camera:
        assert shade(camera.capture()) == 50
        app.jpeg, changed = jpeg(200), time.monotonic()
        while (frame := camera.capture()).exposed < changed:
            pass
        assert shade(frame) == 200


def test_a_slow_reader_gets_the_newest_frame_and_no_backlog(app):
    with opened(f"http://{app.host}/ip-webcam") as camera:
        camera.capture()
        until(lambda: app.sent > 20)
        app.jpeg, sent = jpeg(200), app.sent
        until(lambda: app.sent > sent + 40)
        assert shade(camera.capture()) == 200


@pytest.mark.parametrize("path", ["ip-webcam", "shot.jpg"])
def test_a_large_picture_is_shrunk(app, path):
    app.jpeg = jpeg(50, (288, 3840, 3))
    with opened(f"http://{app.host}/{path}") as camera:
        assert camera.capture().picture.shape == (144, 1920, 3)


@pytest.mark.parametrize("login", ["Basic", "Digest"])
def test_a_password_in_the_address_is_used(app, login):
    app.login = login
    with opened(f"http://ann:s3%2Fcré@{app.host}/ip-webcam") as camera:
        assert shade(camera.capture()) == 50
    assert fault_at(f"http://ann:wrong@{app.host}/ip-webcam") == words(network_camera.WRONG_PASSWORD)
    assert fault_at(f"http://{app.host}/ip-webcam") == words(network_camera.WRONG_PASSWORD)


def test_each_wrong_address_or_picture_is_named(app, monkeypatch):
    assert fault_at(f"http://{app.host}/") == words(network_camera.NOT_PICTURES)
    assert fault_at(f"http://{app.host}/vidoe").endswith("It answered 404.")
    assert fault_at(f"rtsp://{app.host}/video") == fault_at("http://") == words(network_camera.BAD_ADDRESS)
    app.jpeg = jpeg(50)[:-900]
    assert fault_at(f"http://{app.host}/ip-webcam") == words(network_camera.DAMAGED)
    assert "cut off or damaged" in fault_at(f"http://{app.host}/shot.jpg")
    monkeypatch.setattr(network_camera, "LARGEST_PICTURE", 100)
    assert fault_at(f"http://{app.host}/ip-webcam") == words(network_camera.TOO_LARGE)
    assert fault_at(f"http://{app.host}/shot.jpg") == words(network_camera.TOO_LARGE)


def test_a_dropped_or_stalled_stream_is_a_fault_that_heals_and_names_no_password(app, caplog):
    caplog.set_level(logging.DEBUG)
    camera = NetworkCamera(f"http://ann:hunter2@{app.host}/ip-webcam?pwd=hunter2", 30, stall_seconds=0.5)
    with closing(CameraFeed(camera, pause=lambda _: time.sleep(0.02))) as feed:
        feed.start(lambda: None)
        for state, fault in (("dropping", network_camera.DROPPED), ("silent", network_camera.STALLED)):
            until(lambda: feed.fault is None)
            app.state = state
            until(lambda fault=fault: feed.fault == fault)
            app.state = "sending"
        until(lambda: feed.fault is None)
        app.shutdown()
        app.socket.close()
        app.state = "dropping"
        until(lambda: feed.fault == network_camera.UNREACHABLE)
    assert words(network_camera.STALLED) in caplog.text
    assert "hunter2" not in caplog.text


def test_an_address_in_the_settings_file_is_no_path(app, tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text(f'[camera]\nsource = "HTTP://ann:Hunter2@{app.host}/shot.jpg"')
    settings = load_settings(file)
    assert "Hunter2" not in repr(settings)
    with closing(choose_camera(settings.camera)) as camera:
        camera.open()
        assert shade(camera.capture()) == 50
