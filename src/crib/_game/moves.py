"""Checks a player's move against what it holds.

With `is_secret`, the caller may be the other seat, so no error tells anything of the hand.
"""

from collections.abc import Sequence

from crib._cards import Card, read_exact, text_of
from crib._errors import IllegalMoveError
from crib._game.view import View


def check_throw(cards: object, hand: Sequence[Card], is_secret: bool = False) -> tuple[Card, ...]:
    thrown = read_exact(cards, "a throw", 2)
    if lacking := [card for card in thrown if card not in hand]:
        raise _not_held(thrown if is_secret else lacking[:1], hand, is_secret)
    return tuple(sorted(thrown))


def check_lay(card: object, view: View, is_secret: bool = False) -> Card:
    laid = card if type(card) is Card else read_exact(card, "a lay", 1)[0]
    if laid in view.legal:
        return laid
    if view.count + laid.value > 31 and (is_secret or laid in view.hand):
        raise IllegalMoveError(f"{laid} would take the count from {view.count} past 31")
    raise _not_held([laid], view.hand, is_secret)


def cards_like(typed: tuple[int, int | None], hand: Sequence[Card]) -> list[Card]:
    """The cards of the hand that a typed rank, with or without a suit, could mean."""
    rank, suit = typed
    return [card for card in hand if card.rank == rank and suit in (None, card.suit)]


def _not_held(cards: Sequence[Card], hand: Sequence[Card], is_secret: bool) -> IllegalMoveError:
    which = "of the seat on turn" if is_secret else text_of(hand)
    return IllegalMoveError(f"{text_of(cards)} is not in the hand {which}")
