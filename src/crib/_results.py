"""What scoring and the oracles return."""

from __future__ import annotations

from crib._cards import Card
from crib._frozen import Frozen


class Call(Frozen):
    """One item of a score.

    `kind` is fifteen, pair, run, flush or nobs in the show, and fifteen, thirty-one, pair, run,
    go, last card or heels before it. Three or four of a rank laid in a row are one `pair`.
    """

    kind: str
    points: int
    cards: tuple[Card, ...]


class Count(Frozen):
    """A hand counted call by call. `notes` says what was assumed."""

    hand: tuple[Card, ...]
    starter: Card
    crib: bool
    total: int
    calls: tuple[Call, ...]
    notes: tuple[str, ...]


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


class Advice(Frozen):
    """Every option, best first, and how the figures were found."""

    options: tuple[Option, ...]
    method: str
    samples: int | None
    seed: int | None
    opponent: str
    fitted: float | None
    notes: tuple[str, ...]
