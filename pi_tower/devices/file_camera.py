"""A picture or a video, standing in for a camera."""

import time
from collections.abc import Callable
from pathlib import Path

import cv2

from pi_tower.devices.camera import Camera, CameraError, Frame
from vision.pictures import PictureError, load_picture

VIDEO_SUFFIXES = {
    ".avi",
    ".h264",
    ".m4v",
    ".mjpeg",
    ".mjpg",
    ".mkv",
    ".mov",
    ".mp4",
    ".mpeg",
    ".mpg",
    ".webm",
}
USUAL_RATE = 30.0


def file_camera(path: Path) -> Camera:
    return VideoCamera(path) if path.suffix.lower() in VIDEO_SUFFIXES else PictureCamera(path)


class PictureCamera:
    """The file is the tray's present view, so it is read afresh at each capture."""

    live = False
    noisy = False

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = path
        self._clock = clock

    def open(self) -> None:
        """There is nothing to open."""

    def capture(self) -> Frame:
        exposed = self._clock()
        try:
            return Frame(load_picture(self._path), exposed)
        except PictureError as error:
            raise CameraError(f"The camera's file, {self._path.name}, cannot be used. {error}") from None

    def close(self) -> None:
        """There is nothing to release."""


class VideoCamera:
    """Plays once, at the video's own pace. The last frame then stays in view, as dice stay in a tray."""

    live = True
    noisy = False

    def __init__(
        self,
        path: Path,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._path = path
        self._clock = clock
        self._sleep = sleep
        self._video = cv2.VideoCapture()

    def open(self) -> None:
        if not self._path.is_file():
            raise CameraError(f"The camera's video, {self._path.name}, is missing.")
        self._video.open(str(self._path.absolute()), cv2.CAP_FFMPEG)
        found, self._upcoming = self._video.read()
        if not found:
            raise CameraError(f"The camera's file, {self._path.name}, is not a video that can be played.")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if 1 <= rate <= 240 else USUAL_RATE)
        self._due = self._clock()

    def capture(self) -> Frame:
        self._sleep(max(0, self._due - self._clock()))
        frame = Frame(self._upcoming, self._clock())
        self._due = max(self._due + self._interval, frame.exposed)
        found, picture = self._video.read()
        if found:
            self._upcoming = picture
        return frame

    def close(self) -> None:
        self._video.release()
