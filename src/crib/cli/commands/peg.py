"""Ranks the cards that you can lay now."""

from argparse import ArgumentParser, Namespace
from functools import partial

import crib
from crib.cli.advice import print_advice
from crib.cli.flags import add_oracle_flags, add_starter


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the four you kept, or all six")
    parser.add_argument(
        "--threw",
        action="extend",
        nargs="+",
        metavar="CARDS",
        help="the two you threw to the crib, if known",
    )
    add_starter(parser)
    parser.add_argument(
        "--played",
        action="extend",
        nargs="*",
        metavar="CARDS",
        help="every card laid this deal, by both players, in order",
    )
    add_oracle_flags(parser)


def run(arguments: Namespace) -> int:
    ask = partial(
        crib.advise_play,
        " ".join(arguments.cards),
        threw=arguments.threw and " ".join(arguments.threw),
        starter=arguments.starter,
        played=" ".join(arguments.played or ()),
    )
    print_advice(ask, arguments)
    return 0
