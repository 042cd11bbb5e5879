"""Automatic copies of the database, made beside play on a thread of their own."""

import logging
import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from pi_tower.store.database import Database
from pi_tower.store.errors import StoreError

KEPT = 3
LEAST_GAP = 50
"""Events between copies. A long game waits for a tenth of its length, so the cost per event stays level."""
QUICK_TO_COPY = 20_000
"""A game of fewer events is also copied whenever the tower starts or stops with news."""

_SPARED = "before-damage-"
_NAME = re.compile(rf"(?:{_SPARED})?game-(\d+)-(\d+)-events\.sqlite3")
_log = logging.getLogger(__name__)


class Backups:
    def __init__(self, game: Path) -> None:
        self._game = game
        self._folder = game.parent / "backups"
        self._thread: threading.Thread | None = None
        self._copied = next((events for _, events, _ in self._existing()), 1)
        self.damage: StoreError | None = None
        """Set when a copy shows the game itself to be damaged."""

    def _existing(self) -> list[tuple[int, int, Path]]:
        """Number, events and path, newest first. Numbers order them, since the clock may be wrong."""
        matches = ((_NAME.fullmatch(path.name), path) for path in self._folder.glob("*.sqlite3"))
        return sorted(
            ((int(match[1]), int(match[2]), path) for match, path in matches if match), reverse=True
        )

    def any(self) -> bool:
        return bool(self._existing())

    def offer(self) -> str | None:
        """Take the newest sound copy out of the rotation, and give its name. It can be offered again."""
        self.wait()
        for _, _, path in self._existing():
            try:
                with closing(Database.for_reading(path)) as database:
                    database.check()
            except StoreError:
                continue
            return path.rename(self.path(_SPARED + path.name.removeprefix(_SPARED))).name
        return None

    def path(self, name: str) -> Path:
        return self._folder / name

    def after_move(self, events: int, new_session: bool) -> None:
        if new_session or abs(events - self._copied) >= max(LEAST_GAP, events // 10):
            self._start(events)

    def at_start_or_stop(self, events: int) -> None:
        self.wait()
        if events != self._copied and 1 < events < QUICK_TO_COPY:
            self._start(events)

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _start(self, events: int) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._copied = events
            self._thread = threading.Thread(target=self._make, args=(events,), name="backup", daemon=True)
            self._thread.start()

    def _make(self, events: int) -> None:
        partial = self._folder / "partial"
        try:
            self._folder.mkdir(exist_ok=True)
            # A backup must never be what fills the disk.
            if shutil.disk_usage(self._folder).free < 3 * self._game.stat().st_size + 10_000_000:
                _log.warning("No backup was made: the disk is nearly full.")
                return
            copy_database(self._game, partial)
            older = self._existing()
            partial.rename(
                self._folder / f"game-{older[0][0] + 1 if older else 1:05}-{events}-events.sqlite3"
            )
            sync_folder(self._folder)
            rotating = [path for _, _, path in older if not path.name.startswith(_SPARED)]
            for path in rotating[KEPT - 1 :]:
                path.unlink()
        except (OSError, sqlite3.Error, StoreError) as error:
            if isinstance(error, StoreError) and error.error == "damaged":
                self.damage = error
            _log.warning("No backup was made: %s", error)


def copy_database(source: Path, target: Path) -> None:
    """A checked copy in one file."""
    for leftover in target.parent.glob(f"{target.name}*"):
        leftover.unlink()
    target.touch(mode=0o600)
    with closing(Database.for_reading(source)) as reading, closing(Database(target)) as copy:
        reading.connection.backup(copy.connection)
        copy.run("PRAGMA journal_mode = DELETE")
        copy.check()


def sync_folder(folder: Path) -> None:
    """A rename is not safe from a power cut until its folder is on the disk."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
