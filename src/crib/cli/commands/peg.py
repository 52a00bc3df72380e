"""Ranks the cards that you can lay now."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import crib
from crib.cli.advice import print_advice
from crib.cli.flags import add_oracle_flags, oracle_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the four you kept, laid or not")
    parser.add_argument(
        "--threw",
        action="extend",
        nargs="+",
        required=True,
        metavar="CARDS",
        help="the two you threw to the crib",
    )
    parser.add_argument("--starter", required=True, metavar="CARD", help="the card turned up")
    parser.add_argument(
        "--played",
        action="extend",
        nargs="*",
        metavar="CARDS",
        help="every card laid this deal, by both players, in order",
    )
    add_oracle_flags(parser)


def run(arguments: Namespace) -> int:
    advice = crib.advise_play(
        " ".join(arguments.cards),
        threw=" ".join(arguments.threw),
        starter=arguments.starter,
        played=" ".join(arguments.played or ()),
        **oracle_options(arguments),
    )
    print_advice(advice, dealer=arguments.dealer, as_json=arguments.json)
    return 0
