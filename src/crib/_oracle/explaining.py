"""Adds to advice the parts that its figures are made of, and the reasons drawn from those."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._game.view import View, position_of
from crib._oracle.chances import Search, Value
from crib._oracle.query import Query
from crib._oracle.reasons import best_answer, calls_after, points_in, reasons_for
from crib._oracle.results import Advice, Against, Reply, Starter
from crib._scoring import score

_TOTALS = 30
_REPLIES = (*range(13), None)


def explained(advice: Advice, view: View, query: Query, found: Search | None) -> Advice:
    """`found` is the search that ranked the options, if one did."""
    holdings = None
    if view.legal:
        moves: list[tuple[Card, ...]] = [*zip(view.legal)]
        parts, holdings = _lay_parts(view, query, found)
    else:
        moves, parts = [*combinations(view.hand, 2)], _throw_parts(view, query)
    for part, value in zip(parts, found.values if found else (), strict=False):
        if value.i_peg_out >= 0 and (whole := value.win + value.loss):
            part["pegs_out"] = value.i_peg_out / whole, value.they_peg_out / whole
    options = [replace(one, **parts[moves.index(one.cards)]) for one in advice.options]
    reasons = reasons_for(options, view, query.has_scores and query.goal != "points")
    options = [replace(one, reason=said) for one, said in zip(options, reasons, strict=True)]
    return replace(advice, options=tuple(options), holdings=holdings)


def _throw_parts(view: View, query: Query) -> list[dict[str, Any]]:
    asked = mask_of(view.hand), view.dealer, query.thrower, query.seed, query.samples
    weights, cribs = _core.cribs_by_starter(*asked)
    by_rank = [sum(weights[4 * rank :][:4]) for rank in range(13)]
    unseen, whole, parts = [card for card in PACK if card not in view.hand], sum(weights), []
    for throw, crib_sums in zip(combinations(view.hand, 2), cribs, strict=True):
        kept = [card for card in view.hand if card not in throw]
        hand_sums, by_total = [0.0] * 13, [0.0] * _TOTALS
        for card in unseen:
            points = score(kept, card)
            hand_sums[card.rank] += weights[card] * points
            by_total[points] += weights[card]
        starters = tuple(
            Starter(rank=rank, chance=n / whole, hand=hand / (n or 1), crib=crib / (n or 1))
            for rank, (n, hand, crib) in enumerate(zip(by_rank, hand_sums, crib_sums, strict=True))
        )
        at_least = tuple(sum(by_total[n:]) / sum(by_total) for n in range(_TOTALS))
        parts.append({"starters": starters, "at_least": at_least})
    return parts


def _lay_parts(
    view: View, query: Query, found: Search | None
) -> tuple[list[dict[str, Any]], tuple[float, ...]]:
    """With the chance that the opponent holds each rank."""
    expected: Sequence[Sequence[float]]
    if found:
        expected, by_card = found.expected, found.by_card
        pegging = [value.pegging for value in found.values]
    else:
        asked = position_of(view), query.opponent, query.seed, query.samples
        (expected, pegging), by_card = _core.exchanges(*asked), [[] for _ in view.legal]
    holdings, *rows = expected
    parts = []
    for card, chances, (mine, theirs), values in zip(
        view.legal, rows, pegging, by_card, strict=True
    ):
        replies = [
            _reply(view, card, rank, min(chance, 1.0))
            for rank, chance in zip(_REPLIES, chances, strict=True)
            if chance and any(holdings)
        ]
        replies.sort(key=lambda reply: -reply.chance)
        against = _against(values) or None
        parts.append(
            {"mine": mine, "theirs": theirs, "replies": tuple(replies), "against": against}
        )
    return parts, tuple(min(chance, 1.0) for chance in holdings)


def _reply(view: View, card: Card, rank: int | None, chance: float) -> Reply:
    points = 0 if rank is None else points_in(calls_after(view, card.rank, rank))
    return Reply(rank=rank, chance=chance, points=points, answer=best_answer(view, card, rank)[0])


def _against(by_card: list[Value]) -> tuple[Against, ...]:
    weights = [value.win + value.loss for value in by_card]
    return tuple(
        Against(rank=rank, chance=weight / sum(weights), win=by_card[rank].chance)
        for rank, weight in enumerate(weights)
        if weight
    )
