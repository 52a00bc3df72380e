"""What the oracles return."""

from __future__ import annotations

from crib._cards import Card
from crib._frozen import Frozen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from crib._core import Figures

    # An option's fields, while they are being gathered.
    Fields: TypeAlias = dict[str, Any]


class Starter(Frozen):
    """The mean hand and crib when a card of this rank is turned. Both are 0 if none can be."""

    rank: int
    chance: float
    hand: float
    crib: float


class Reply(Frozen):
    """The opponent's next move. `rank` is None for a go; `points` are those pegged at once."""

    rank: int | None
    chance: float
    points: int


class Against(Frozen):
    """A rank that the opponent's one card may be: its `chance`, and the chance to `win` if so."""

    rank: int
    chance: float
    win: float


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
    starters: tuple[Starter, ...] | None = None
    at_least: tuple[float, ...] | None = None
    mine: float | None = None
    theirs: float | None = None
    replies: tuple[Reply, ...] | None = None
    reason: str | None = None
    against: tuple[Against, ...] | None = None


_BLANK = dict.fromkeys(Option._names)


def all_fields(figures: Figures) -> list[Fields]:
    return [figures.fields(place, _BLANK) for place in range(len(figures))]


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
    holdings: tuple[float, ...] | None = None
    effort: str | None = None
    needs: tuple[int, int] | None = None
    count: int | None = None
    exploitability: float | None = None
