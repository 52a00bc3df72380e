"""The command `crib match`."""

import logging
import os
import signal
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib import import_module
from operator import attrgetter
from threading import Event, Thread, current_thread, main_thread
from typing import Any

import crib
from crib import CribError
from crib._checks import EFFORT
from crib._errors import described, shown
from crib._match.entrants import Entrant
from crib._match.record_folder import record_text
from crib._match.runner import GAMES, check_within
from crib._match.schedule import MOST_GAMES
from crib._players import NAMES
from crib.cli.flags import Parser, Scores
from crib.cli.match_report import print_result, print_round_robin
from crib.cli.text import print_json

_JUDGED_GAMES = 200
_CONNECT_SECONDS, _SECONDS_BETWEEN_LOOKS = 5, 2


def match(parser: Parser) -> int:
    """Plays computer players against each other, in pairs of games on the same deals."""
    _add_flags(parser)
    arguments = parser.read()
    if arguments.effort != EFFORT and not arguments.errors:
        raise CribError("--effort is how hard errors are judged, so add --errors")
    with redirect_stdout(sys.stderr):  # what a player prints must not get into the report
        names = arguments.first, arguments.second, *arguments.others
        players = [_load_player(name, arguments.move_seconds) for name in names]
    with _ending_as_by_ctrl_c():
        return (_play if arguments.replay is None else _replay)(players, arguments)


def _add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help=f"{NAMES}; module:attribute; or exec:COMMAND")
    add("second", metavar="B", help="its opponent")
    add("others", nargs="*", default=[], metavar="C", help="more players, for a round robin")
    parser.add_number("--games", f"default {GAMES:,}, unless --seconds")
    parser.add_seconds("--seconds", "stop after this long")
    parser.add_number("--seed", "repeat a match")
    parser.add_number("--workers", "threads (default: one a core)")
    parser.add_target()
    parser.add_scores("where the first dealer and the first pone start", metavar="DEALER-PONE")
    parser.add_switch("--sequential", "stop once one player is clearly stronger")
    add(
        "--within",
        type=_percentage_points,
        metavar="POINTS",
        help="also stop once the win rate is clearly this close to 50%%",
    )
    parser.add_switch("--errors", f"say where each loses, in {_JUDGED_GAMES} games")
    parser.add_effort()
    usual = crib.Program.move_seconds
    parser.add_seconds("--move-seconds", f"a program's time for a move (default {usual:g})", usual)
    add("--records", type=os.path.expanduser, metavar="FOLDER", help="write each game there")
    parser.add_number("--replay", "print game N of --seed as a record")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_json()


def _play(players: list[Any], arguments: Namespace) -> int:
    if (arguments.sequential or arguments.within) and arguments.others:
        raise CribError("--sequential and --within take two players")
    games = arguments.games
    if games is None and arguments.seconds is None and not arguments.within:
        games = _JUDGED_GAMES if arguments.errors else GAMES
    result: crib.MatchResult | crib.RoundRobin | None = None

    def keep(so_far: crib.MatchResult | crib.RoundRobin) -> None:
        nonlocal result
        result = so_far
        show_games(so_far.games)

    try:
        with (
            redirect_stdout(sys.stderr),
            _cluster(arguments.scheduler) as executor,
            _progress_bar(games) as show_games,
        ):
            options: dict[str, Any] = {
                **_terms(arguments),
                "games": MOST_GAMES if games is None else games,
                "workers": arguments.workers,
                "executor": executor,
                "progress": keep,
                "seconds": arguments.seconds,
                "records": arguments.records,
                "errors": arguments.errors,
                "effort": arguments.effort,
            }
            if arguments.others:
                crib.round_robin(players, **options)
            else:
                options |= {"sequential": arguments.sequential, "within": arguments.within}
                crib.match(players[0], players[1], **options)
    except KeyboardInterrupt:
        if result is None:
            raise
        print(f"\nInterrupted after {result.games:,} games.", file=sys.stderr)
        return 130
    finally:
        if result is not None:  # however the match ended
            _report(result, arguments.json)
    return 0


def _report(result: crib.MatchResult | crib.RoundRobin, as_json: bool) -> None:
    if as_json:
        print_json(result.as_dict())
    elif isinstance(result, crib.MatchResult):
        print_result(result)
    else:
        print_round_robin(result)


def _replay(players: list[Any], arguments: Namespace) -> int:
    if arguments.others or arguments.records:
        raise CribError("--replay takes the game's two players, and prints its record")
    with redirect_stdout(sys.stderr):
        game = crib.replay(players[0], players[1], arguments.replay, **_terms(arguments))
    record = record_text(game, [Entrant(player).name for player in players])
    if arguments.json:
        print_json({"record": record, "events": [event.as_dict() for event in game.events]})
    else:
        print(record, end="")
    return 0


def _terms(arguments: Namespace) -> dict[str, Any]:
    """The scores are the dealer's and then pone's, unless a star says otherwise."""
    scores = arguments.scores or Scores((0, 0))
    ordered = scores[::-1] if scores.dealer == 1 else scores
    return {"seed": arguments.seed, "target": arguments.to, "scores": ordered}


def _percentage_points(text: str) -> float:
    try:
        return check_within(float(text.strip().removesuffix("%").replace(",", ".")) / 100)
    except (CribError, ValueError):
        wanted = "percentage points from 0.0001 to under 50, such as 0.5"
        raise ArgumentTypeError(f"give {wanted}, not {shown(text)}") from None


def _load_player(name: str, move_seconds: float) -> Any:
    """A name as it is, a program, or the player at module:attribute. A factory is called."""
    module, colon, attribute = name.strip().partition(":")
    if not colon or (module.strip().lower() == "hard" and not attribute.isidentifier()):
        return name
    if module.lower() == "exec":
        return crib.Program(attribute, move_seconds=move_seconds)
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
def _ending_as_by_ctrl_c() -> Iterator[None]:
    """A kill or a closed terminal would otherwise lose the result, and leave programs running."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP") if current_thread() is main_thread() else ():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


@contextmanager
def _progress_bar(games: int | None) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("0 games", total=games)
        yield lambda played: bar.update(task, completed=played, description=f"{played:,} games")


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    """A Dask cluster as the match's executor."""
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise CribError("--scheduler needs Dask: install crib with its dask extra") from None
    is_over = Event()
    logging.disable()  # Dask logs tracebacks of what the match reports in a line
    try:
        with distributed.Client(address, timeout=_CONNECT_SECONDS) as client:
            Thread(target=_report_waits, args=(client, address, is_over), daemon=True).start()
            try:
                yield client.get_executor(pure=False)
            finally:
                is_over.set()
    except CribError:
        raise
    except Exception as error:
        raise CribError(f"the cluster at {shown(address)} failed: {described(error)}") from error
    finally:
        logging.disable(logging.NOTSET)


def _report_waits(client: Any, address: str, is_over: Event) -> None:
    """It is no error, for a cluster may start its workers only once there is work."""
    had_workers = True
    with suppress(Exception):  # the match itself reports a lost scheduler
        while not is_over.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                words = f"the cluster at {shown(address)} has no workers"
                print(f"crib: {words}. Waiting for one; Ctrl-C stops.", file=sys.stderr)
            had_workers = has_workers
            is_over.wait(_SECONDS_BETWEEN_LOOKS)
