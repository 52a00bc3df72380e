"""Gives the chance of winning at the start of a deal, with strong play on both sides.

Without scores, it draws a map of the whole board.
"""

from argparse import ArgumentParser, Namespace

import crib
from crib._oracle.chances import par
from crib.cli.flags import add_json, add_seat, add_target, is_dealer, starred_scores
from crib.cli.text import columns, print_json, print_wrapped, terminal_width


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "scores",
        nargs="?",
        type=starred_scores,
        metavar="MINE-THEIRS",
        help="such as 95-102, or 95*-102 if you deal",
    )
    add_seat(parser)
    add_target(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    if arguments.scores is None:
        dealer = is_dealer(arguments) if arguments.pone else True
        _print_map(dealer, arguments.to, arguments.json)
        return 0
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


def _print_map(dealer: bool, target: int, as_json: bool) -> None:
    holes = range(target)

    def win(mine: int, theirs: int) -> float:
        return crib.odds((mine, theirs), dealer=dealer, target=target)

    win(0, 0)  # which refuses a bad target
    if as_json:
        chances = [[win(mine, theirs) for theirs in holes] for mine in holes]
        print_json(
            {"dealer": dealer, "chances": chances, "par": [par(hole, target) for hole in holes]}
        )
        return
    for step in (target // 12, target // 6, target // 4, target // 2):
        across = holes[::step]
        rows = [["You\\Them", *(f"{theirs} " for theirs in across)]]
        rows += [
            [str(mine), *(_cell(win(mine, theirs)) for theirs in across)]
            for mine in holes[:: target // 12]
        ]
        rows += [[""] * len(rows[0]), ["Pone at", *rows[0][1:]]]
        pars = (par(hole, target) for hole in across)
        rows.append(["Par", *(f"{'-' if hole is None else hole} " for hole in pars)])
        lines = columns(rows, ">" * len(rows[0]), gap=1)
        if max(map(len, lines)) <= terminal_width():
            break
    print_wrapped(f"Your chance of winning as {'dealer' if dealer else 'pone'}, in percent")
    print(*lines, sep="\n")
    print_wrapped(
        "",
        "+ you are the favourite, with strong play on both sides. "
        "Par: the hole at which the dealer becomes the favourite. "
        f"For the other seat, use {'--pone' if dealer else '--dealer'}.",
    )


def _cell(win: float) -> str:
    return f"{100 * win:.0f}{'+' if win > 0.5 else ' '}"
