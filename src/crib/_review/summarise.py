"""Boils a finished game and the costs of its choices down to a summary."""

from contextlib import suppress

from crib._errors import CribError
from crib._game.deal import Turn
from crib._game.game import Game, deal_records
from crib._game.log import events_of
from crib._oracle.query import judging_threads
from crib._records.record import ME, Record
from crib._records.summary import Summary
from crib._review.choices import Choice, drill_of, is_real_choice
from crib._threads import on_threads
from crib.events import Scored, Turned, Won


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
    if any(record.start) or record.is_dealer_chosen:
        summary["start"] = list(record.start)
    with suppress(CribError):  # a game is still saved if hard's tables cannot be read
        throws, lays = _judged(record, "discard"), _judged(record, "play")
        summary["throw_costs"] = [choice.cost for choice in throws]
        summary["lay_costs"] = [choice.cost for choice in lays]
        summary["drills"] = {
            f"{choice.kind} {number}": drill_of(choice.view)
            for number, choice in (*enumerate(throws), *enumerate(lays))
            if choice.is_clearly_wrong
        }
    return summary


def own_choices(game: Game, phase: str) -> list[Turn]:
    """The person's real choices of that phase."""
    places = slice(2) if phase == "discard" else slice(2, None)
    turns = [turn for deal in deal_records(game) for turn in deal.turns[places]]
    return [turn for turn in turns if turn.seat == ME and is_real_choice(turn.view)]


def _judged(record: Record, phase: str) -> list[Choice]:
    """As a review judges them. The player is waiting, so the rest of one is left undone."""
    turns, threads = own_choices(record.game, phase), judging_threads()
    return [*on_threads(lambda turn: Choice.of(turn.view, turn.cards), turns, threads)]
