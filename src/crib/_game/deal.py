"""Deals that are given, in place of a seed."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from crib._cards import Card, give_suits, read_exact, read_typed
from crib._errors import CribError, shown
from crib._frozen import Frozen

if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike

MOST_DEALS = 1000


class Deal(Frozen):
    """Six cards for seat 0, six for seat 1, whichever of them deals, and the starter."""

    hands: tuple[tuple[Card, ...], tuple[Card, ...]]
    starter: Card

    def __init__(self, first: CardsLike, second: CardsLike, starter: CardLike) -> None:
        hands = tuple(tuple(sorted(read_exact(hand, "a hand", 6))) for hand in (first, second))
        (turned,) = read_exact(starter, "the starter", 1)
        give_suits(read_typed([*hands[0], *hands[1], turned], "the deal"))
        super().__init__(hands=hands, starter=turned)


def check_deals(deals: object) -> tuple[Deal, ...]:
    if not isinstance(deals, Iterable):
        raise CribError(f"deals must be a list of crib.Deal, not {shown(deals)}")
    listed = tuple(islice(deals, MOST_DEALS + 1))
    if len(listed) > MOST_DEALS:
        raise CribError(f"a game takes at most {MOST_DEALS:,} deals at once")
    for deal in listed:
        if not isinstance(deal, Deal):
            raise CribError(f"a deal must be a crib.Deal, not {shown(deal)}")
    return listed
