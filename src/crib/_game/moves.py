"""Checks a player's move against what it holds."""

from __future__ import annotations

from collections.abc import Sequence

from crib._cards import Card, read_exact, text_of
from crib._errors import IllegalMoveError
from crib._game.view import View


def check_throw(cards: object, hand: Sequence[Card]) -> tuple[Card, ...]:
    if (type(cards) is tuple or type(cards) is list) and len(cards) == 2:
        one, other = cards  # the usual answer of a program, which needs no reading
        if type(one) is type(other) is Card and one != other and one in hand and other in hand:
            return (one, other) if one < other else (other, one)
    thrown = read_exact(cards, "a throw", 2)
    for card in thrown:
        _check_held(card, hand)
    return tuple(sorted(thrown))


def check_lay(card: object, view: View) -> Card:
    laid = card if type(card) is Card else read_exact(card, "a lay", 1)[0]
    if laid not in view.legal:
        _check_held(laid, view.hand)
        raise _past_31(laid, view)
    return laid


def check_throw_unseen(cards: object, hand: Sequence[Card]) -> tuple[Card, ...]:
    """For a caller who may be the other seat: no error tells anything about a card in the hand."""
    thrown = read_exact(cards, "a throw", 2)
    if not {*thrown} <= {*hand}:
        raise IllegalMoveError(f"{text_of(thrown)} is not in the hand of the seat on turn")
    return thrown


def check_lay_unseen(card: object, view: View) -> Card:
    """Likewise, so a card that is too high gets the same error whether it is held or not."""
    (laid,) = read_exact(card, "a lay", 1)
    if laid in view.legal:
        return laid
    if view.count + laid.value > 31:
        raise _past_31(laid, view)
    raise IllegalMoveError(f"{laid} is not in the hand of the seat on turn")


def cards_like(typed: tuple[int, int | None], hand: Sequence[Card]) -> list[Card]:
    """The cards of the hand that a typed rank, with or without a suit, could mean."""
    rank, suit = typed
    return [card for card in hand if card.rank == rank and suit in (None, card.suit)]


def _past_31(card: Card, view: View) -> IllegalMoveError:
    return IllegalMoveError(f"{card} would take the count from {view.count} past 31")


def _check_held(card: Card, hand: Sequence[Card]) -> None:
    if card not in hand:
        raise IllegalMoveError(f"{card} is not in the hand {text_of(hand)}")
