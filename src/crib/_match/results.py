"""Adds up the core's counts for a match, and turns them into its figures."""

from __future__ import annotations

from functools import cached_property
from math import lgamma, log, sqrt
from operator import add
from typing import Any

from crib import _core
from crib._frozen import Frozen
from crib._match.entrants import Entrant
from crib._match.terms import Terms

STANDARD_ERRORS = 1.96
# Equal players ever reach these odds in at most 1 match of 100, however often we look.
_CLEAR_ODDS = 100


class Points(Frozen):
    """Mean points a deal, and their 95% margins. `pegging` includes his `heels`."""

    pegging: float
    hand: float
    crib: float
    total: float
    heels: float | None = None
    pegging_margin: float | None = None
    hand_margin: float | None = None
    crib_margin: float | None = None
    total_margin: float | None = None
    heels_margin: float | None = None


class Side(Frozen):
    """One player's part in a match. `skunks` are those it gave, the double ones included."""

    name: str
    version: int | None
    wins: int
    skunks: int
    double_skunks: int
    dealer: Points
    pone: Points


class MatchResult(Frozen):
    """`win_rate`, its 95% `margin` and the mean `spread` are the first player's.

    `stronger` is "first" or "second" once that is clear, and None until then.
    Results are equal if they differ only in `games_per_second`.
    """

    games: int
    win_rate: float
    margin: float
    spread: float
    skunk_rate: float
    first_dealer_win_rate: float
    stronger: str | None
    first: Side
    second: Side
    seed: int
    target: int
    scores: tuple[int, int]
    games_per_second: float

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatchResult) and self._untimed() == other._untimed()

    def __hash__(self) -> int:
        return hash(frozenset(self._untimed().items()))

    def _untimed(self) -> dict[str, object]:
        return {**vars(self), "games_per_second": None}


class Tally:
    """A running sum of the core's Tally, whose fields core/matches/match.pxd explains."""

    def __init__(self, entrants: tuple[Entrant, Entrant], terms: Terms) -> None:
        self._entrants, self._terms = entrants, terms
        self._sums: list[int] = []

    def add(self, counts: list[int]) -> None:
        self._sums = list(map(add, self._sums, counts)) if self._sums else counts
        vars(self).pop("_counts", None)

    @cached_property
    def _counts(self) -> dict[str, Any]:
        return _core.named_tally(self._sums)

    def stronger(self) -> str | None:
        """Between equal players, a pair that is not split is a fair coin's toss.

        The odds are those of a coin of unknown bias against a fair one. They form a martingale,
        so Ville's inequality bounds the chance of a false verdict at any stopping point.
        """
        lost, _, won = self._counts["pairs"]
        log_odds = (won + lost) * log(2) + lgamma(won + 1) + lgamma(lost + 1)
        if log_odds - lgamma(won + lost + 2) < log(_CLEAR_ODDS):
            return None
        return "first" if won > lost else "second"

    def result(self, seconds: float) -> MatchResult:
        first, second = self._side(0), self._side(1)
        games = first.wins + second.wins
        return MatchResult(
            games=games,
            win_rate=first.wins / games,
            margin=_margin(*self._counts["pairs"]),
            spread=self._counts["spread"] / games,
            skunk_rate=(first.skunks + second.skunks) / games,
            first_dealer_win_rate=self._counts["first_dealer_wins"] / games,
            stronger=self.stronger(),
            first=first,
            second=second,
            seed=self._terms.seed,
            target=self._terms.target,
            scores=self._terms.scores,
            games_per_second=games / seconds,
        )

    def _side(self, side: int) -> Side:
        plain, single, double = self._counts["wins"][side]
        as_pone, as_dealer = self._counts["points"][side]
        return Side(
            name=self._entrants[side].name,
            version=self._entrants[side].version,
            wins=plain + single + double,
            skunks=single + double,
            double_skunks=double,
            dealer=_points(as_dealer, self._counts["deals"][side]),
            pone=_points(as_pone, self._counts["deals"][1 - side]),
        )


def _points(sums: dict[str, dict[str, int]], deals: int) -> Points:
    """Within a pair a player has each deal at most once as dealer, so the deals are independent."""
    figures: dict[str, Any] = {}
    for part, summed in sums.items():
        figures[part] = summed["points"] / deals
        if deals > 1:
            variance = (deals * summed["squares"] - summed["points"] ** 2) / (deals * (deals - 1))
            figures[f"{part}_margin"] = STANDARD_ERRORS * sqrt(variance / deals)
    return Points(**figures)


def _margin(lost: int, split: int, won: int) -> float:
    pairs = lost + split + won
    if pairs in (1, lost, won):
        return min(1.0, 3 / pairs)  # no variance to measure, so the rule of three
    # Each pair is worth -1, 0 or 1, which is twice its share of wins less one.
    variance = (pairs * (won + lost) - (won - lost) ** 2) / (pairs * (pairs - 1))
    return STANDARD_ERRORS * sqrt(variance / pairs) / 2
