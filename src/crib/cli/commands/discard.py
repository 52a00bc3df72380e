"""Ranks the 15 ways to throw two of six cards to the crib."""

from argparse import ArgumentParser, Namespace
from functools import partial

import crib
from crib.cli.advice import print_advice
from crib.cli.flags import add_oracle_flags


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARDS", help="six cards: 5H 5C 6D 7S JH QD, or 5-5-6-7-J-Q"
    )
    add_oracle_flags(parser)


def run(arguments: Namespace) -> int:
    print_advice(partial(crib.advise_discard, " ".join(arguments.cards)), arguments)
    return 0
