"""Scores one hand or crib."""

from __future__ import annotations

from crib import _core
from crib._cards import Card, give_suits, mask_of, read_typed, vary_suit
from crib._checks import check_flag
from crib._core import quick_score
from crib._frozen import Frozen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from crib._cards import CardLike, CardsLike


class Call(Frozen):
    """One item of a score.

    `kind` is fifteen, pair, run, flush or nobs in the show, and fifteen, thirty-one, pair, run,
    go, last card or heels before it. Three or four of a rank laid in a row are one `pair`.
    """

    kind: str
    points: int
    cards: tuple[Card, ...]


class Count(Frozen):
    """A hand counted call by call. `notes` says what was assumed."""

    hand: tuple[Card, ...]
    starter: Card
    crib: bool
    total: int
    calls: tuple[Call, ...]
    notes: tuple[str, ...]


def score(hand: CardsLike, starter: CardLike, crib: bool = False) -> int:
    """The points that four cards and a starter score in the show."""
    points = quick_score(hand, starter, crib)
    return points if points >= 0 else count(hand, starter, crib=crib).total


def count(hand: CardsLike, starter: CardLike, crib: bool = False) -> Count:
    """The show itemised. A card given without a suit takes no part in a flush or nobs."""
    typed = read_typed(hand, "the hand", 4) + read_typed(starter, "the starter", 1)
    is_crib = check_flag("crib", crib)
    variants = vary_suit(typed, give_suits(typed), starter=4)
    cards = min(variants, key=lambda five: quick_score(five[:4], five[4], is_crib))
    four, turned = tuple(sorted(cards[:4])), cards[4]
    calls = calls_of(_core.count_hand(mask_of(four), turned, is_crib), (*four, turned))
    unsuited = {card for card, (_, suit) in zip(cards, typed, strict=True) if suit is None}
    if unsuited:
        calls = tuple(call for call in calls if not unsuited & _suits_relied_on(call, turned))
    return Count(
        hand=four,
        starter=turned,
        crib=is_crib,
        total=sum(call.points for call in calls),
        calls=calls,
        notes=("Cards without suits count for no flush and no nobs.",) if unsuited else (),
    )


def calls_of(items: Iterable[tuple[str, int, int]], cards: Sequence[Card]) -> tuple[Call, ...]:
    """The core's calls, whose places index `cards`."""
    return tuple(
        Call(
            kind=kind,
            points=points,
            cards=tuple(sorted(card for place, card in enumerate(cards) if places >> place & 1)),
        )
        for kind, points, places in items
    )


def _suits_relied_on(call: Call, starter: Card) -> set[Card]:
    if call.kind == "nobs":
        return {*call.cards, starter}
    return set(call.cards) if call.kind == "flush" else set()
