"""Video files, frame by frame on their own clock."""

import os
from collections.abc import Generator
from pathlib import Path

import cv2

from vision.reading import Picture

USUAL_RATE = 30.0


class VideoError(Exception):
    """Not a usable video. The message says why."""


def video_frames(path: Path | str) -> Generator[tuple[Picture, float], None, None]:
    """Each frame with its time in seconds."""
    try:
        Path(path).open("rb").close()
    except OSError as error:
        raise VideoError(f"The file cannot be opened: {error.strerror}.") from error
    # Without these, OpenCV and FFmpeg print their own complaints beside ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    # Absolute, so that a name with a colon is never taken for an address.
    video = cv2.VideoCapture(str(Path(path).resolve()))
    try:
        rate = video.get(cv2.CAP_PROP_FPS)
        interval = 1 / (rate if 1 <= rate <= 1000 else USUAL_RATE)
        seconds = None
        while (grabbed := video.read())[0]:
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if seconds is None or stamp > seconds else seconds + interval
            yield grabbed[1], seconds
        if seconds is None:
            raise VideoError("The file is not a video, or is empty or damaged. Use AVI, MP4, MKV or WebM.")
    finally:
        video.release()
