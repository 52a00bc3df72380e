"""What the oracles return."""

from __future__ import annotations

from crib._cards import Card
from crib._frozen import Frozen


class Option(Frozen):
    """One throw or one card, with its figures. Those that do not apply are None."""

    cards: tuple[Card, ...]
    mean: float
    margin: float
    tied: bool
    hand: float | None
    crib: float | None
    pegging: float | None
    win: float | None
    skunk: float | None = None
    skunked: float | None = None
    game_points: float | None = None
    share: float | None = None


class Advice(Frozen):
    """Every option, best first, and how the figures were found."""

    options: tuple[Option, ...]
    method: str
    samples: int | None
    seed: int | None
    opponent: str
    fitted: float | None
    notes: tuple[str, ...]
    goal: str | None = None
