"""One SQLite connection: durable transactions, migrations, and errors in words."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import JsonValue

from pi_tower.store.errors import StoreError, damaged, read_only, translated
from pi_tower.store.schema import APPLICATION_ID, MIGRATIONS, SNAPSHOT, VERSION

T = TypeVar("T")

_INDEX_IN_MEMORY = "mode=ro&vfs=unix-none"
"""With exclusive locking, SQLite keeps the log's index in memory. This VFS takes no real lock for that."""


class Database:
    def __init__(self, path: Path | None, options: str = "mode=rwc") -> None:
        """With no path it is temporary: in memory, until it outgrows SQLite's cache."""
        self.path = path
        self.options = options
        address = f"{path.absolute().as_uri()}?{options}" if path else ""
        with _translating():
            self.connection = sqlite3.connect(
                address, uri=True, isolation_level=None, check_same_thread=False, timeout=2
            )

    @classmethod
    def for_writing(cls, path: Path | None) -> Self:
        database = cls(path)
        with database.closed_on_error(), _translating():
            version = database._version()
            database.connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA journal_size_limit = 8000000;"
            )
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                database.connection.executescript(f"BEGIN; {script} {SNAPSHOT} {marks} COMMIT;")
            database.connection.executescript(SNAPSHOT)
        return database

    @classmethod
    def for_reading(cls, path: Path) -> Self:
        """Works beside a running tower, and on a read-only disk."""
        try:
            return cls._reading(path, "mode=ro")
        except StoreError as error:
            if error.error not in ("read-only", "disk-error", "disk-full"):
                raise
        # The log's index could not be made beside it, so no tower is writing either.
        log = path.with_name(f"{path.name}-wal")
        if log.exists() and log.stat().st_size:
            database = cls._reading(path, _INDEX_IN_MEMORY)
            try:
                database.run("PRAGMA wal_checkpoint")
            except StoreError:
                return database
            # The log holds no whole move. SQLite deletes such a log on closing, which must not happen later.
            database.close()
        return cls._reading(path, "mode=ro&immutable=1")

    @classmethod
    def _reading(cls, path: Path, options: str) -> Self:
        database = cls(path, options)
        with database.closed_on_error():
            if options == _INDEX_IN_MEMORY:
                database.run("PRAGMA locking_mode = EXCLUSIVE")
            if not database._version():
                raise StoreError("no-game", f"There is no game in {path.parent} yet.")
        return database

    def _version(self) -> int:
        version: int = self.scalar("PRAGMA user_version")
        if version > VERSION:
            raise StoreError(
                "newer",
                f"The game in {self.path} was saved by a newer version of pi-tower (format {version}; "
                f"this one reads up to {VERSION}). It is untouched. Upgrade pi-tower to open it.",
            )
        if self.scalar("SELECT count(*) FROM sqlite_master") and (
            version < 1 or self.scalar("PRAGMA application_id") != APPLICATION_ID
        ):
            raise damaged("it is not a pi-tower game")
        return version

    @property
    def writable(self) -> bool:
        return self.options == "mode=rwc"

    def run(self, sql: str, *values: object) -> int:
        """Gives the id of the row that an INSERT made."""
        with _translating():
            return self.connection.execute(sql, values).lastrowid or 0

    def rows(self, sql: str, *values: object) -> list[Any]:
        with _translating():
            return self.connection.execute(sql, values).fetchall()

    def scalar(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def kept(self, name: str) -> Any:
        """A small named value that is not part of any campaign."""
        return parsed(json.loads, self.scalar("SELECT data FROM kept WHERE name = ?", name) or "null")

    def keep(self, name: str, value: JsonValue) -> None:
        self.run("REPLACE INTO kept VALUES (?, ?)", name, json.dumps(value))

    def check(self) -> None:
        """Look at every page. This takes as long as reading the whole file."""
        if (finding := self.scalar("PRAGMA quick_check(1)")) != "ok":
            raise damaged(str(finding).splitlines()[-1])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not self.writable:
            raise read_only()
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self.connection.rollback()
            raise

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()


def parsed(parse: Callable[[str], T], data: str) -> T:
    """Stored text that does not parse has been damaged."""
    try:
        return parse(data)
    except (ValueError, TypeError):
        raise damaged("a stored entry cannot be read") from None


@contextmanager
def _translating() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if "decode" in str(error):
            raise damaged("a stored entry cannot be read") from error
        raise translated(error) from error
    except UnicodeDecodeError as error:
        raise damaged("a stored entry cannot be read") from error
