"""Plays a game against the computer, or resumes the unfinished one."""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from crib import CribError, Game
from crib.cli.flags import add_target, whole_number
from crib.cli.game.launch import add_game_flags, new_game, run_game
from crib.cli.settings import read_settings
from crib.cli.store import Store

_NEW_GAME_FLAGS = ("level", "to", "count", "muggins", "seed")


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    add_target(parser, default=None)
    parser.add_argument(
        "--count", type=str.lower, choices=("auto", "manual"), help="who counts your hands"
    )
    parser.add_argument(
        "--muggins", action=BooleanOptionalAction, help="count by hand, and take what is missed"
    )
    parser.add_argument("--seed", type=whole_number, metavar="N", help="fix the cards")
    parser.add_argument("--new", action="store_true", help="start afresh instead of resuming")
    parser.epilog = "`crib settings` keeps the defaults."


def run(arguments: Namespace) -> int:
    with Store() as store:
        settings = read_settings(store)
        # Made even when it will not be played, so that bad flags are always refused.
        game = Game(
            arguments.seed,
            target=int(settings["to"]) if arguments.to is None else arguments.to,
            counting=_counting(arguments, settings),
        )
        is_particular = any(getattr(arguments, flag) is not None for flag in _NEW_GAME_FLAGS)
        if not arguments.new and (saved := store.unfinished(dailies=not is_particular)):
            note = "It keeps its own options. " * is_particular + "For a new game, add --new."
            return run_game(store, saved, settings, arguments, note)
        level = arguments.level or settings["level"]
        return run_game(store, new_game(game, level, settings), settings, arguments)


def _counting(arguments: Namespace, settings: dict[str, str]) -> str:
    if arguments.count == "auto":
        if arguments.muggins:
            raise CribError("muggins needs manual counting, so leave out --count auto")
        return "auto"
    muggins = settings["muggins"] == "on" if arguments.muggins is None else arguments.muggins
    return "muggins" if muggins else arguments.count or settings["count"]
