"""The commands that give the odds before a deal, their map, and the charts."""

from itertools import combinations_with_replacement, zip_longest
from typing import Any

import crib
from crib import CribError
from crib._oracle.chances import mean_crib, par
from crib.cli.flags import Parser, is_dealer
from crib.cli.text import RANKS, columns, print_json, print_wrapped, terminal_width

_TARGET = 121
_Rows = list[dict[str, Any]]


def odds(parser: Parser) -> None:
    """Gives the chance of winning at the start of a deal, with strong play on both sides.

    Without scores, it draws a map of the whole board.
    """
    parser.add_scores("such as 95-102, or 95*-102 if you deal", "scores", nargs="?")
    parser.add_seat()
    parser.add_target()
    parser.add_json()
    arguments = parser.read()
    if arguments.scores is None:
        dealer = is_dealer(arguments) if arguments.pone else True
        _print_map(dealer, arguments.to, arguments.json)
        return
    dealer = is_dealer(arguments)
    win = crib.odds(arguments.scores, dealer=dealer, target=arguments.to)
    if arguments.json:
        print_json({"win": win})
        return
    mine, theirs = arguments.scores
    print_wrapped(
        f"Your chance of winning is {win:.1%}.",
        f"That is at {mine}-{theirs} in a game to {arguments.to}, with "
        f"{'you' if dealer else 'the opponent'} about to deal and strong play on both sides.",
    )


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


def chart(parser: Parser) -> None:
    """Prints a chart for the wall: the mean crib of each throw, or par for every hole."""
    parser.add_choice("chart", ("throws", "par"), "which chart")
    parser.add_switch("--csv", "print CSV, for a spreadsheet")
    parser.add_json()
    arguments = parser.read()
    if arguments.csv and arguments.json:
        raise CribError("choose one of --csv and --json")
    is_par = arguments.chart == "par"
    rows = _par_rows() if is_par else _throw_rows()
    if arguments.json:
        print_json({arguments.chart: rows})
    elif arguments.csv:
        print(*rows[0], sep=",")
        for row in rows:
            print(*("" if cell is None else cell for cell in row.values()), sep=",")
    else:
        (_print_par if is_par else _print_throws)(rows)


def _throw_rows() -> _Rows:
    """The ranks have a column each, because a spreadsheet would take `5-6` for a date."""
    return [
        {
            "low": RANKS[low],
            "high": RANKS[high],
            "own_crib": round(mean_crib(low, high, dealer=True), 2),
            "their_crib": round(mean_crib(low, high, dealer=False), 2),
        }
        for low, high in combinations_with_replacement(range(len(RANKS)), 2)
    ]


def _par_rows() -> _Rows:
    return [{"pone": hole, "par": par(hole, _TARGET)} for hole in range(_TARGET)]


def _print_throws(rows: _Rows) -> None:
    by_ranks = {frozenset((row["low"], row["high"])): row for row in rows}
    names = {rank: rank.replace("T", "10") for rank in RANKS}
    for key, whose in (("own_crib", "your own"), ("their_crib", "the opponent's")):
        grid = [["", *names.values()]] + [
            [names[one], *(f"{by_ranks[frozenset((one, other))][key]:.1f}" for other in RANKS)]
            for one in RANKS
        ]
        print_wrapped(f"Mean points in {whose} crib, by the two cards that you throw")
        print(*columns(grid, ">" * len(grid[0]), gap=1 + (terminal_width() >= 72)), "", sep="\n")
    print_wrapped(
        "Add the first figure to what you keep when you deal, and take away the second when you "
        "do not. The opponent is taken to throw well."
    )


def _print_par(rows: _Rows) -> None:
    cells = [f"{row['pone']:>4} {'-' if row['par'] is None else row['par']:>3}" for row in rows]
    across = max(1, (terminal_width() + 3) // len("Pone Par | "))
    down = -(-len(cells) // across)
    strips = [["Pone Par", *cells[first : first + down]] for first in range(0, len(cells), down)]
    print_wrapped(f"Par in a game to {_TARGET}: the hole at which the dealer becomes the favourite")
    for line in zip_longest(*strips, fillvalue=""):
        print(" | ".join(filter(None, line)))
    print_wrapped(
        "",
        "Before a deal, find pone's score. A dealer at or past its par can play safe, and one "
        "short of it needs to take risks. Pone does the opposite.",
    )
