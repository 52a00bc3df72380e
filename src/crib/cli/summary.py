"""What the store keeps of a finished game, so that statistics need not replay it."""

# Postponed annotations would hide NotRequired from `Summary.__required_keys__`.
from contextlib import suppress
from typing import NotRequired, TypedDict

from crib import CribError
from crib._records import ME, Record
from crib._replay import events_of
from crib._review import review_record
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
    # The chance of winning lost by each of the person's real choices.
    throw_costs: NotRequired[list[float]]
    lay_costs: NotRequired[list[float]]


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
    summary = Summary(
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
    with suppress(CribError):  # a game is still saved if hard's tables cannot be read
        deals = review_record(record).deals
        own = [one for deal in deals for one in deal.decisions if one.seat == ME]
        summary["throw_costs"] = [one.cost for one in own if one.kind == "discard"]
        summary["lay_costs"] = [one.cost for one in own if one.kind == "play"]
    return summary
