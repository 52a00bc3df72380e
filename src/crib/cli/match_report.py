"""A match's result as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from crib._characters import printable
from crib._match.results import MatchResult, Points, Side
from crib.cli.text import columns, glued, print_wrapped

if TYPE_CHECKING:
    from crib._match.round_robin import RoundRobin

_LONGEST_NAME = 24


def print_result(result: MatchResult) -> None:
    first, second = _labels([result.first.name, result.second.name])
    stronger = {"first": first, "second": second, None: "Neither"}[result.stronger]
    print_wrapped(
        f"{first} won {glued(f'{result.win_rate:.2%} +/- {result.margin:.2%}')} of "
        f"{result.games:,} games {_terms(result)} against {second}.",
        f"{stronger} is clearly stronger. The mean spread was {result.spread:+.2f} points.",
        f"The first dealer won {result.first_dealer_win_rate:.2%}, "
        f"and {result.skunk_rate:.2%} were skunks.",
        "",
    )
    ones, others = _figures(result.first), _figures(result.second)
    rows = [("", first, second), *((label, ones[label], others[label]) for label in ones)]
    print(*columns(rows, "<>>"), sep="\n")
    print_wrapped("", f"Seed {result.seed}; {result.games_per_second:,.0f} games a second.")


def print_round_robin(result: RoundRobin) -> None:
    names = _labels([rating.name for rating in result.ratings])
    print_wrapped(
        f"Every two players played {result.games:,} games {_terms(result.matches[0])}.", ""
    )
    ranked = sorted(zip(names, result.ratings, strict=True), key=lambda row: -row[1].rating)
    ratings = [(name, f"{one.rating:+.1f}", f"{one.margin:.1f}") for name, one in ranked]
    print(*columns([("", "Elo", "+/-"), *ratings], "<>>"), "", sep="\n")
    rows = [("", "against", "won", "+/-")]
    for (first, second), match in zip(combinations(names, 2), result.matches, strict=True):
        rows.append((first, second, f"{match.win_rate:.2%}", f"{match.margin:.2%}"))
    print(*columns(rows, "<<>>"), sep="\n")
    speed = sum(match.games_per_second for match in result.matches)
    print_wrapped("", f"Seed {result.seed}; {speed:,.0f} games a second.")


def _labels(names: Sequence[str]) -> list[str]:
    """Short names, with a letter for its place after any that is not the only one."""
    short = [printable(name)[:_LONGEST_NAME].rstrip() for name in names]
    uses = Counter(short)
    return [
        f"{name} {chr(ord('A') + place) if place < 26 else place + 1}" if uses[name] > 1 else name
        for place, name in enumerate(short)
    ]


def _terms(result: MatchResult) -> str:
    start = "" if result.scores == (0, 0) else " from {}-{}".format(*result.scores)
    return f"to {result.target}{start}"


def _mean(points: Points, part: str) -> str:
    margin = getattr(points, f"{part}_margin")
    return f"{getattr(points, part):.2f}" + ("" if margin is None else f" +/- {margin:.2f}")


def _figures(side: Side) -> dict[str, str]:
    return {
        "Wins": f"{side.wins:,}",
        "  by a skunk": f"{side.skunks:,}",
        "  by a double skunk": f"{side.double_skunks:,}",
        "Points a deal as dealer": _mean(side.dealer, "total"),
        "  dealer's pegging": _mean(side.dealer, "pegging"),
        "    of it, his heels": _mean(side.dealer, "heels"),
        "  dealer's hand": _mean(side.dealer, "hand"),
        "  crib": _mean(side.dealer, "crib"),
        "Points a deal as pone": _mean(side.pone, "total"),
        "  pone's pegging": _mean(side.pone, "pegging"),
        "  pone's hand": _mean(side.pone, "hand"),
    }
