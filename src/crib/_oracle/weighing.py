"""The oracle for those who judge choices. It gives what `advise` would, a part at a time."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._game.view import View
from crib._hard_model import hard_model
from crib._oracle.chances import lay_values, throw_values
from crib._oracle.discard import add_throw_policy
from crib._oracle.explaining import add_starters, add_throw_reason, explain_lays
from crib._oracle.pegging import add_lay_policy
from crib._oracle.position import read_position
from crib._oracle.query import Query, thrower
from crib._oracle.ranking import is_close, ranked
from crib._oracle.results import Option, all_fields

if TYPE_CHECKING:
    from crib._oracle.results import Fields

# Nobody is blamed for failing to read hard's mind.
OPPONENT = "person"


class Weighing:
    """The options at a game's own view, best first. The chances are searched once.

    Points are slow to find, so they are 0 until they have to break a tie or are asked for.
    """

    def __init__(self, view: View, effort: str = "normal") -> None:
        self.view, self.effort, self._mask = view, effort, mask_of(view.hand)
        self._query = query = Query(
            None, True, None, OPPONENT, view.scores, view.target, "win", False, effort, None
        )
        self._has_points, self._is_throw = False, view.starter is None
        if self._is_throw:
            self._values = throw_values(query, self._mask, view.dealer)
        else:
            parts = view.kept, view.threw, view.starter, view.played
            self._positions, _ = read_position(*parts, view.dealer)
            self._values = lay_values(query, self._positions)
        moves = combinations(view.hand, 2) if self._is_throw else zip(view.legal)
        blank: Fields = dict.fromkeys(Option._names) | {"mean": 0.0}
        self._fields: list[Fields] = [blank | {"cards": cards} for cards in moves]
        self.options = ranked(query, self._fields, self._values)
        best, *others = self.options
        if not self._is_throw:  # two cards of one rank peg alike
            others = [one for one in others if one.cards[0].rank != best.cards[0].rank]
        if any(one.tied and is_close(best, one) for one in others):
            self.add_points()

    def option(self, cards: tuple[Card, ...]) -> Option:
        return next(one for one in self.options if {*one.cards} == {*cards})

    def add_points(self) -> None:
        if self._has_points:
            return
        query, dealer = self._query, self.view.dealer
        if self._is_throw:
            figures = _core.throw_figures(PACK, self._mask, dealer, thrower(OPPONENT), 0, 0)
            self._fields = all_fields(figures)
            add_throw_policy(self._fields, self._mask, dealer, query)
        else:
            self._pegging = _core.lay_pegging(hard_model(), OPPONENT, self._positions[0])
            means = [mine - theirs for mine, theirs in self._pegging]
            self._fields = all_fields(self._positions[0].exact_figures(means))
            add_lay_policy(self._fields, self._positions, query)
        self.options, self._has_points = ranked(query, self._fields, self._values), True

    def explained(self, cards: tuple[Card, ...]) -> Option:
        """That option with its points and its reason."""
        self.add_points()
        query, mask, cards = self._query, self._mask, self.option(cards).cards
        fields = self._fields[place := [one["cards"] for one in self._fields].index(cards)]
        if self._is_throw:  # no reason speaks of the crib by starter, which is dear to find
            add_starters(fields, mask, [1 - (mask >> card & 1) for card in PACK], [0] * 13)
            add_throw_reason(fields, self._values[place], mask, self.view.dealer, query)
        elif fields["reason"] is None:
            explain_lays(self._fields, self._values, self._positions, self._pegging, query)
        return Option(**fields)
