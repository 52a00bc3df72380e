"""What a player sees, and the built-in players."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from crib import _core
from crib._cards import Card, mask_of, read_exact
from crib._checks import check_choice, check_flag, check_scores, check_seed, check_target
from crib._errors import CribError, shown
from crib._frozen import Frozen
from crib._hard import HARD_VERSION
from crib._position import read_position

if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike

# A player's version rises whenever one of its choices changes.
VERSIONS = dict.fromkeys(_core.PLAYERS, 1) | {"hard": HARD_VERSION}


class View(Frozen):
    """All that one seat may know. Hands are sorted, and `played` and `pile` are in order."""

    hand: tuple[Card, ...]
    legal: tuple[Card, ...]
    kept: tuple[Card, ...]
    threw: tuple[Card, ...]
    starter: Card | None
    played: tuple[Card, ...]
    pile: tuple[Card, ...]
    count: int
    opponent_cards: int
    dealer: bool
    scores: tuple[int, int]
    target: int


class Player(Protocol):
    """Anything with these two methods can take a seat."""

    def discard(self, view: View, /) -> CardsLike:
        """Two cards of `view.hand` for the crib."""

    def play(self, view: View, /) -> CardLike:
        """One card of `view.legal`."""


class BuiltinPlayer(Frozen):
    """A player that runs in the core. Its choice depends only on its seed and the view."""

    name: str
    version: int
    seed: int

    def discard(self, view: View, /) -> tuple[Card, ...]:
        standing = _standing(view)
        hand = mask_of(read_exact(view.hand, "a hand to throw from", 6))
        dealer = check_flag("dealer", view.dealer)
        return _core.player_throw(self.name, self.seed, hand, dealer, *standing)

    def play(self, view: View, /) -> Card:
        standing = _standing(view)
        dealer = check_flag("dealer", view.dealer)
        position, _ = read_position(view.kept, view.threw, view.starter, view.played, dealer)
        return position.player_lay(self.name, self.seed, *standing)


def player(name: str, *, seed: int = 0) -> BuiltinPlayer:
    """A built-in player: random, easy, medium, oneply or hard."""
    name = check_choice("a player", name, _core.PLAYERS)
    return BuiltinPlayer(name=name, version=VERSIONS[name], seed=check_seed(seed))


def _standing(view: View) -> tuple[int, int, int]:
    if missing := [field for field in View.__annotations__ if not hasattr(view, field)]:
        raise CribError(f"a player needs a View, and {shown(view)} has no {missing[0]}")
    target = check_target(view.target)
    return *check_scores(view.scores, target), target
