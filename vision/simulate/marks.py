"""The marks on faces, as strips of square cells: 0 is bare and 1 is ink. Cell 0 is always bare."""

import math
import string
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.simulate.chance import Array, Rng, happens, heading, log_uniform, noise_field

CELL = 64
FUDGE_CELLS = {-1: 1, 0: 2, 1: 3}
SYMBOL_SHAPES = {"round": 5, "square": 4, "flared": 1.7, "tapered": 0.7, "hollow": 0.35, "brushed": 0.6}

_V, _U = ((np.mgrid[:CELL, :CELL] + 0.5) * 2 / CELL - 1).astype(np.float32)
_BARE = np.zeros((CELL, CELL), np.float32)
_PIPS = [
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
]


def _ink(distance: Array) -> Array:
    return np.asarray(np.clip(0.5 - distance * CELL / 2, 0, 1), np.float32)


def _bar(rng: Rng, shape: str, length: float, width: float) -> Array:
    """Distance to the edge of a minus sign."""
    along, across = np.abs(_U), np.abs(_V)
    if shape in ("round", "brushed"):
        distance = np.hypot(np.maximum(along - length + width, 0), across) - width
        if shape == "brushed":
            distance += noise_field(rng, (CELL, CELL), rng.uniform(8, 25)) * width * 0.22
        return np.asarray(distance)
    if shape == "flared":
        waist = rng.uniform(0.35, 0.75)
        swell = waist + rng.uniform(0.6, 1.2) * (along / length) ** rng.uniform(1, 3)
        return np.asarray(np.maximum(along - length, across - width * swell))
    if shape == "tapered":
        return np.asarray(np.maximum(along - length, across - width * (1.3 - (along / length) ** 2)))
    return np.asarray(np.maximum(along - length, across - width))


def fudge_marks(rng: Rng, shape: str, bold: bool = False) -> Array:
    """Bare, minus, blank and plus. The three faces may share a border."""
    length = rng.uniform(0.42, 0.8)
    width = min(log_uniform(rng, 0.11 if bold else 0.06, 0.24), length * 0.34)
    if shape == "hollow":
        width = max(width, 0.14)
    minus = _bar(rng, shape, length, width)
    plus = np.minimum(minus, minus.T)
    if shape == "hollow":
        minus, plus = np.abs(minus) - 0.04, np.abs(plus) - 0.04
    border = _BARE
    if happens(rng, 0.14):
        from_centre = np.maximum(np.abs(_U), np.abs(_V)) if happens(rng, 0.7) else np.hypot(_U, _V)
        at = rng.uniform(min(max(length + 0.12, 0.68), 0.87), 0.88)
        border = _ink(np.abs(from_centre - at) - rng.uniform(0.015, 0.05))
    strip = np.hstack([_BARE, np.maximum(_ink(minus), border), border, np.maximum(_ink(plus), border)])
    if not bold and happens(rng, 0.22):
        wear = noise_field(rng, strip.shape[::-1], rng.uniform(3, 12), rough=happens(rng, 0.5))
        strip *= np.clip((wear + rng.uniform(0.4, 1.5)) * 3, rng.uniform(0.05, 0.6), 1)
    return strip


def pip_marks(rng: Rng) -> Array:
    radius, spread = rng.uniform(0.11, 0.23), rng.uniform(0.42, 0.58)
    radii = [radius * (rng.uniform(1.2, 2) if happens(rng, 0.25) else 1)] + [radius] * 5
    faces = [
        _ink(np.min([np.hypot(_U - x * spread, _V - y * spread) for x, y in pips], axis=0) - size)
        for pips, size in zip(_PIPS, radii, strict=True)
    ]
    return np.hstack([_BARE, *faces])


@cache
def _lettering(text: str, font: int, weight: int) -> Array:
    """Text cropped to its ink. Font 0 is Pillow's; the others are OpenCV's."""
    sheet: Array = np.zeros((110, 80 * len(text) + 20), np.uint8)
    if text == "1" and font % 2:
        # Always with its flag: a bare upright stroke cannot be told from a minus by anyone.
        strokes = [[(15 + font, 38 - font - weight), (34 + weight, 20), (34 + weight, 84)]] + [
            [(16, 84), (52, 84)]
        ] * (font > 3)
        cv2.polylines(sheet, [np.array(s) for s in strokes], False, (255,), 6 + 2 * weight, cv2.LINE_AA)
    elif font == 0 or text == "1":
        image = Image.fromarray(sheet)
        ImageDraw.Draw(image).text((10, 5), text, 255, ImageFont.load_default(80), stroke_width=weight)
        sheet = np.asarray(image)
    else:
        cv2.putText(sheet, text, (10, 85), font, 2.6, (255,), 1 + weight // 2, cv2.LINE_AA)
        sheet = cv2.dilate(sheet, np.ones((1 + weight, 2 + 2 * weight), np.uint8))
    x, y, width, height = cv2.boundingRect(sheet)
    return sheet[y : y + height, x : x + width]


def _centred(lettering: Array, extent: float) -> Array:
    scale = extent * CELL / max(lettering.shape)
    size = max(2, int(lettering.shape[1] * scale)), max(2, int(lettering.shape[0] * scale))
    cell = _BARE.copy()
    x, y = (CELL - size[0]) // 2, (CELL - size[1]) // 2
    cell[y : y + size[1], x : x + size[0]] = cv2.resize(lettering, size, interpolation=cv2.INTER_AREA) / 255
    return cell


def numeral_marks(rng: Rng, highest: int) -> Array:
    """Bare, and six numerals. The 1 comes twice, being the one most like a minus."""
    font, weight, extent = int(rng.integers(7)), int(rng.integers(4)), rng.uniform(0.42, 0.8)
    numbers = [1, 1, *rng.integers(2, highest + 1, 4)]
    return np.hstack([_BARE, *(_centred(_lettering(str(n), font, weight), extent) for n in numbers)])


def one_marks(rng: Rng) -> Array:
    """One cell: a 1 with a flag of any length and slant, and perhaps a foot."""
    sheet = np.zeros((200, 200), np.uint8)
    stem, flag, drop = rng.uniform(14, 36), rng.uniform(20, 42), rng.uniform(3, 36)
    tip = rng.uniform(0.4, 1) * stem
    left, right = 100 - stem / 2, 100 + stem / 2
    shapes = [
        [(left, 30), (right, 30), (right, 170), (left, 170)],
        [(left + 3, 30), (left - flag, 30 + drop), (left - flag + 3, 30 + drop + tip), (left + 3, 33 + stem)],
    ]
    if happens(rng, 0.3):
        shapes.append([(left - flag, 170), (right + flag, 170), (right + flag, 158), (left - flag, 158)])
    for shape in shapes:
        cv2.fillPoly(sheet, [np.array(shape, np.int32)], (255,))
    x, y, width, height = cv2.boundingRect(sheet)
    return _centred(sheet[y : y + height, x : x + width], rng.uniform(0.45, 0.8))


def emblem_marks(rng: Rng, may_be_plain: bool) -> Array:
    """Bare, and six of one emblem: any mix of a star, rings and a word."""
    cell = np.zeros((CELL, CELL), np.uint8)
    if happens(rng, 0.6):
        points, inner, outer = int(rng.integers(5, 13)), rng.uniform(0.25, 0.6), rng.uniform(0.55, 0.95)
        star = [heading(i * math.pi / points) * (inner if i % 2 else 1) for i in range(2 * points)]
        corners = ((np.array(star) * outer + 1) * CELL / 2).astype(np.int32)
        cv2.fillPoly(cell, [corners], (int(rng.uniform(110 if may_be_plain else 220, 255)),), cv2.LINE_AA)
    emblem = cell.astype(np.float32) / 255
    if may_be_plain and happens(rng, 0.5):
        ring = _ink(np.abs(np.hypot(_U, _V) - rng.uniform(0.6, 0.92)) - rng.uniform(0.02, 0.07))
        dashes = np.cos(np.arctan2(_V, _U) * rng.integers(0, 9)) > -0.5
        emblem = np.maximum(emblem, ring * dashes)
    if happens(rng, 0.6) or not (may_be_plain or cell.any()):
        letters = string.ascii_uppercase if may_be_plain else "ABDEGKMNRSW?&@#"
        word = "".join(rng.choice(list(letters), rng.integers(1, 6 if may_be_plain else 3)))
        lettering = _lettering.__wrapped__(word, int(rng.integers(1, 5)), int(rng.integers(1, 5)))
        emblem = np.maximum(emblem, _centred(lettering, rng.uniform(0.5, 0.9)))
    return np.hstack([_BARE, *[emblem] * 6])
