"""Picture files as people have them, to upright pixels and back."""

import io
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from vision.reading import Picture

MOST_PIXELS = 50_000_000
SMALLEST_SIDE = 32
# Pillow knows dozens more, some of which start other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM")

register_heif_opener(thumbnails=False)


class PictureError(Exception):
    """Not a usable picture. The message says why."""


def load_picture(path: Path | str) -> Picture:
    try:
        with Path(path).open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()))
    except OSError as error:
        raise PictureError(f"The file cannot be opened: {error.strerror or error}.") from error


def decode_picture(data: bytes) -> Picture:
    return _decode(io.BytesIO(data))


def encode_jpeg(picture: Picture, longest: int | None = None) -> bytes:
    if longest and max(picture.shape) > longest:
        scale = longest / max(picture.shape)
        size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _decode(file: IO[bytes]) -> Picture:
    if not file.read(1):
        raise PictureError("The file is empty.")
    file.seek(0)
    too_large = f"The picture is over {MOST_PIXELS // 10**6} megapixels. Use a smaller copy."
    Image.init()
    try:
        with warnings.catch_warnings():
            # Odd metadata is no concern of ours, and size is checked here.
            warnings.simplefilter("ignore")
            with Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN]) as image:
                if image.width * image.height > MOST_PIXELS:
                    raise PictureError(too_large)
                if min(image.size) < SMALLEST_SIDE:
                    raise PictureError(f"The picture is only {image.width} by {image.height} pixels.")
                ImageOps.exif_transpose(image, in_place=True)
                return _as_bgr(image)
    except Image.DecompressionBombError as error:
        raise PictureError(too_large) from error
    except UnidentifiedImageError as error:
        raise PictureError(
            "The file is not a picture, or its start is damaged. Use JPEG, PNG, WebP or HEIC."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise PictureError("The picture is cut off or damaged. Copy or take it again.") from error


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey rather than scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
