"""The daily game: the same deals and the same computer for everybody, and its results."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from crib import _core
from crib._checks import check_choice
from crib._errors import CribError, shown
from crib._game.game import Game, deal_records, make_move, options_of
from crib._game.log import moves_in
from crib._notation.scores import read_scores
from crib._players import LEVELS, VERSIONS, computer_move, player
from crib._records.lines import read_sections
from crib._records.record import THEM, Record, game_score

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
    """The date, if this is a finished daily game in which the computer made its own moves.

    The moves of an earlier version are taken on trust. Reading the record has checked its deals.
    """
    if record.daily is None:
        raise CribError("this is not a daily game")
    if record.game.winner is None:
        raise CribError("the game is not finished")
    computer = player(check_choice("the opponent", record.opponent, LEVELS))
    if is_earlier_version(record.opponent, record.version):
        return record.daily
    if record.version != computer.version:
        played = "no single version" if record.version is None else f"version {record.version}"
        raise CribError(
            f"it was played against {played} of {computer.name}, "
            f"and this release can replay only version {computer.version}"
        )
    if deal := first_stray_deal(record.game, computer.name):
        raise CribError(f"it does not replay: {computer.name} plays deal {deal} differently")
    return record.daily


def update_version(record: Record) -> None:
    """A game begun against an older player goes on against this release's."""
    version = player(record.opponent).version
    if record.game.winner is None and record.version != version:
        record.version = None if first_stray_deal(record.game, record.opponent) else version


def is_earlier_version(level: str, version: int | None) -> bool:
    return version in range(1, VERSIONS[level])


def first_stray_deal(game: Game, level: str) -> int | None:
    """The first deal of a seeded game with a move that this release's player would not make."""
    again = Game(**options_of(game))
    for move in moves_in(game.events):
        if again.turn == THEM and move != computer_move(again, level):
            return len(deal_records(again))
        make_move(again, move)
    return None


class Result(NamedTuple):
    """A finished daily game."""

    name: str
    version: int | None
    scores: tuple[int, int]
    helped: bool

    @property
    def score(self) -> int:
        return game_score(self.scores, max(self.scores))


def entered_result(name: str, version: int, record: str) -> Result:
    """The result that a record states. It was replayed when it was entered, so it is not now."""
    _, sections = read_sections(record)
    mine, theirs, _ = read_scores(sections[-1].text("score"))
    return Result(name, version, (mine, theirs), sections[0].text("helped") == "yes")


def standings(level: str, friends: Sequence[Result], own: Result | None) -> list[dict[str, Any]]:
    """Ranked within each version of the computer, the newest first. Equal scores share a rank."""
    results = [*friends, own] if own else [*friends]
    results.sort(key=lambda one: (-(one.version or 0), -one.score, one.helped, one.name))
    versions, scores = [one.version for one in results], [one.score for one in results]
    return [
        {
            "level": level,
            "version": one.version,
            "rank": 1 + scores[versions.index(one.version) :].index(one.score),
            "name": one.name,
            "game_score": one.score,
            "scores": one.scores,
            "helped": one.helped,
            "you": one is own,
            "replayed": one.version is not None and not is_earlier_version(level, one.version),
        }
        for one in results
    ]
