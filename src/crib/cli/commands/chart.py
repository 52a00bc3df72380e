"""Prints a chart for the wall: the mean crib of each throw, or par for every hole."""

from argparse import ArgumentParser, Namespace
from itertools import combinations_with_replacement, zip_longest
from typing import Any

from crib import CribError
from crib._oracle.chances import mean_crib, par
from crib.cli.flags import add_json
from crib.cli.text import RANKS, columns, print_json, print_wrapped, terminal_width

_TARGET = 121
_Rows = list[dict[str, Any]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "chart", type=str.lower, choices=("throws", "par"), metavar="throws|par", help="which chart"
    )
    parser.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_json(parser)


def run(arguments: Namespace) -> int:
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
    return 0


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
