"""What a game or a match asks of a player."""

from typing import Protocol

from crib._cards import CardLike, CardsLike
from crib._game.view import View
from crib._result import public


@public
class Player(Protocol):
    """Anything with these two methods can take a seat."""

    def discard(self, view: View, /) -> CardsLike:
        """Two cards of `view.hand` for the crib."""

    def play(self, view: View, /) -> CardLike:
        """One card of `view.legal`."""
