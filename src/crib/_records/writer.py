"""Writes a record as text."""

from __future__ import annotations

from collections.abc import Iterator

from crib._cards import text_of
from crib._game.history import deals_of, events_of
from crib._records.record import FORMAT, SEATS, Record, Unseen
from crib.events import Claimed, Dealt, Event, Laid, Muggins, Scored, Threw, Turned


def write_record(record: Record) -> str:
    game = record.game
    heading = {
        "player": record.player,
        "opponent": record.opponent,
        "version": record.version,
        "daily": record.daily,
        "seed": None if record.daily else game.seed,
        "to": game.target,
        "count": game.counting,
        "helped": "yes" if record.helped else "no",
    }
    lines = [f"crib record {FORMAT}"]
    lines += [f"{key}: {value}" for key, value in heading.items() if value is not None]
    for number, deal in enumerate(deals_of(game.events), 1):
        lines += ["", *_deal_lines(deal, record.unseen.get(number, Unseen()))]
    return "\n".join([*lines, "", "end", ""])


def _deal_lines(events: list[Event], unseen: Unseen) -> Iterator[str]:
    (dealt,) = events_of(Dealt, events)
    yield f"deal {dealt.number}"
    yield f"dealer: {SEATS[dealt.dealer]}"
    throws = {event.seat: event.cards for event in events_of(Threw, events)}
    for seat, hand in enumerate(dealt.hands):
        thrown = {*throws.get(seat, ())} - unseen.cards
        kept = text_of(sorted({*hand} - thrown - unseen.cards)) or "?"
        threw = f" threw {text_of(sorted(thrown))}" if thrown else ""
        yield f"{SEATS[seat]}: {kept}{threw}"
    for turned in events_of(Turned, events):
        yield f"starter: {turned.starter}"
    if laid := events_of(Laid, events):
        yield f"play: {text_of(event.card for event in laid)}"
    if unseen.crib is not None:
        yield f"crib: {unseen.crib}"
    if claims := events_of(Claimed, events):
        yield f"claims: {' '.join(str(event.points) for event in claims)}"
    if calls := events_of(Muggins, events):
        yield f"muggins: {' '.join(str(event.points) for event in calls)}"
    if scored := events_of(Scored, events):
        yield "score: {}-{}".format(*scored[-1].scores)
