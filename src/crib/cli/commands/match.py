"""Plays two computer players against each other, in pairs of games on the same deals."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from operator import attrgetter
from typing import Any

import crib
from crib import _core
from crib._errors import CribError, described, shown
from crib._match.runner import GAMES
from crib.cli.flags import add_json, add_target, score_pair, whole_number
from crib.cli.match_report import print_result
from crib.cli.text import print_json

_CONNECT_SECONDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help=f"{', '.join(_core.PLAYERS)}, or module:attribute")
    add("second", metavar="B", help="its opponent")
    add("--games", type=whole_number, default=GAMES, metavar="N", help=f"default {GAMES:,}")
    add("--seed", type=whole_number, metavar="N", help="repeat a match")
    add("--workers", type=whole_number, metavar="N", help="threads (default: one a core)")
    add_target(parser)
    add(
        "--scores",
        type=score_pair,
        default=(0, 0),
        metavar="DEALER-PONE",
        help="the first dealer's and the first pone's scores at the start",
    )
    add("--sequential", action="store_true", help="stop once one player is clearly stronger")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add_json(parser)


def run(arguments: Namespace) -> int:
    result = None

    def keep(so_far: crib.MatchResult) -> None:
        nonlocal result
        result = so_far
        show_games(so_far.games)

    status = 0
    try:
        # What a player prints must not get into the report.
        with (
            redirect_stdout(sys.stderr),
            _cluster(arguments.scheduler) as executor,
            _progress_bar(arguments.games) as show_games,
        ):
            result = crib.match(
                _load_player(arguments.first),
                _load_player(arguments.second),
                games=arguments.games,
                seed=arguments.seed,
                workers=arguments.workers,
                target=arguments.to,
                scores=arguments.scores,
                sequential=arguments.sequential,
                executor=executor,
                progress=keep,
            )
    except KeyboardInterrupt:
        if result is None:
            raise
        print(f"\nInterrupted after {result.games:,} games.", file=sys.stderr)
        status = 130
    if arguments.json:
        print_json(result.as_dict())
    else:
        print_result(result)
    return status


def _load_player(name: str) -> Any:
    """A name as it is, or the player at module:attribute. A class or a factory is called."""
    module, colon, attribute = name.strip().partition(":")
    if not colon:
        return name
    if "/" in module or "\\" in module:
        raise CribError(f"name a module, as in mybot:Player, and not the path {shown(module)}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())  # as `python -m` does
    try:
        found = attrgetter(attribute)(import_module(module.removesuffix(".py")))
        makes_player = isinstance(found, type) or (callable(found) and not hasattr(found, "play"))
        return found() if makes_player else found
    except (Exception, SystemExit) as error:
        raise CribError(f"cannot load the player {shown(name)}: {described(error)}") from error


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise CribError("--scheduler needs Dask: install crib with its dask extra") from None
    try:
        with distributed.Client(address, timeout=_CONNECT_SECONDS) as client:
            yield client.get_executor(pure=False)
    except CribError:
        raise
    except Exception as error:
        raise CribError(f"the cluster at {shown(address)} failed: {described(error)}") from error


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("0 games", total=games)
        yield lambda played: bar.update(task, completed=played, description=f"{played:,} games")
