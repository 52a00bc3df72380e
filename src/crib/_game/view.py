"""What a player sees."""

from __future__ import annotations

from crib._cards import Card
from crib._frozen import Frozen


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
