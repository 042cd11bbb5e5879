"""Fails if the reader scores worse on the shared pictures than `score-floor.json` records."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FLOOR = json.loads(Path(__file__).with_name("score-floor.json").read_text())
NEVER = ("misread", "error", "missed", "phantom")


def faults(tier: str, score: dict[str, float]) -> Iterator[str]:
    for name, least in FLOOR[tier]["at least"].items():
        if score.get(name, 0) < least:
            yield f"{tier}: {name} fell to {score.get(name, 0)}, from {least}"
    for name, most in (dict.fromkeys(NEVER, 0) | FLOOR[tier]["at most"]).items():
        if score.get(name, 0) > most:
            yield f"{tier}: {name} rose to {score[name]}, from {most}"


def main(shared: Path) -> None:
    command = [
        sys.executable,
        shared / "tools/score_reader.py",
        "--list",
        shared / "trays",
        shared / "photos",
    ]
    command += ["--command", f"'{sys.executable}' -m pi_tower"]
    found = []
    for options, tiers in (([], FLOOR), (["--tier", "kit", "--no-empty"], ["kit"])):
        printed = subprocess.run([*command, *options], stdout=subprocess.PIPE, text=True, check=True).stdout
        print(printed)
        scores = json.loads(printed.splitlines()[-1])
        found += [fault for tier in tiers for fault in faults(tier, scores[tier])]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
