"""Fails unless two installations of `pi-tower` read the same rendered trays alike."""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from vision.training.evaluate import throw

PICTURES = 150


def readings(command: str, files: list[Path]) -> list[dict[str, Any]]:
    printed = subprocess.run([command, "read", "--json", *files], stdout=subprocess.PIPE, check=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


def contradict(first: dict[str, Any], second: dict[str, Any]) -> bool:
    return any(
        None not in (one["face"], other["face"]) and one["face"] != other["face"]
        for one in first["dice"]
        for other in second["dice"]
        if math.dist((one["x"], one["y"]), (other["x"], other["y"])) < 8
    )


def main(first_command: str, second_command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.jpg") for number in range(PICTURES)]
        for number, file in enumerate(files):
            file.write_bytes(throw("validation", 0, number)[0].jpeg)
        pairs = list(zip(files, readings(first_command, files), readings(second_command, files), strict=True))
    differing = [file.name for file, a, b in pairs if (a["reason"], a["total"]) != (b["reason"], b["total"])]
    contradictions = [file.name for file, a, b in pairs if contradict(a, b)]
    print(f"Of {PICTURES} trays, judged differently: {differing}; with a different face: {contradictions}")
    # The versions round differently when they resample, which can tip a die that is on the edge of doubt.
    sys.exit(bool(contradictions) or len(differing) > PICTURES * 0.03)


if __name__ == "__main__":
    main(*sys.argv[1:])
