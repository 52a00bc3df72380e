"""What happens in a game. Seats are 0 and 1.

`Game.events` tells hidden cards too, so give a player `Game.events_for(seat)`.
"""

from dataclasses import dataclass
from typing import Any

from crib._cards import Card
from crib._result import Result
from crib._scoring import Call

__all__ = [
    "Claimed",
    "Cut",
    "Dealt",
    "Event",
    "Go",
    "Laid",
    "Muggins",
    "Scored",
    "Shown",
    "Threw",
    "Turned",
    "Won",
]


@dataclass(frozen=True, kw_only=True)
class Event(Result):
    """The base of every event."""

    def as_dict(self) -> dict[str, Any]:
        """The name of the event's class as `type`, and its fields as plain values for JSON."""
        return {"type": type(self).__name__, **super().as_dict()}


@dataclass(frozen=True, kw_only=True)
class Cut(Event):
    """One opening cut, by seat. `dealer` is None when the ranks are equal."""

    cards: tuple[Card, Card]
    dealer: int | None


@dataclass(frozen=True, kw_only=True)
class Dealt(Event):
    """Deal `number`, counted from 1, with each seat's six cards."""

    number: int
    dealer: int
    hands: tuple[tuple[Card, ...], tuple[Card, ...]]


@dataclass(frozen=True, kw_only=True)
class Threw(Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class Turned(Event):
    starter: Card


@dataclass(frozen=True, kw_only=True)
class Laid(Event):
    """`pile` and `count` include this card."""

    seat: int
    card: Card
    pile: tuple[Card, ...]
    count: int


@dataclass(frozen=True, kw_only=True)
class Go(Event):
    """The seat holds cards and can lay none. It is said once a count."""

    seat: int


@dataclass(frozen=True, kw_only=True)
class Shown(Event):
    """A hand or the crib is turned up to be counted."""

    seat: int
    cards: tuple[Card, ...]
    starter: Card
    crib: bool


@dataclass(frozen=True, kw_only=True)
class Claimed(Event):
    seat: int
    points: int


@dataclass(frozen=True, kw_only=True)
class Muggins(Event):
    """The seat called these points as missed, or passed with 0. `missed` is the truth."""

    seat: int
    points: int
    missed: int


@dataclass(frozen=True, kw_only=True)
class Scored(Event):
    """Points pegged, and both seats' scores after them.

    `source` is heels, play, hand, crib, muggins or overclaim. For a hand or crib, `calls` is the
    true count even where less was claimed. `points` is not cut short at the target; `scores` is.
    """

    seat: int
    source: str
    points: int
    calls: tuple[Call, ...]
    scores: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Won(Event):
    """`skunk` is 0, 1 for a skunk, or 2 for a double skunk."""

    seat: int
    scores: tuple[int, int]
    skunk: int
