"""Kills a tower at random moments, and checks that no acknowledged roll is lost or doubled.

python -m tests.kills --kills 200
"""

import http.client
import random
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import click

from tests.process import served

PHONES = 3
LONGEST_LIFE_SECONDS = 0.4


def faces_of(serial):
    """Twelve dice spell the number in base three, so that each roll is unlike every other."""
    return [serial // 3**place % 3 - 1 for place in range(12)]


class Phone:
    """Types in roll after roll, and like the page sends again the one that got no answer."""

    def __init__(self, serials):
        self.acknowledged = {}
        self.retries = 0
        self._serials = serials
        self._unanswered = None

    def play_until_cut_off(self, tower):
        with tower.gm() as wire, suppress(OSError, http.client.HTTPException):
            while True:
                self.send(wire)

    def send(self, wire):
        self.retries += self._unanswered is not None
        serial = self._unanswered = self._unanswered or next(self._serials)
        roll = wire.post("/api/rolls", {"faces": faces_of(serial)}, key=f"roll-{serial}")
        assert roll["id"] not in self.acknowledged, "an id was given out twice"
        self.acknowledged[roll["id"]] = faces_of(serial)
        self._unanswered = None


def survive_kills(folder, kills, seed, progress=iter):
    """Returns how many rolls were acknowledged, and how many requests were sent again."""
    chance, serials = random.Random(seed), count(1)
    phones = [Phone(serials) for _ in range(PHONES)]
    start_up = 1.0
    for kill in progress(range(kills)):
        began = time.monotonic()
        if kill % 5 == 4:
            # The store is opened, and mended after the last kill, late in start-up.
            with served(folder, wait=False):
                time.sleep(chance.uniform(0.6, 1) * start_up)
            continue
        with ThreadPoolExecutor(PHONES) as pool:
            with served(folder) as tower:
                start_up = time.monotonic() - began
                playing = [pool.submit(phone.play_until_cut_off, tower) for phone in phones]
                time.sleep(chance.uniform(0.05, LONGEST_LIFE_SECONDS))
            for play in playing:
                play.result()
    return _check(folder, phones), sum(phone.retries for phone in phones)


def _check(folder, phones):
    with served(folder) as tower, tower.gm() as wire:
        for phone in phones:
            phone.send(wire)
        stored = [(roll["id"], roll["faces"]) for roll in wire.all_rolls()]
        assert wire.get("/api/health")["store"] == "ok"
        assert "Traceback" not in tower.stop()
    assert stored == sorted(roll for phone in phones for roll in phone.acknowledged.items())
    [database] = folder.glob("*.sqlite*")
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return len(stored)


@click.command(help=__doc__)
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills, seed):
    def progress(rounds):
        with click.progressbar(rounds, label="Killing") as bar:
            yield from bar

    with tempfile.TemporaryDirectory() as folder:
        rolls, retries = survive_kills(Path(folder), kills, seed, progress)
    click.echo(
        f"{kills} kills, {rolls} rolls acknowledged, {retries} requests sent again: none lost or doubled."
    )


if __name__ == "__main__":
    main()
