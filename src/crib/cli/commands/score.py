"""Counts a hand or a crib, call by call."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import crib
from crib._cards import text_of
from crib.cli.calls import phrases
from crib.cli.flags import add_json
from crib.cli.text import columns, print_json, print_wrapped


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="four cards: 5H 5C 5S JD")
    parser.add_argument("--starter", required=True, metavar="CARD", help="the card turned up")
    parser.add_argument("--crib", action="store_true", help="count it as a crib")
    add_json(parser)


def run(arguments: Namespace) -> int:
    counted = crib.count(" ".join(arguments.cards), arguments.starter, crib=arguments.crib)
    if arguments.json:
        print_json(counted.as_dict())
        return 0
    print(
        f"{'Crib' if counted.crib else 'Hand'} {text_of(counted.hand)}, starter {counted.starter}"
    )
    if counted.calls:
        for line in columns(phrases(counted.calls), "<<"):
            print(f"  {line}")
    print_wrapped(f"Total: {counted.total}", *counted.notes)
    return 0
