"""Moves as plain values, and reading them back from a game's events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from crib._cards import Card
from crib._scoring import score
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Shown, Threw

if TYPE_CHECKING:
    from crib._game import Game

# Cards thrown or laid, or points claimed or called.
Move: TypeAlias = tuple[Card, ...] | int
_Event = TypeVar("_Event", bound=Event)


def make_move(game: Game, move: Move) -> tuple[Event, ...]:
    if isinstance(move, int):
        return game.claim(move) if game.phase == "claim" else game.muggins(move)
    return game.discard(move) if game.phase == "discard" else game.play(move[0])


def right_count(game: Game) -> int:
    """The claim or the muggins call that the cards on show deserve."""
    cards = events_of(Shown, game.events)[-1]
    total = score(cards.cards, cards.starter, crib=cards.crib)
    if game.phase == "claim":
        return total
    return max(0, total - events_of(Claimed, game.events)[-1].points)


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


def deals_of(game: Game) -> list[list[Event]]:
    """The events of each deal, beginning with its `Dealt`."""
    deals: list[list[Event]] = []
    for event in game.events:
        if isinstance(event, Dealt):
            deals.append([])
        if deals:
            deals[-1].append(event)
    return deals
