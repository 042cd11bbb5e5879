"""Train both networks from a seed."""

import pickle
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm

from vision.crops import SIDE
from vision.networks import MODELS, Network
from vision.simulate.render import Rendered
from vision.training.architectures import Detector, classifier
from vision.training.classification import ClassifierLoss, Question, questions_about
from vision.training.detection import TILE, DetectorLoss
from vision.training.fitting import Forward, export, fit
from vision.training.lessons import pictures_of

FOLDER = click.Path(file_okay=False, path_type=Path)
DRILLS_FROM, FAIRLY_FROM = 0.28, 0.66
"""The shares of the classifier's steps after which drills join the lessons, and its odds are set right."""
DRILL_REPEATS = 3


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--pictures", default=42_000, help="How many scenes to render.")
@click.option("--drills", default=8_000, help="How many more, of the hardest kinds.")
@click.option("--detector-steps", default=18_000)
@click.option("--classifier-steps", default=32_000)
@click.option("--cores", default=2)
@click.option("--work", type=FOLDER, default="build/training", help="Pictures and checkpoints.")
@click.option("--out", type=FOLDER, default=MODELS, help="Where the ONNX files go.")
def train(
    seed: int,
    pictures: int,
    drills: int,
    detector_steps: int,
    classifier_steps: int,
    cores: int,
    work: Path,
    out: Path,
) -> None:
    """Render training pictures and train both networks. Run it again to resume."""
    cv2.setNumThreads(1)
    lessons = pictures_of("lessons", work, seed, pictures, cores)
    drilled = pictures_of("drills", work, seed, drills, cores)
    torch.set_num_threads(cores)

    torch.manual_seed(seed)
    model: torch.nn.Module = Detector()
    fit(model, DetectorLoss(lessons, seed), detector_steps, work / f"detector-{seed}.pt")
    export(model, (1, 3, TILE, TILE), {2: "height", 3: "width"}, out / "detector.onnx")

    detector = Network(out / "detector.onnx")
    questions = _questions(lessons, detector, seed, False, work / f"questions-{seed}-{pictures}.pickle")
    harder = _questions(drilled, detector, seed, True, work / f"drill-questions-{seed}-{drills}.pickle")
    early = ClassifierLoss(lessons, questions, seed)
    late = ClassifierLoss(lessons + drilled * DRILL_REPEATS, questions + harder * DRILL_REPEATS, seed)

    def loss(forward: Forward, step: int) -> torch.Tensor:
        done = step / classifier_steps
        return (early if done < DRILLS_FROM else late)(forward, step, fairly=done >= FAIRLY_FROM)

    torch.manual_seed(seed)
    model = classifier()
    fit(model, loss, classifier_steps, work / f"classifier-{seed}.pt")
    export(model, (1, 4, SIDE, SIDE), {0: "batch"}, out / "classifier.onnx")


def _questions(
    rendered: list[Rendered], detector: Network, seed: int, drill: bool, kept: Path
) -> list[list[Question]]:
    if not kept.exists():
        rng = np.random.default_rng(seed)
        found = [
            questions_about(lesson, detector, rng, drill)
            for lesson in tqdm(rendered, "Finding decoys", mininterval=2)
        ]
        kept.write_bytes(pickle.dumps(found))
    questions: list[list[Question]] = pickle.loads(kept.read_bytes())
    return questions


if __name__ == "__main__":
    train()
