"""The daily game: the same deals and the same computer for everybody."""

import datetime
import re
from contextlib import suppress

from crib import _core
from crib._errors import CribError, shown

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


def streaks(dates: set[datetime.date], today: datetime.date) -> tuple[int, int]:
    """The current and the longest run of days. A run stays current until a whole day is missed."""
    runs: dict[int, int] = {}
    for day in sorted(date.toordinal() for date in dates if date <= today):
        runs[day] = runs.get(day - 1, 0) + 1
    current = runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)
    return current, max(runs.values(), default=0)
