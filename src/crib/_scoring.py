"""Scores one hand or crib."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crib import _core
from crib._cards import PACK, Card, CardLike, CardsLike, Typed, give_suits, lacks_suits, read_typed
from crib._cards.parts import separate, with_starter
from crib._checks import check_flag
from crib._core import mask_of, quick_score
from crib._result import Result

# The places of each hand's cards in a list, and whether it is a crib.
Shows = Sequence[tuple[Sequence[int], bool]]

_BY_SUIT = ("flush", "nobs")


@dataclass(frozen=True, kw_only=True)
class Call(Result):
    """One item of a score.

    `kind` is fifteen, pair, run, flush or nobs in the show, and fifteen, thirty-one, pair, run,
    go, last card or heels before it. Three or four of a rank laid in a row are one `pair`.
    """

    kind: str
    points: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class Count(Result):
    """A hand counted call by call. `notes` says what was assumed."""

    hand: tuple[Card, ...]
    starter: Card
    crib: bool
    total: int
    calls: tuple[Call, ...]
    notes: tuple[str, ...]


def score(hand: CardsLike, starter: CardLike | None = None, crib: bool = False) -> int:
    """The points that four cards and a starter score in the show."""
    points = quick_score(hand, starter, crib)
    return points if points >= 0 else count(hand, starter, crib=crib).total


def count(hand: CardsLike, starter: CardLike | None = None, crib: bool = False) -> Count:
    """The show itemised. Where suits are left out, only what every possible suit would give.

    The starter may instead be written with the hand, as its fifth card or under a label.
    """
    return count_as_written(hand, starter, crib)[0]


def count_as_written(hand: object, starter: object, crib: object) -> tuple[Count, list[Card]]:
    """The count, and those of its cards that could as well have had another suit."""
    parts = separate(hand, {"starter": starter, "crib": check_flag("crib", crib)}, "starter")
    typed = with_starter(read_typed(parts["hand"], "the hand"), parts["starter"], "the hand")
    is_crib = parts["crib"] is True
    assumed = []
    if lacks_suits(typed):
        cards = plainest_suits(typed, [(range(4), is_crib)])
        known = [rank for rank, suit in typed if suit is not None]
        assumed = [
            card
            for card, (rank, suit) in zip(cards, typed, strict=True)
            if suit is None and known.count(rank) < 3
        ]
    else:
        cards = give_suits(typed)
    four, turned = tuple(sorted(cards[:4])), cards[4]
    calls = calls_of(_core.count_hand(mask_of(four), turned, is_crib), (*four, turned))
    counted = Count(
        hand=four,
        starter=turned,
        crib=is_crib,
        total=sum([call.points for call in calls]),
        calls=calls,
        notes=(_note_on_suits(calls),) if assumed else (),
    )
    return counted, assumed


def plainest_suits(typed: Sequence[Typed], shows: Shows) -> tuple[Card, ...]:
    """The cards, starter last, with suits that make no flush or nobs where that can be avoided."""
    best = give_suits(typed)
    rank, suit = typed[-1]
    for other in range(4) if suit is None else (suit,):
        if not _points_by_suit(best, shows):
            break
        if (rank, other) not in typed[:-1]:
            cards = _break_up([*typed[:-1], (rank, other)], shows)
            best = min(best, cards, key=lambda cards: _points_by_suit(cards, shows))
    return best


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


def _break_up(typed: Sequence[Typed], shows: Shows) -> tuple[Card, ...]:
    """Gives each card without a suit, in turn, the one that scores least, swapping if need be."""
    cards = give_suits(typed)
    fixed = {card for card, (_, suit) in zip(cards, typed, strict=True) if suit is not None}
    for place in [place for place, card in enumerate(cards) if card not in fixed]:
        own = cards[place]
        swaps = [{own: new, new: own} for new in PACK[4 * own.rank :][:4] if new not in fixed]
        choices = [tuple(swap.get(card, card) for card in cards) for swap in swaps]
        cards = min(cards, *choices, key=lambda cards: _points_by_suit(cards, shows))
    return cards


def _points_by_suit(cards: Sequence[Card], shows: Shows) -> int:
    total = 0
    for places, is_crib in shows:
        four = [cards[place] for place in places]
        if len(four) < 4:  # a hand seen only in part is made up with low cards
            four += [card for card in PACK[:8] if card not in (*four, cards[-1])][: 4 - len(four)]
        calls = _core.count_hand(mask_of(four), cards[-1], is_crib)
        total += sum([points for kind, points, _ in calls if kind in _BY_SUIT])
    return total


def _note_on_suits(calls: Iterable[Call]) -> str:
    if any(call.kind in _BY_SUIT for call in calls):
        return "Suits were left out, so a flush or nobs counts only as far as it is certain."
    return "Cards without suits count for no flush and no nobs."
