"""Train the networks from a seed."""

import pickle
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm

from vision.crops import SIDE
from vision.faces import FACE_SIDE
from vision.networks import MODELS, Network
from vision.simulate.render import Rendered
from vision.training.architectures import Detector, classifier, face_reader
from vision.training.classification import ClassifierLoss, Question, questions_about
from vision.training.detection import TILE, DetectorLoss
from vision.training.face_reading import FaceLoss
from vision.training.fitting import export, fit
from vision.training.lessons import keep, pictures_of

FOLDER = click.Path(file_okay=False, path_type=Path)
STEPS = click.IntRange(min=0)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--pictures", default=78_000, help="How many scenes to render.")
@click.option("--drills", default=44_000, help="How many more, of the hardest kinds.")
@click.option("--detector-steps", type=STEPS, default=77_000, help="0 leaves that network as it is.")
@click.option("--classifier-steps", type=STEPS, default=99_000)
@click.option("--face-steps", type=STEPS, default=55_000)
@click.option("--cores", default=2)
@click.option("--work", type=FOLDER, default="build/training", help="Pictures and checkpoints.")
@click.option("--start", type=FOLDER, help="Go on from the ONNX files here, with a seed that they never saw.")
@click.option("--out", type=FOLDER, default=MODELS, help="Where the ONNX files go.")
def train(
    seed: int,
    pictures: int,
    drills: int,
    detector_steps: int,
    classifier_steps: int,
    face_steps: int,
    cores: int,
    work: Path,
    start: Path | None,
    out: Path,
) -> None:
    """Render training pictures and train the networks. Run it again to resume."""
    cv2.setNumThreads(1)
    lessons = pictures_of("lessons", work, seed, pictures, cores)
    drilled = pictures_of("drills", work, seed, drills, cores)
    everything = lessons + drilled
    torch.set_num_threads(cores)
    torch.manual_seed(seed)

    def files(name: str) -> tuple[Path, Path | None]:
        return work / f"{name}-{seed}.pt", start and start / f"{name}.onnx"

    if detector_steps:
        fit(model := Detector(), DetectorLoss(everything, seed), detector_steps, *files("detector"))
        export(model, (1, 3, TILE, TILE), {2: "height", 3: "width"}, out / "detector.onnx")
    if classifier_steps:
        detector = Network(out / "detector.onnx")
        questions = _questions(lessons, detector, seed, False, work / f"questions-{seed}-{pictures}.pickle")
        questions += _questions(
            drilled, detector, seed, True, work / f"drill-questions-{seed}-{drills}.pickle"
        )
        loss = ClassifierLoss(everything, questions, seed, classifier_steps)
        fit(model := classifier(), loss, classifier_steps, *files("classifier"))
        export(model, (1, 4, SIDE, SIDE), {0: "batch"}, out / "classifier.onnx")
    if face_steps:
        fit(model := face_reader(), FaceLoss(everything, seed), face_steps, *files("faces"))
        export(model, (1, 4, FACE_SIDE, FACE_SIDE), {0: "batch"}, out / "faces.onnx")


def _questions(
    rendered: list[Rendered], detector: Network, seed: int, drill: bool, kept: Path
) -> list[list[Question]]:
    def find() -> list[list[Question]]:
        rng = np.random.default_rng(seed)
        return [
            questions_about(lesson, detector, rng, drill)
            for lesson in tqdm(rendered, "Finding decoys", mininterval=2)
        ]

    questions: list[list[Question]] = pickle.loads(keep(kept, find).read_bytes())
    return questions


if __name__ == "__main__":
    train()
