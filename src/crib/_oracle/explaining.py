"""Fills in the parts that the oracle's figures are made of."""

from __future__ import annotations

from crib import _core
from crib._cards import PACK
from crib._hard_model import name_or_model
from crib._oracle.query import Query
from crib._oracle.reasons import lay_reason, throw_reason
from crib._oracle.results import Reply, Starter
from crib._scoring import score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._oracle.results import Fields

_TOTALS = 30
_REPLIES = (*range(13), None)


def explain_throws(options: list[Fields], mask: int, dealer: bool, query: Query) -> None:
    """The options are in the core's order."""
    who = name_or_model(query.opponent)
    hand = {card for card in PACK if mask >> card & 1}
    deals, cribs = _core.cribs_by_starter(mask, dealer, who, query.seed, query.samples)
    whole, by_rank = sum(deals), [sum(deals[4 * rank :][:4]) for rank in range(13)]
    for option, crib_sums in zip(options, cribs, strict=True):
        kept = sorted(hand - {*option["cards"]})
        hand_sums, by_total = [0.0] * 13, [0.0] * _TOTALS
        shows = {card: score(kept, card) for card in PACK if card not in hand}
        for card, points in shows.items():
            hand_sums[card.rank] += deals[card] * points
            by_total[points] += deals[card]
        option["starters"] = tuple(
            Starter(rank=rank, chance=n / whole, hand=hands / (n or 1), crib=crib / (n or 1))
            for rank, (n, hands, crib) in enumerate(zip(by_rank, hand_sums, crib_sums, strict=True))
        )
        option["at_least"] = tuple(sum(by_total[n:]) / sum(by_total) for n in range(_TOTALS))
        option["reason"] = throw_reason(
            kept, min(shows.values()), option["starters"], option["at_least"], query.needs
        )


def explain_lays(
    options: list[Fields],
    position: _core.Position,
    query: Query,
    searched: list[tuple[float, float]] | None,
) -> tuple[float, ...]:
    """Returns the holdings. `searched` is each side's pegging, where hard's search found it."""
    who = name_or_model(query.opponent)
    holdings, rows = _core.exchanges(position, who, query.seed, query.samples)
    for place, (option, (mine, theirs, chances)) in enumerate(zip(options, rows, strict=True)):
        rank = option["cards"][0].rank
        calls = {reply: _core.calls_after(position, bytes([rank, reply])) for reply in range(13)}
        replies = [
            Reply(
                rank=reply,
                chance=min(chance, 1.0),
                points=0 if reply is None else sum(call[1] for call in calls[reply]),
            )
            for reply, chance in zip(_REPLIES, chances, strict=True)
            if chance and any(holdings)
        ]
        option["mine"], option["theirs"] = searched[place] if searched else (mine, theirs)
        option["replies"] = tuple(sorted(replies, key=lambda reply: -reply.chance))
        own = _core.calls_after(position, bytes([rank]))
        option["reason"] = lay_reason(rank, not position.count, own, option["replies"], calls)
    return tuple(min(chance, 1.0) for chance in holdings)
