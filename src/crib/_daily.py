"""The daily game: the same deals and the same computer for everybody."""

from __future__ import annotations

import datetime
import re
from contextlib import suppress

from crib import _core
from crib._checks import check_choice
from crib._computer import LEVELS, first_stray_deal
from crib._errors import CribError, shown
from crib._players import player
from crib._records import Record

# "crib" in ASCII. Every date's deals rest on it, so it never changes.
_DAILY_KEY = 0x63726962


def daily_seed(date: datetime.date) -> int:
    return _core.random_number(_DAILY_KEY, date.toordinal())


def read_date(text: str) -> datetime.date:
    """A date with the year first: any other order is ambiguous."""
    if found := re.fullmatch(r"(\d{4})[-‐‑–—−/.](\d\d?)[-‐‑–—−/.](\d\d?)", text.strip()):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    raise CribError(f"{shown(text)} is not a date: write it as YYYY-MM-DD")


def check_daily_result(record: Record) -> datetime.date:
    """The date, if this is a finished daily game in which the computer made its own moves."""
    if record.daily is None:
        raise CribError("this is not a daily game")
    if record.game.winner is None:
        raise CribError("the game is not finished")
    computer = player(check_choice("the opponent", record.opponent, LEVELS))
    if record.version != computer.version:
        played = "no single version" if record.version is None else f"version {record.version}"
        raise CribError(
            f"it was played against {played} of {computer.name}, "
            f"and this release can replay only version {computer.version}"
        )
    if deal := first_stray_deal(record.game, computer.name):
        raise CribError(f"it does not replay: {computer.name} plays deal {deal} differently")
    return record.daily


def streaks(dates: set[datetime.date], today: datetime.date) -> tuple[int, int]:
    """The current and the longest run of days. A run stays current until a whole day is missed."""
    runs: dict[int, int] = {}
    for day in sorted(date.toordinal() for date in dates if date <= today):
        runs[day] = runs.get(day - 1, 0) + 1
    current = runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)
    return current, max(runs.values(), default=0)
