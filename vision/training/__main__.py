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
from vision.training.fitting import export, fit
from vision.training.lessons import lessons

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1)
@click.option("--pictures", default=48_000, help="How many scenes to render.")
@click.option("--detector-steps", default=24_000)
@click.option("--classifier-steps", default=32_000)
@click.option("--cores", default=2)
@click.option("--work", type=FOLDER, default="build/training", help="Pictures and checkpoints.")
@click.option("--out", type=FOLDER, default=MODELS, help="Where the ONNX files go.")
def train(
    seed: int, pictures: int, detector_steps: int, classifier_steps: int, cores: int, work: Path, out: Path
) -> None:
    """Render training pictures and train both networks. Run it again to resume."""
    cv2.setNumThreads(1)
    rendered = lessons(work / "lessons", seed, pictures, cores)
    torch.set_num_threads(cores)

    torch.manual_seed(seed)
    model: torch.nn.Module = Detector()
    fit(model, DetectorLoss(rendered, seed), detector_steps, work / f"detector-{seed}.pt")
    export(model, (1, 3, TILE, TILE), {2: "height", 3: "width"}, out / "detector.onnx")

    questions = _questions(
        rendered, out / "detector.onnx", seed, work / f"questions-{seed}-{pictures}.pickle"
    )
    torch.manual_seed(seed)
    model = classifier()
    fit(model, ClassifierLoss(rendered, questions, seed), classifier_steps, work / f"classifier-{seed}.pt")
    export(model, (1, 4, SIDE, SIDE), {0: "batch"}, out / "classifier.onnx")


def _questions(rendered: list[Rendered], detector: Path, seed: int, kept: Path) -> list[list[Question]]:
    if not kept.exists():
        network, rng = Network(detector), np.random.default_rng(seed)
        found = [
            questions_about(lesson, network, rng)
            for lesson in tqdm(rendered, "Finding decoys", mininterval=2)
        ]
        kept.write_bytes(pickle.dumps(found))
    questions: list[list[Question]] = pickle.loads(kept.read_bytes())
    return questions


if __name__ == "__main__":
    train()
