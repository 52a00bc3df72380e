"""Checks that the computer in a record made its own moves."""

import datetime

from crib._checks import check_choice
from crib._errors import CribError
from crib._game.game import Game, make_move, options_of
from crib._game.history import deals_of, moves_in
from crib._players.builtin import VERSIONS, player
from crib._players.computer import LEVELS, computer_move
from crib._records.record import THEM, Record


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
            return len(deals_of(again.events))
        make_move(again, move)
    return None
