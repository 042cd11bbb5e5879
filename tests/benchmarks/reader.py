"""A reading against decoding its picture, and what watching a still tray costs. Both on one core."""

import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from tests.benchmarks.figure import Figure, ratio, timed
from tests.conftest import SHARED
from vision.pictures import encode_jpeg
from vision.reader import Reader
from vision.simulate import demo_throw
from vision.watcher import Watcher

RATE = 30


def run():
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        kit = sorted(SHARED.glob("trays/*-f*/0*.jpg"))
        figures = [reading("kit" if kit else "demo", kit or demo_files(Path(folder))), watching()]
    cv2.setNumThreads(threads)
    return figures


def demo_files(folder):
    for seed in range(40):
        (folder / f"{seed}.jpg").write_bytes(encode_jpeg(demo_throw(3 + seed % 2, seed)))
    return list(folder.iterdir())


def reading(kind, files):
    reader, reads, decodes = Reader(), [], []
    for file in map(str, files * 3):
        picture = cv2.imread(file)
        decodes.append(timed(lambda file=file: cv2.imread(file)))
        reads.append(timed(lambda picture=picture: reader.read(picture)))
    return ratio(f"A reading, against imread of the same {kind} picture", reads, decodes, 12)


def watching():
    tray, rng = cv2.resize(demo_throw(4, 1), (1280, 960)), np.random.default_rng(0)
    frames = [(tray + rng.normal(0, 3, tray.shape)).clip(0, 255).astype(np.uint8) for _ in range(10)]
    watcher, seconds = Watcher(Reader()), 20
    for index in range(RATE * (seconds + 1)):
        if index == RATE:
            began = time.process_time()
        rest = watcher.see(frames[index % len(frames)], index / RATE)
    share = (time.process_time() - began) / seconds * 100
    assert rest
    return Figure("Watching a still tray, of one core", share, 5, f"1280x960, {RATE} frames a second", "%")
