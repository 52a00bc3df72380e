"""Ranks the 15 ways to throw two of six cards to the crib."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

import crib
from crib._cards.parts import separate
from crib.cli.asking import print_advice
from crib.cli.flags import add_oracle_flags, is_dealer


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARDS", help="six cards: 5H 5C 6D 7S JH QD, or 5-5-6-7-J-Q"
    )
    add_oracle_flags(parser)


def run(arguments: Namespace) -> int:
    hand = separate(" ".join(arguments.cards), {"dealer": is_dealer(arguments)}, None)["hand"]
    print_advice(partial(crib.advise_discard, hand), arguments)  # type: ignore[arg-type]
    return 0
