"""What the store keeps of a finished game, so that statistics need not replay it."""

from __future__ import annotations

from typing import TypedDict

from crib._records import ME, Record, events_of
from crib.events import Scored, Turned, Won


class Summary(TypedDict):
    """Each list of points is the person's, with an entry for each time that they were counted."""

    level: str
    daily: str | None
    helped: bool
    target: int
    scores: list[int]
    skunk: int
    hands: list[int]
    cribs: list[int]
    pegging: list[int]


def summarise(record: Record) -> Summary:
    events = record.game.events
    points: dict[str, list[int]] = {"hand": [], "crib": [], "play": []}
    for event in events:
        if isinstance(event, Turned):
            points["play"].append(0)
        elif isinstance(event, Scored) and event.seat == ME:
            if event.source == "play":
                points["play"][-1] += event.points
            elif event.source in points:
                points[event.source].append(event.points)
    (won,) = events_of(Won, events)
    return Summary(
        level=record.opponent,
        daily=record.daily.isoformat() if record.daily else None,
        helped=record.helped,
        target=record.game.target,
        scores=list(won.scores),
        skunk=won.skunk,
        hands=points["hand"],
        cribs=points["crib"],
        pegging=points["play"],
    )
