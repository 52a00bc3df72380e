"""Answers queries, one JSON object a line, until standard input ends. For example:
{"id": 7, "op": "discard", "hand": "5H 5C 6D 7S JH QD", "dealer": true}
"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from io import BufferedReader
from typing import cast

from crib._players.builtin import VERSIONS
from crib.cli.engine_queries import answer, read_lines
from crib.cli.flags import add_json

_READ_AT_ONCE = 1 << 16


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--player",
        type=str.lower,
        choices=VERSIONS,
        default="hard",
        help="who answers a move (default hard)",
    )
    add_json(parser)  # which changes nothing, but every command that reports takes it


def run(arguments: Namespace) -> int:
    if sys.stdin is None:
        return 0
    # read1 returns what has arrived, so a client that waits for each answer gets it.
    read = partial(cast(BufferedReader, sys.stdin.buffer).read1, _READ_AT_ONCE)
    for line in read_lines(iter(read, b"")):
        sys.stdout.write(answer(line, arguments.player) + "\n")
        sys.stdout.flush()
    return 0
