"""Reads a game's moves and deals back from its events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias, TypeVar

from crib._cards import Card
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Scored, Threw

# Cards thrown or laid, or points claimed or called.
Move: TypeAlias = tuple[Card, ...] | int
_Event = TypeVar("_Event", bound=Event)


def moves_in(events: Sequence[Event]) -> Iterator[Move]:
    for event in events:
        if isinstance(event, Threw):
            yield event.cards
        elif isinstance(event, Laid):
            yield (event.card,)
        elif isinstance(event, Claimed | Muggins):
            yield event.points


def events_of(kind: type[_Event], events: Sequence[Event]) -> list[_Event]:
    return [event for event in events if isinstance(event, kind)]


def seen_by(seat: int, event: Event, counting: str) -> Event:
    """The event without what that seat may not know."""
    hidden: dict[str, object] = {}
    if isinstance(event, Dealt):
        hidden["hands"] = ((), event.hands[1]) if seat else (event.hands[0], ())
    elif isinstance(event, Threw) and event.seat != seat:
        hidden["cards"] = ()
    elif isinstance(event, Scored) and event.seat != seat and counting == "muggins":
        # The true count would tell the seat what to call.
        hidden["calls"] = () if event.source in ("hand", "crib") else event.calls
    return type(event)(**vars(event) | hidden) if hidden else event


def deals_of(events: Sequence[Event]) -> list[list[Event]]:
    """The events of each deal, beginning with its `Dealt`."""
    starts = [place for place, event in enumerate(events) if type(event) is Dealt]
    return [list(events[start:end]) for start, end in pairwise([*starts, len(events)])]
