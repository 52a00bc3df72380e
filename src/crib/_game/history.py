"""Reads a game's events: the moves that they tell, and what a seat may see of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from crib._game.deal import Move as Move
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Scored, Threw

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
    if isinstance(event, Dealt):
        return replace(event, hands=((), event.hands[1]) if seat else (event.hands[0], ()))
    if isinstance(event, Threw) and event.seat != seat:
        return replace(event, cards=())
    if isinstance(event, Scored) and event.seat != seat and counting == "muggins":
        # The true count would tell the seat what to call.
        return replace(event, calls=()) if event.source in ("hand", "crib") else event
    return event
