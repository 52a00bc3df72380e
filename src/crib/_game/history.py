"""Reads a game's moves and deals back from its events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypeVar

from crib._cards import Card
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Threw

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


def deals_of(events: Sequence[Event]) -> list[list[Event]]:
    """The events of each deal, beginning with its `Dealt`."""
    deals: list[list[Event]] = []
    for event in events:
        if isinstance(event, Dealt):
            deals.append([])
        if deals:
            deals[-1].append(event)
    return deals
