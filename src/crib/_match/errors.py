"""Judges every decision of a match's games, and adds up what each player lost."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Any

from crib._cards import Card
from crib._game.game import Game
from crib._match.statistics import margin_of
from crib._oracle.reasons import is_last_deal
from crib._result import Result
from crib._review.choices import Choice, is_real_choice

_LISTED = 5
# Costs are summed as whole numbers of these parts, so the order of the sums cannot matter.
_PARTS = 10**6
_HEADINGS = ("total", "throws", "lays")


@dataclass(frozen=True, kw_only=True)
class Losses(Result):
    """The chance of winning lost a game, from 0 to 1, with 95% margins."""

    total: float
    throws: float
    lays: float
    total_margin: float | None
    throws_margin: float | None
    lays_margin: float | None


@dataclass(frozen=True, kw_only=True)
class Mistake(Result):
    """A choice in game number `game`. `command` asks the oracle about its position."""

    cost: float
    game: int
    chosen: tuple[Card, ...]
    best: tuple[Card, ...]
    command: str


@dataclass(frozen=True, kw_only=True)
class Errors(Losses):
    """`endgame` is the part lost with a seat 15 or fewer from the end."""

    endgame: Losses
    costliest: tuple[Mistake, ...]


class Ledger:
    """One player's losses over some whole pairs of games."""

    def __init__(self) -> None:
        # Each is by (kind, whether it counts only the endgame).
        self._in_pair: Counter[tuple[str, bool]] = Counter()
        self._sums: Counter[tuple[str, bool]] = Counter()
        self._squares: Counter[tuple[str, bool]] = Counter()
        self._costliest: list[Mistake] = []

    def judge(self, game: Game, cards: tuple[Card, ...], number: int, effort: str) -> None:
        """The player is about to make this move."""
        view = game.view(game.turn or 0)
        if not is_real_choice(view):
            return
        choice = Choice.of(view, cards, effort)
        if not choice.cost:
            return
        kind, is_endgame = "lays" if view.legal else "throws", is_last_deal(view.needs)
        for key in product(("total", kind), {False, is_endgame}):
            self._in_pair[key] += round(choice.cost * _PARTS)
        cost, best, command = choice.cost, choice.best.cards, choice.command
        self._list([Mistake(cost=cost, game=number, chosen=cards, best=best, command=command)])

    def close_pair(self) -> None:
        self._sums.update(self._in_pair)
        self._squares.update({key: lost * lost for key, lost in self._in_pair.items()})
        self._in_pair.clear()

    def add(self, later: "Ledger") -> None:
        self._sums.update(later._sums)
        self._squares.update(later._squares)
        self._list(later._costliest)

    def _list(self, later: list[Mistake]) -> None:
        self._costliest = sorted(self._costliest + later, key=lambda one: -one.cost)[:_LISTED]

    def errors(self, pairs: int) -> Errors:
        endgame = Losses(**self._figures(pairs, True))
        costliest = tuple(self._costliest)
        return Errors(**self._figures(pairs, False), endgame=endgame, costliest=costliest)

    def _figures(self, pairs: int, is_endgame: bool) -> dict[str, Any]:
        figures: dict[str, Any] = {}
        for kind in _HEADINGS:
            lost, squares = self._sums[kind, is_endgame], self._squares[kind, is_endgame]
            margin = margin_of(lost, squares, pairs)
            figures[kind] = lost / (2 * pairs * _PARTS)
            figures[f"{kind}_margin"] = margin and margin / (2 * _PARTS)
        return figures
