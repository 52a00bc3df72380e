"""Writes a record as text."""

from __future__ import annotations

from crib._cards import Card, text_of
from crib._game.game import Game, opening_scores
from crib._game.history import deals_of, events_of
from crib._records.lines import DEAL_KEYS, HEADING_KEYS
from crib._records.record import SEATS, Record, Unseen
from crib.events import Claimed, Cut, Dealt, Event, Laid, Muggins, Scored, Threw, Turned


def write_record(record: Record) -> str:
    """In the oldest version of the format that holds the game, so that old releases open it."""
    game = record.game
    given, played = game._deals, deals_of(game.events)
    heading = _heading(record)
    deals = [
        _deal(events, record.unseen.get(n + 1, Unseen()), _starter_to_come(game))
        for n, events in enumerate(played)
    ]
    to_come = given[len(played) :] if game.winner is None else ()
    deals += [
        {"me": text_of(deal.hands[0]), "them": text_of(deal.hands[1]), "starter": deal.starter}
        for deal in to_come
    ]
    version = max(
        2 if to_come else 1,
        *(HEADING_KEYS[key] for key in heading),
        *(DEAL_KEYS[key] for deal in deals for key in deal),
    )
    lines = [f"crib record {version}", *_lines(heading)]
    for number, deal in enumerate(deals, 1):
        lines += ["", f"deal {number}", *_lines(deal)]
    return "\n".join([*lines, "", "end", ""])


def _starter_to_come(game: Game) -> Card | None:
    return game._state.starter if game.seed is None and game.phase == "discard" else None


def _lines(fields: dict[str, object]) -> list[str]:
    return [f"{key}: {value}" for key, value in fields.items()]


def _heading(record: Record) -> dict[str, object]:
    game, start = record.game, opening_scores(record.game)
    dealt = events_of(Dealt, game.events)
    # The cut tells who deals first, and without a seed so does the first deal.
    is_dealer_told = dealt if game.seed is None else events_of(Cut, game.events)
    fields = {
        "player": record.player,
        "opponent": record.opponent,
        "version": record.version,
        "daily": record.daily,
        "seed": None if record.daily else game.seed,
        "dealer": None if is_dealer_told else SEATS[dealt[0].dealer if dealt else game.dealer],
        "start": "{}-{}".format(*start) if any(start) else None,
        "to": game.target,
        "count": game.counting,
        "strict": "yes" if game.strict else None,
        "helped": "yes" if record.helped else "no",
    }
    return {key: value for key, value in fields.items() if value is not None}


def _deal(events: list[Event], unseen: Unseen, starter: Card | None) -> dict[str, object]:
    """`starter` is written until one is turned."""
    (dealt,) = events_of(Dealt, events)
    fields: dict[str, object] = {"dealer": SEATS[dealt.dealer]}
    throws = {event.seat: event.cards for event in events_of(Threw, events)}
    for seat, hand in enumerate(dealt.hands):
        thrown = {*throws.get(seat, ())} - unseen.cards
        kept = text_of(sorted({*hand} - thrown - unseen.cards)) or "?"
        fields[SEATS[seat]] = f"{kept} threw {text_of(sorted(thrown))}" if thrown else kept
    if next(iter(throws), None) == dealt.dealer:
        fields["first"] = SEATS[dealt.dealer]
    turned, scored = events_of(Turned, events), events_of(Scored, events)
    fields |= {
        "starter": turned[0].starter if turned else starter,
        "play": text_of(event.card for event in events_of(Laid, events)),
        "crib": unseen.crib,
        "claims": " ".join(str(event.points) for event in events_of(Claimed, events)),
        "muggins": " ".join(str(event.points) for event in events_of(Muggins, events)),
        "score": "{}-{}".format(*scored[-1].scores) if scored else None,
    }
    return {key: value for key, value in fields.items() if value not in (None, "")}
