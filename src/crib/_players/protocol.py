"""What a game or a match asks of a player."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from crib._game.view import View

if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike


class Player(Protocol):
    """Anything with these two methods can take a seat."""

    def discard(self, view: View, /) -> CardsLike:
        """Two cards of `view.hand` for the crib."""

    def play(self, view: View, /) -> CardLike:
        """One card of `view.legal`."""
