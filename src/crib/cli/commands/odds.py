"""Gives the chance of winning at the start of a deal, with strong play on both sides."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import crib
from crib.cli.flags import add_json, add_seat, add_target, is_dealer, starred_scores
from crib.cli.text import print_json, print_wrapped


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "scores",
        type=starred_scores,
        metavar="MINE-THEIRS",
        help="such as 95-102, or 95*-102 if you deal",
    )
    add_seat(parser)
    add_target(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    dealer = is_dealer(arguments)
    win = crib.odds(arguments.scores, dealer=dealer, target=arguments.to)
    if arguments.json:
        print_json({"win": win})
        return 0
    mine, theirs = arguments.scores
    print_wrapped(
        f"Your chance of winning is {win:.1%}.",
        f"That is at {mine}-{theirs} in a game to {arguments.to}, with "
        f"{'you' if dealer else 'the opponent'} about to deal and strong play on both sides.",
    )
    return 0
