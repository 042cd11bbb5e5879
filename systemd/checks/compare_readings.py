"""Fails unless two runs of `pi-tower read --json` agree: compare_readings.py COUNT FILE FILE."""

import json
import sys
from pathlib import Path


def verdict(reading):
    return reading["status"], reading["reason"], [die["face"] for die in reading["dice"]]


count = int(sys.argv[1])
first, second = ([json.loads(line) for line in Path(name).read_text().splitlines()] for name in sys.argv[2:])
assert len(first) == len(second) == count, f"{len(first)} and {len(second)} readings of {count} pictures"
read = sum(reading["status"] == "read" for reading in first)
assert read, "no picture was read, so agreement would show nothing"

pairs = list(zip(first, second, strict=True))
if differing := [f"{a['file']}: {verdict(a)} and {verdict(b)}" for a, b in pairs if verdict(a) != verdict(b)]:
    sys.exit("\n".join(differing))
dice = [pair for a, b in pairs for pair in zip(a["dice"], b["dice"], strict=True)]
print(f"{count} pictures ({read} read, {len(dice)} dice) have the same status, reason and faces.")
for key in ("x", "y", "confidence"):
    print(f"Largest difference in {key}: {max(abs(a[key] - b[key]) for a, b in dice):g}")
