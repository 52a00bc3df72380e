"""What the oracles return."""

from dataclasses import dataclass

from crib._cards import Card
from crib._result import Result


@dataclass(frozen=True, kw_only=True)
class Starter(Result):
    """The mean hand and crib when a card of this rank is turned. Both are 0 if none can be."""

    rank: int
    chance: float
    hand: float
    crib: float


@dataclass(frozen=True, kw_only=True)
class Reply(Result):
    """The opponent's next move. `rank` is None for a go.

    `points` are those that it pegs at once, and `answer` the most that my next card then pegs.
    """

    rank: int | None
    chance: float
    points: int
    answer: int = 0


@dataclass(frozen=True, kw_only=True)
class Against(Result):
    """A rank that the opponent's one card may be: its `chance`, and the chance to `win` if so."""

    rank: int
    chance: float
    win: float


@dataclass(frozen=True, kw_only=True)
class Option(Result):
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
    pegs_out: tuple[float, float] | None = None


@dataclass(frozen=True, kw_only=True)
class Advice(Result):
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
