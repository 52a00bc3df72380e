"""Finds the command, runs it, and turns bad input into a line for each fault."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import crib
from crib import _core
from crib._characters import printable
from crib._errors import causes
from crib.cli.flags import join_suits
from crib.cli.streams import abandon_output, is_closed_pipe, prepare_streams

# Each command is a module of crib.cli.commands with `add_arguments(parser)` and `run(arguments)`,
# which returns the exit status. Only the one asked for is imported, to keep start-up quick.
COMMANDS = {
    "play": "play a game, or resume the unfinished one (the default)",
    "daily": "play the day's game",
    "drill": "practise throws, lays and endgames, or your own mistakes",
    "leaderboard": "rank daily results, or add friends' records",
    "review": "split a game into luck and skill",
    "stats": "show your wins, skunks, averages, error rates and streak",
    "settings": "show or change the defaults",
    "rules": "explain the game",
    "tips": "suggest sound habits",
    "score": "count a hand",
    "discard": "rank the 15 throws",
    "peg": "rank the cards you can lay",
    "odds": "give the chance of winning at the start of a deal, or map the board",
    "chart": "print the mean crib of each throw, or par for each hole",
    "match": "play two computer players against each other",
    "engine": "answer JSON Lines queries on standard input",
}


class _StoreOnce(argparse.Action):
    """Refuses a second, different value, where argparse would silently keep the last."""

    is_given = False

    def __call__(
        self, parser: object, namespace: object, values: object, option_string: str | None = None
    ) -> None:
        if option_string and self.is_given and getattr(namespace, self.dest) != values:
            raise crib.CribError(f"{self.option_strings[0]} is given twice, with different values")
        self.is_given = True
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise crib.CribError(message)


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except crib.CribError as error:
        for cause in causes(error):
            print(f"crib: {printable(cause)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        print("crib: ran out of memory", file=sys.stderr)
        return 1
    except OSError as error:
        is_unread = is_closed_pipe(error)
        abandon_output()
        if is_unread:
            return 141
        print(f"crib: {printable(str(error))}", file=sys.stderr)
        return 1


def _run(words: list[str]) -> int:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    if words[0] == "help":
        words = [*words[1:2], "--help"]
    name = words[0]
    if name not in COMMANDS:
        _overview().parse_args(words[:1])
    command = import_module(f"crib.cli.commands.{name}")
    # No abbreviated flags: a flag added later must not break a script that used one.
    parser = Parser(prog=f"crib {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    if name in ("score", "discard", "peg"):
        words[1:] = join_suits(words[1:])
    status: int = command.run(parser.parse_intermixed_args(words[1:]))
    return status


def _overview() -> Parser:
    parser = Parser(
        prog="crib",
        description="A cribbage engine. With no command, it plays a game.",
        epilog="`crib COMMAND --help` says more.",
    )
    version = f"crib {crib.__version__} ({_core.path()} kernels)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
