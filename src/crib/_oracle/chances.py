"""What the evaluator knows: the chances before a deal and with each move, and the charts."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

from crib import _core
from crib._cards import PACK, mask_of
from crib._checks import EFFORTS, check_dealer, check_standing
from crib._errors import CribError
from crib._game.view import Variants, View, position_of
from crib._hard_model import hard_model, strategy_of
from crib._interrupts import stop_if_abandoned
from crib._oracle.query import Query

_Table = Sequence[Sequence[float]]


class Value(NamedTuple):
    """The evaluator's sums for one move. A part that it did not search is below 0."""

    win: float
    loss: float
    skunk: float
    skunked: float
    i_peg_out: float
    they_peg_out: float
    exploitability: float
    mine: float
    theirs: float
    place: float

    @property
    def pegging(self) -> tuple[float, float]:
        """Mine and theirs, rounded so that a sure point is a whole one."""
        return round(self.mine, 5), round(self.theirs, 5)

    @property
    def chance(self) -> float:
        return _core.chances_from(self.win, self.loss, 0, 0)[0]


class Search(NamedTuple):
    """Throws are in the order of `combinations`, and lays from the lowest card.

    If the opponent holds one card, `by_card` has each lay's part from each rank. For an explained
    lay, `expected` has the chance that they hold each rank, and then of each reply to each lay.
    """

    effort: str
    values: list[Value]
    by_card: Sequence[list[Value]] = ()
    expected: _Table = ()


def odds(scores: tuple[int, int], *, dealer: bool, target: int = 121) -> float:
    """My chance of winning from `(mine, theirs)` before a deal, with strong play on both sides."""
    standing = check_standing(scores, target)
    return round(hard_model().chances(check_dealer(dealer), *standing)[0], 6)


def search(view: View, query: Query, variants: Variants = ()) -> Search:
    """With `seconds` it works up from the least effort, and gives the last that it finished."""
    at_effort = partial(_search_lays if view.legal else _search_throws, view, query, variants)
    if query.seconds is None or not query.has_scores:
        try:
            return at_effort(query.effort, poll)
        except MemoryError:
            if query.effort != "deep":
                raise
            raise CribError(
                "ran out of memory: a deep search may take 550 MB, so ask for normal effort"
            ) from None
    deadline = monotonic() + query.seconds
    found = at_effort(EFFORTS[0], poll)
    for effort in EFFORTS[1 : EFFORTS.index(query.effort) + 1]:
        try:
            poll(deadline)
            found = at_effort(effort, partial(poll, deadline))
        except (_TimeIsUp, MemoryError):
            break
    return found


def _search_throws(
    view: View, query: Query, variants: Variants, effort: str, check: Callable[[], None]
) -> Search:
    asked = query.believed, effort, mask_of(view.hand), view.dealer, query.standing(view), check
    return Search(effort, [*map(Value._make, _core.throw_values(hard_model(), *asked))])


def _search_lays(
    view: View, query: Query, variants: Variants, effort: str, check: Callable[[], None]
) -> Search:
    standing = query.standing(view) if query.has_scores else None
    ask = partial(_core.search_lays, hard_model(), query.believed, effort)
    rows: Sequence[_Table]
    expected: _Table | None
    if variants and standing:
        found = [ask(position_of(one), standing, query.explain, check) for one, _ in variants]
        weights = [weight for _, weight in variants]
        each_lay = zip(*(rows for rows, _ in found), strict=True)
        rows = [_mean_rows(tables, weights) for tables in each_lay]
        expected = _mean_rows([table or [] for _, table in found], weights)
    else:
        rows, expected = ask(position_of(view), standing, query.explain, check)
    by_card = [[*map(Value._make, row[1:])] for row in rows]
    return Search(effort, [Value._make(row[0]) for row in rows], by_card, expected or ())


def _mean_rows(tables: Sequence[_Table], weights: Sequence[float]) -> _Table:
    def mean(*cells: float) -> float:
        return sum(cell * weight for cell, weight in zip(cells, weights, strict=True))

    return [[*map(mean, *rows)] for rows in zip(*tables, strict=True)]


class _TimeIsUp(Exception):
    """Not TimeoutError, which a caller's own alarm may raise in the search."""


def poll(deadline: float = inf) -> None:
    """The search calls this every few milliseconds."""
    stop_if_abandoned()
    if monotonic() >= deadline:
        raise _TimeIsUp


def mean_crib(low: int, high: int, dealer: bool) -> float:
    """For a throw of those ranks in two suits, with the opponent throwing as hard does.

    The oracle's crib is exact for six given cards. The rest of the pack is dealt out in fours to
    be kept, so that the cards which each hand takes from the crib even out.
    """
    thrown = PACK[4 * low], PACK[4 * high + 1]
    rest = [card for card in PACK if card not in thrown]
    rest.sort(key=lambda card: _core.random_number(mask_of(thrown), card))
    hard, cribs = strategy_of("hard"), []
    for first in range(0, len(rest), 2):  # each card is in two hands
        hand = mask_of([*thrown, *(rest + rest)[first : first + 4]])
        options = _core.throw_figures(PACK, {}, hand, dealer, hard, 0, 0)
        cribs += [option["crib"] for option in options if option["cards"] == thrown]
    return sum(cribs) / len(cribs)


def par(theirs: int, target: int, dealer: bool = True) -> int | None:
    """The first hole at which that seat is the favourite against their score, if there is one."""
    chances = hard_model().chances
    return next((n for n in range(target) if chances(dealer, n, theirs, target)[0] > 0.5), None)
