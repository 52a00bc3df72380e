"""Games, friends' results, drills and settings, in one SQLite file. See docs/reviews.md."""

import datetime
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crib import CribError
from crib._drills.answers import Answer
from crib._records.daily import Result, entered_result
from crib._records.reader import load_record
from crib._records.record import Record, as_text
from crib._review.summary import Summary
from crib.cli.data_folder import store_path

_APPLICATION = int.from_bytes(b"crib")
# The wait for a lock, and for one that has already outlasted that.
_LOCK_SECONDS, _RETRY_SECONDS = 5, 0.2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# The statements that make each version of the format from the one before.
_VERSIONS = (
    (
        """CREATE TABLE games (
        id INTEGER PRIMARY KEY, saved REAL NOT NULL, daily TEXT, level TEXT NOT NULL,
        record TEXT NOT NULL, summary TEXT, UNIQUE (daily, level))""",
        """CREATE TABLE friends (
        daily TEXT NOT NULL, level TEXT NOT NULL, version INTEGER NOT NULL, name TEXT NOT NULL,
        record TEXT NOT NULL, PRIMARY KEY (daily, level, version, name))""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        f"PRAGMA application_id = {_APPLICATION}",
    ),
    (
        """CREATE TABLE answers (
        id INTEGER PRIMARY KEY, saved REAL NOT NULL, kind TEXT NOT NULL, correct INTEGER NOT NULL,
        cost REAL NOT NULL, helped INTEGER NOT NULL, mistake TEXT)""",
    ),
)
FORMAT = len(_VERSIONS)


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
        return as_text(self.record) != self.text


class Store:
    """Reading changes nothing: the first write makes the store, or brings it to this version."""

    def __init__(self) -> None:
        self.path = Path(store_path())
        self._is_checked = self._is_stuck = False
        self.reads_as_empty = False  # for a game that goes on without what is stored

    def settings(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM settings"))

    def change_settings(self, changes: dict[str, str]) -> None:
        with self._writing() as db:
            db.executemany("REPLACE INTO settings VALUES (?, ?)", changes.items())

    def save(self, saved: SavedGame, summary: Summary | None) -> None:
        """A finished game comes with its summary.

        This never overwrites another window's moves: an ordinary game is then saved as a copy.
        """
        record, text = saved.record, as_text(saved.record)
        summed = None if summary is None else json.dumps(summary)
        row, daily = saved.row, record.daily and record.daily.isoformat()
        if summary:
            self._is_stuck = False  # the last chance is worth the whole wait
        with self._writing() as db:
            written = db.execute(
                "UPDATE games SET saved = ?, record = ?, summary = ? WHERE id = ? AND record = ?",
                (time.time(), text, summed, row, saved.text),
            )
            if not written.rowcount:
                written = db.execute(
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

    def game(self, row: int) -> SavedGame | None:
        return self._game("id = ?", row)

    def summaries(self) -> dict[int, Summary]:
        """Of the finished games by row, oldest first."""
        rows = self._read("SELECT id, summary FROM games WHERE summary IS NOT NULL ORDER BY saved")
        try:
            summaries = {row: json.loads(text) for row, text in rows}
            if all(one.keys() >= Summary.__required_keys__ for one in summaries.values()):
                return summaries
        except (ValueError, TypeError, AttributeError):
            pass
        raise self._damaged("a game's summary cannot be read")

    def friends(self, date: datetime.date, level: str) -> list[Result]:
        query = "SELECT name, version, record FROM friends WHERE daily = ? AND level = ?"
        rows = self._read(query, date.isoformat(), level)
        try:
            return [entered_result(*row) for row in rows]
        except CribError as error:
            raise self._damaged(f"in a friend's game, {error}") from None

    def add_friend(self, record: Record) -> Record | None:
        """Adds a daily result, unless the name already has one, which is then returned."""
        key = (str(record.daily), record.opponent, record.version, record.player)
        query = "SELECT record FROM friends WHERE (daily, level, version, name) = (?, ?, ?, ?)"
        with self._writing() as db:
            for (earlier,) in db.execute(query, key).fetchall():
                return self._record(earlier)
            db.execute("INSERT INTO friends VALUES (?, ?, ?, ?, ?)", (*key, as_text(record)))
        return None

    def answers(self) -> list[Answer]:
        """To drills, oldest first."""
        query = "SELECT saved, kind, correct, cost, helped, mistake FROM answers ORDER BY id"
        answers = [Answer(*row) for row in self._read(query, since=2)]
        for one in answers:
            numbers = one.saved, one.correct, one.cost, one.helped
            if not all(isinstance(number, int | float) for number in numbers):
                raise self._damaged("an answer to a drill has text in place of a number")
        return answers

    def add_answers(self, answers: list[Answer]) -> None:
        with self._writing() as db:
            db.executemany("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", answers)

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for a blank file."""
        version, application, changes = db.execute(  # at once: another game may be making it
            "SELECT * FROM pragma_user_version, pragma_application_id, pragma_schema_version"
        ).fetchone()
        if version > FORMAT:
            raise CribError(
                f"{self.path} was written by a newer crib, and is left as it is: "
                "upgrade crib, or set CRIB_HOME to another folder"
            )
        if (version or changes) and (version < 1 or application != _APPLICATION):
            raise self._damaged("it is not crib's database")
        return int(version)

    def _game(self, condition: str, *values: object) -> SavedGame | None:
        query = f"SELECT id, record FROM games WHERE {condition} ORDER BY saved DESC LIMIT 1"
        for row, text in self._read(query, *values):
            return SavedGame(self._record(text), row, text)
        return None

    def _record(self, text: str) -> Record:
        try:
            return load_record(text)
        except CribError as error:
            raise self._damaged(f"in a saved game, {error}") from None

    def _read(self, query: str, *values: object, since: int = 1) -> list[Any]:
        """`since` is the version that brought the table."""
        if self.reads_as_empty:
            return []
        with self._explained():
            try:
                self.path.stat()
            except FileNotFoundError:
                return []
            with self._open() as db:
                return db.execute(query, values).fetchall() if self._version(db) >= since else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which holds any upgrade too."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as db, db:
                db.execute("BEGIN IMMEDIATE")
                for version in range(self._version(db), FORMAT):
                    for statement in (*_VERSIONS[version], f"PRAGMA user_version = {version + 1}"):
                        db.execute(statement)
                yield db
        self._is_stuck = False

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        seconds = _RETRY_SECONDS if self._is_stuck else _LOCK_SECONDS
        with closing(sqlite3.connect(self.path, timeout=seconds, isolation_level=None)) as db:
            needs_check = not self._is_checked and self._version(db)
            if needs_check and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged("it fails SQLite's check")
            self._is_checked = True
            yield db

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
            self._is_stuck = True
            raise UnavailableError(f"cannot use {self.path}: {error}") from None

    def _damaged(self, cause: str) -> CribError:
        return CribError(
            f"{self.path} is damaged ({cause}), and is left as it is: "
            "restore it from a backup, or move it away to start afresh"
        )
