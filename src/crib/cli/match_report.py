"""A match's result as text."""

from __future__ import annotations

from crib._match.results import MatchResult, Side
from crib.cli.text import columns, glued, print_wrapped, printable

_LONGEST_NAME = 24


def print_result(result: MatchResult) -> None:
    first, second = (printable(side.name)[:_LONGEST_NAME] for side in (result.first, result.second))
    if first == second:
        first, second = f"{first} A", f"{second} B"
    start = "" if result.scores == (0, 0) else " from {}-{}".format(*result.scores)
    stronger = {"first": first, "second": second, None: "Neither"}[result.stronger]
    print_wrapped(
        f"{first} won {glued(f'{result.win_rate:.2%} +/- {result.margin:.2%}')} of "
        f"{result.games:,} games to {result.target}{start} against {second}.",
        f"{stronger} is clearly stronger. The mean spread was {result.spread:+.2f} points.",
        f"The first dealer won {result.first_dealer_win_rate:.2%}, "
        f"and {result.skunk_rate:.2%} were skunks.",
        "",
    )
    ones, others = _figures(result.first), _figures(result.second)
    rows = [("", first, second), *((label, ones[label], others[label]) for label in ones)]
    print(*columns(rows, "<>>"), sep="\n")
    print_wrapped("", f"Seed {result.seed}; {result.games_per_second:,.0f} games a second.")


def _figures(side: Side) -> dict[str, str]:
    return {
        "Wins": f"{side.wins:,}",
        "  by a skunk": f"{side.skunks:,}",
        "  by a double skunk": f"{side.double_skunks:,}",
        "Points a deal as dealer": f"{side.dealer.total:.2f}",
        "  dealer's pegging": f"{side.dealer.pegging:.2f}",
        "  dealer's hand": f"{side.dealer.hand:.2f}",
        "  crib": f"{side.dealer.crib:.2f}",
        "Points a deal as pone": f"{side.pone.total:.2f}",
        "  pone's pegging": f"{side.pone.pegging:.2f}",
        "  pone's hand": f"{side.pone.hand:.2f}",
    }
