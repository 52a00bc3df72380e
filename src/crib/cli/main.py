"""Finds the command, runs it, and turns bad input into a line for each fault."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

import crib
from crib import _core
from crib._errors import printable
from crib.cli.flags import Parser

# Each command is a function of that name, which takes a Parser and may return an exit status.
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
# Its module in crib.cli.commands has its name too, except for these. Only that one is imported.
_MODULES = {"daily": "play", "tips": "rules", "discard": "oracle", "peg": "oracle", "chart": "odds"}


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except crib.CribError as error:
        for cause in error.args:
            print(f"crib: {printable(cause)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        print("crib: ran out of memory", file=sys.stderr)
        return 1
    except OSError as error:
        is_unread = _is_closed_pipe(error)
        # Or the interpreter's last flush would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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
    command = getattr(import_module(f"crib.cli.commands.{_MODULES.get(name, name)}"), name)
    status: int = command(Parser(words[1:], prog=f"crib {name}", description=command.__doc__)) or 0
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


def _prepare_streams() -> None:
    """Windows gives a pipe or a file its old code page, which has no suits and few names."""
    if sys.stdout is None:  # started with it closed
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    wants_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)
