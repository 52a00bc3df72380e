"""What a player sees."""

from __future__ import annotations

from crib import _core
from crib._cards import PACK, Card
from crib._frozen import Frozen


class Step(Frozen):
    """One turn of the play: a card laid, or None for a go."""

    mine: bool
    card: Card | None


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
    history: tuple[Step, ...] = ()


# There are so few steps that every view shares them.
_core.use_steps(
    tuple(Step(mine=mine, card=card) for mine in (False, True) for card in (*PACK, None))
)
