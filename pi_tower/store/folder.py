"""The data folder: one tower at a time, and what to do when its database cannot be used."""

import fcntl
import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pi_tower.store import campaigns
from pi_tower.store.backups import Backups, copy_database, sync_folder
from pi_tower.store.database import Database
from pi_tower.store.errors import StoreError, damaged, translated, unwritable
from pi_tower.store.journal import Journal

GAME_FILE = "game.sqlite3"
CHECKED_AT_START = 8_000_000
"""Bytes. A larger database is checked whenever it is backed up instead, so that start-up stays quick."""
MISSING = "The game's database was missing, so a new game was started."


class Folder:
    """Holds the folder's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.game = path / GAME_FILE
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._lock = os.open(path, os.O_RDONLY)
        except OSError as error:
            raise unwritable(path, error) from None
        if not _try_lock(self._lock):
            os.close(self._lock)
            raise StoreError(
                "locked", f"Another tower is using {path}. Stop it, or choose another folder with --data."
            )
        self.backups = Backups(self.game)

    def open(self, now: int, demo: bool) -> tuple[Journal, StoreError | None]:
        """The current campaign, and why it can only be watched, if that is so."""
        try:
            try:
                return self._open_for_play(now, demo), None
            except StoreError as error:
                if error.error != "damaged":
                    raise
                aside = self._set_aside("damaged")
                notice = f"{error.message} It was kept aside as {aside}, and a new game was started."
                return self._open_for_play(now, demo, notice), None
        except OSError as error:
            fault = unwritable(self.path, error)
        except StoreError as error:
            if error.error == "newer":
                raise
            fault = StoreError(
                error.error, f"{error.message} (The data folder is {self.path}.)", error.status
            )
        return self._open_to_watch(fault), fault

    def _open_for_play(self, now: int, demo: bool, notice: str | None = None) -> Journal:
        if self.game.exists() and not self.game.stat().st_size and self.backups.any():
            raise damaged("it is empty")
        os.close(os.open(self.game, os.O_RDWR | os.O_CREAT, 0o600))
        database = Database.for_writing(self.game)
        with database.closed_on_error():
            if self.game.stat().st_size <= CHECKED_AT_START:
                database.check()
            # Noted before the new game begins, so that no power cut can leave one that hides the loss.
            if not (campaigns.campaign_ids(database) or database.kept("damage")) and (
                notice or self.backups.any()
            ):
                with database.transaction():
                    database.keep("damage", {"notice": notice or MISSING, "backup": self.backups.offer()})
            return campaigns.resume(database, now, demo)

    def _open_to_watch(self, fault: StoreError) -> Journal:
        try:
            database = Database.for_reading(self.game)
            with database.closed_on_error():
                return Journal.load(database, campaigns.current_id(database))
        except (StoreError, OSError) as error:
            raise (error if isinstance(error, StoreError) and error.error == "newer" else fault) from None

    def restore(self, backup: str, database: Database) -> None:
        """Put a backup in the game's place, and close the database. What it held is kept aside."""
        incoming = self.path / "restoring"
        try:
            self.backups.wait()
            copy_database(self.backups.path(backup), incoming)
            with closing(Database.for_writing(incoming)) as restored, restored.transaction():
                _carry_over(database, restored)
            database.close()
            self._set_aside("replaced")
            incoming.rename(self.game)
            sync_folder(self.path)
        except OSError as error:
            raise unwritable(self.path, error) from None
        except sqlite3.Error as error:
            raise translated(error) from None
        self.backups.damage = None

    def _set_aside(self, why: str) -> str:
        names = (self.path / f"game.{why}-{number}.sqlite3" for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            if (path := self.path / f"{GAME_FILE}{suffix}").exists():
                path.rename(f"{aside}{suffix}")
        return aside.name

    def close(self) -> None:
        self.backups.wait()
        os.close(self._lock)


def _carry_over(present: Database, restored: Database) -> None:
    """The GM who restores a backup stays the GM, and the tower keeps its present settings."""
    restored.keep("damage", None)
    try:
        phones = present.rows("SELECT digest FROM phones WHERE seat IS NULL")
        values = present.rows("SELECT name, data FROM kept WHERE name GLOB 'value:*'")
    except StoreError:
        return
    for (digest,) in phones:
        restored.run("DELETE FROM seats WHERE id IN (SELECT seat FROM phones WHERE digest = ?)", digest)
        restored.run("REPLACE INTO phones (digest) VALUES (?)", digest)
    for name, data in values:
        restored.run("REPLACE INTO kept VALUES (?, ?)", name, data)


def _try_lock(descriptor: int) -> bool:
    """The lock is on the folder itself, so it works on a read-only disk and dies with the process."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def open_to_read(folder: Path) -> Database:
    """For use beside a running tower. It takes no lock, and changes nothing."""
    game = folder / GAME_FILE
    try:
        game.stat()
    except (FileNotFoundError, NotADirectoryError):
        raise StoreError("no-game", f"There is no game in {folder} yet.") from None
    except PermissionError:
        pass
    if not os.access(game, os.R_OK):
        raise StoreError("unreadable", f"This user may not read the game in {folder}. Try again with sudo.")
    return Database.for_reading(game)


@dataclass(frozen=True)
class Inspection:
    """`fault` is None for a sound game. Its `error` is `no-game` where there is none yet."""

    in_use: bool
    fault: StoreError | None = None
    campaigns: int = 0
    events: int = 0
    rolls: int = 0


def inspect(folder: Path) -> Inspection:
    """Check a data folder through and through, beside a running tower or not."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        in_use = False
    else:
        in_use = not _try_lock(descriptor)
        os.close(descriptor)
    try:
        with closing(open_to_read(folder)) as database:
            database.check()
            counts = (
                database.scalar(f"SELECT count(*) FROM {name}") for name in ("campaigns", "events", "rolls")
            )
            return Inspection(in_use, None, *counts)
    except StoreError as fault:
        return Inspection(in_use, fault)
