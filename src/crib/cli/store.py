"""Games, friends' results and settings, in one SQLite file. docs/records.md gives the format."""

from __future__ import annotations

import datetime
import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from crib import CribError
from crib._records.reader import read_record
from crib._records.record import Record
from crib._records.summary import Summary
from crib._records.writer import write_record

FORMAT = 1
_APPLICATION = int.from_bytes(b"crib")
_LOCK_SECONDS = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, saved REAL NOT NULL, daily TEXT, level TEXT NOT NULL,
        record TEXT NOT NULL, summary TEXT, UNIQUE (daily, level))""",
    """CREATE TABLE friends (
        daily TEXT NOT NULL, level TEXT NOT NULL, version INTEGER NOT NULL, name TEXT NOT NULL,
        record TEXT NOT NULL, PRIMARY KEY (daily, level, version, name))""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)


class UnavailableError(CribError):
    """The store is read-only, full, locked or out of reach. It is not damaged."""


@dataclass
class SavedGame:
    """A record, with its row and the text last seen there. Both are None until it is saved."""

    record: Record
    row: int | None = None
    text: str | None = None

    @property
    def has_changed(self) -> bool:
        return write_record(self.record) != self.text


def data_folder() -> Path:
    home = os.environ.get("CRIB_HOME")
    return Path(os.path.expanduser(home) if home else platformdirs.user_data_dir("crib", False))


class Store:
    """Where no store can be made, this one reads as empty and refuses to save."""

    def __init__(self) -> None:
        self.path = data_folder() / "crib.sqlite3"
        self._unavailable: UnavailableError | None = None
        try:
            with self._explained():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._open(self.path)
        except UnavailableError as error:
            self._unavailable = error
            self._open(":memory:")

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def settings(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM settings"))

    def change_settings(self, changes: dict[str, str]) -> None:
        with self._writing():
            self._db.executemany("REPLACE INTO settings VALUES (?, ?)", changes.items())

    def save(self, saved: SavedGame, summary: Summary | None) -> None:
        """A finished game comes with its summary.

        This never overwrites another window's moves: an ordinary game is then saved as a copy.
        """
        record, text = saved.record, write_record(saved.record)
        summed = None if summary is None else json.dumps(summary)
        row, daily = saved.row, record.daily and record.daily.isoformat()
        with self._writing():
            written = self._db.execute(
                "UPDATE games SET saved = ?, record = ?, summary = ? WHERE id = ? AND record = ?",
                (time.time(), text, summed, row, saved.text),
            )
            if not written.rowcount:
                written = self._db.execute(
                    "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?)",
                    (time.time(), daily, record.opponent, text, summed),
                )
                row = written.lastrowid
            if not written.rowcount:
                raise CribError("this daily game has gone on in another window: resume it again")
        saved.row, saved.text = row, text

    def unfinished(self, *, dailies: bool) -> SavedGame | None:
        """The one played last."""
        return self._game("summary IS NULL AND (? OR daily IS NULL)", dailies)

    def last_finished(self) -> SavedGame | None:
        return self._game("summary IS NOT NULL")

    def daily(self, date: datetime.date, level: str) -> SavedGame | None:
        return self._game("daily = ? AND level = ?", date.isoformat(), level)

    def summaries(self) -> list[Summary]:
        """Of the finished games, oldest first."""
        rows = self._read("SELECT summary FROM games WHERE summary IS NOT NULL ORDER BY saved")
        try:
            summaries = [json.loads(text) for (text,) in rows]
            if all(summary.keys() >= Summary.__required_keys__ for summary in summaries):
                return summaries
        except (ValueError, TypeError, AttributeError):
            pass
        raise self._damaged("a game's summary cannot be read")

    def friends(self, date: datetime.date) -> list[Record]:
        rows = self._read("SELECT record FROM friends WHERE daily = ?", date.isoformat())
        return [self._record(text) for (text,) in rows]

    def add_friend(self, record: Record) -> Record | None:
        """Adds a daily result, unless the name already has one, which is then returned."""
        key = (str(record.daily), record.opponent, record.version, record.player)
        with self._writing():
            earlier = self._read(
                "SELECT record FROM friends WHERE (daily, level, version, name) = (?, ?, ?, ?)",
                *key,
            )
            if earlier:
                return self._record(earlier[0][0])
            self._db.execute(
                "INSERT INTO friends VALUES (?, ?, ?, ?, ?)", (*key, write_record(record))
            )
        return None

    def _open(self, path: Path | str) -> None:
        self._db = sqlite3.connect(path, timeout=_LOCK_SECONDS, isolation_level=None)
        try:
            if self._is_blank():
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    # Another game may have made the tables while this one waited.
                    for statement in _SCHEMA if self._is_blank() else ():
                        self._db.execute(statement)
            self._check()
        except BaseException:
            self._db.close()
            raise

    def _is_blank(self) -> bool:
        return not (self._pragma("schema_version") or self._pragma("user_version"))

    def _check(self) -> None:
        if self._pragma("user_version") > FORMAT:
            raise CribError(
                f"{self.path} was written by a newer crib, and is left as it is: "
                "upgrade crib, or set CRIB_HOME to another folder"
            )
        if self._pragma("application_id") != _APPLICATION:
            raise self._damaged("it is not crib's database")
        if self._pragma("quick_check(1)") != "ok":
            raise self._damaged("it fails SQLite's check")

    def _pragma(self, name: str) -> Any:
        return self._db.execute(f"PRAGMA {name}").fetchone()[0]

    def _game(self, condition: str, *values: object) -> SavedGame | None:
        query = f"SELECT id, record FROM games WHERE {condition} ORDER BY saved DESC LIMIT 1"
        for row, text in self._read(query, *values):
            return SavedGame(self._record(text), row, text)
        return None

    def _record(self, text: str) -> Record:
        try:
            return read_record(text)
        except CribError as error:
            raise self._damaged(f"in a saved game, {error}") from None

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self._unavailable:
            raise self._unavailable
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(f"cannot use {self.path}: {error.strerror}") from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            # Python's own errors, such as text that is not UTF-8, carry no code.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise self._damaged(str(error)[:60]) from None
            raise UnavailableError(f"cannot use {self.path}: {error}") from None

    def _damaged(self, cause: str) -> CribError:
        return CribError(
            f"{self.path} is damaged ({cause}), and is left as it is: "
            "restore it from a backup, or move it away to start afresh"
        )
