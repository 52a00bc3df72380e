"""Fills in the parts that the oracle's figures are made of. Options are in the core's order."""

from __future__ import annotations

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._hard_model import hard_model
from crib._oracle import endgame_reasons as endgame
from crib._oracle.chances import Value, mean_of
from crib._oracle.query import Query, believed
from crib._oracle.reasons import lay_reason, throw_reason
from crib._oracle.results import Against, Reply, Starter
from crib._scoring import score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._oracle.results import Fields

_TOTALS = 30
_REPLIES = (*range(13), None)


def _kept(mask: int, option: Fields) -> list[Card]:
    return [card for card in PACK if mask >> card & 1 and card not in option["cards"]]


def add_starters(option: Fields, mask: int, weights: list[float], crib_sums: list[float]) -> None:
    """`weights` are how often each card is turned, and `crib_sums` are by its rank."""
    kept, hand_sums, by_total = _kept(mask, option), [0.0] * 13, [0.0] * _TOTALS
    for card, points in _shows(kept, mask).items():
        hand_sums[card.rank] += weights[card] * points
        by_total[points] += weights[card]
    whole, by_rank = sum(weights), [sum(weights[4 * rank :][:4]) for rank in range(13)]
    option["starters"] = tuple(
        Starter(rank=rank, chance=n / whole, hand=hands / (n or 1), crib=crib / (n or 1))
        for rank, (n, hands, crib) in enumerate(zip(by_rank, hand_sums, crib_sums, strict=True))
    )
    option["at_least"] = tuple(sum(by_total[n:]) / sum(by_total) for n in range(_TOTALS))


def _shows(kept: list[Card], mask: int) -> dict[Card, int]:
    return {card: score(kept, card) for card in PACK if not mask >> card & 1}


def add_throw_reason(
    option: Fields, value: Value | None, mask: int, dealer: bool, query: Query
) -> None:
    """In what may be the last deal, it is not about points."""
    kept, at_least, needs = _kept(mask, option), option["at_least"], query.needs
    if value and endgame.is_last_deal(needs):
        leads = _leads_scored_on(kept) if dealer else None
        option["reason"] = endgame.throw_reason(kept, value.pegs_out, leads, at_least, needs)
    else:
        sure = min(_shows(kept, mask).values())
        option["reason"] = throw_reason(kept, sure, option["starters"], at_least, needs[0])


def _leads_scored_on(kept: list[Card]) -> list[int]:
    opening = _core.Position(PACK, mask_of(kept), 0, _core.UNTOLD_STARTER, b"", 0, False)
    return [
        lead
        for lead in range(13)
        if any(_core.calls_after(opening, bytes([lead, card.rank])) for card in kept)
    ]


def explain_lays(
    options: list[Fields],
    values: list[Value],
    positions: list[_core.Position],
    pegging: list[tuple[float, float]] | None,
    query: Query,
) -> tuple[float, ...]:
    """Returns the holdings. `pegging` is each side's, where the evaluator has found it."""
    position = positions[0]
    if pegging is None:
        found, pegging = _core.exchanges(position, query.opponent, query.seed, query.samples)
    if query.is_evaluated:  # then they must come from the belief behind the chances
        asked = hard_model(), believed(query.opponent), query.effort
        each = {one: _core.believed_replies(*asked, one, query.standing) for one in set(positions)}
        found = [[*mean_of(rows)] for rows in zip(*map(each.__getitem__, positions), strict=True)]
    holdings, *rows = found
    for place, (option, chances) in enumerate(zip(options, rows, strict=True)):
        (card,) = option["cards"]
        calls = {rank: _core.calls_after(position, bytes([card.rank, rank])) for rank in range(13)}
        replies = [
            Reply(
                rank=reply,
                chance=min(chance, 1.0),
                points=0 if reply is None else sum(call[1] for call in calls[reply]),
            )
            for reply, chance in zip(_REPLIES, chances, strict=True)
            if chance and any(holdings)
        ]
        replies.sort(key=lambda reply: -reply.chance)
        option["mine"], option["theirs"] = pegging[place]
        own = _core.calls_after(position, bytes([card.rank]))
        said = [lay_reason(card, position.count, own, replies, calls, query.needs)]
        against = _against(values[place]) if values else ()
        left = query.needs[0] - sum(call[1] for call in own)
        if endgame.is_last_deal(query.needs) and left > 0:
            show = min(one.show for one in positions)
            said += endgame.lay_reasons(values[place], against, show, left)
        option.update(replies=tuple(replies), against=against or None, reason=" ".join(said))
    return tuple(min(chance, 1.0) for chance in holdings)


def _against(value: Value) -> tuple[Against, ...]:
    parts = value.by_card
    whole = sum(part.weight for part in parts.values())
    return tuple(
        Against(rank=rank, chance=part.weight / whole, win=part.win) for rank, part in parts.items()
    )
