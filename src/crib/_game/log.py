"""Turns a game's log into events, when somebody first reads them, and reads those back.

The log is a list of tuples, whose states never change again:

    ("deal", state after, number)
    ("discard", state before, seat, state after)
    ("play", state before, card)
    ("claim", Claim)
    ("show", state before)    the whole show, counted automatically
    ("win", state after)
    ("events", events)        those that were built at once
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from crib import _core
from crib._cards import RANKS, Card
from crib._errors import IllegalMoveError
from crib._notation.play import Said
from crib._scoring import Call, calls_of, count
from crib.events import Claimed, Dealt, Event, Go, Laid, Muggins, Scored, Shown, Threw, Turned, Won

Log: TypeAlias = list[tuple[Any, ...]]
# Cards thrown or laid, or points claimed or called.
Move: TypeAlias = tuple[Card, ...] | int
_Event = TypeVar("_Event", bound=Event)
_LAST = ("go", "last card")


def told(log: Log) -> tuple[Event, ...]:
    events: list[Event] = []
    for entry in log:
        match entry:
            case "play", before, card:
                events += _tell_lay(before, card)
            case "discard", _, seat, after:
                events += _tell_throw(after, seat)
            case "deal", after, number:
                hands = after.hand(0), after.hand(1)
                events.append(Dealt(number=number, dealer=after.dealer, hands=hands))
            case "show", before:
                events += _tell_show(before.copy())
            case "win", after:
                skunk = _core.skunks(abs(after.scores[0] - after.scores[1]))
                events.append(Won(seat=after.winner, scores=after.scores, skunk=skunk))
            case "events", built:
                events += built
    return tuple(events)


def _tell_throw(after: _core.State, seat: int) -> Iterator[Event]:
    view = after.view(seat)
    yield Threw(seat=seat, cards=view["threw"])
    if starter := view["starter"]:
        yield Turned(starter=starter)
        if heels := _core.heels(starter):
            call = Call(kind="heels", points=heels, cards=(starter,))
            yield scored(after, after.dealer, "heels", heels, (call,))


def _tell_lay(before: _core.State, card: Card) -> Iterator[Event]:
    seat, state = before.turn, before.copy()
    view = before.view(seat)
    pile = (*view["pile"], card)
    items, other_says_go, go = state.lay(card)
    yield Laid(seat=seat, card=card, pile=pile, count=view["count"] + card.value)
    if calls := calls_of(items, pile[::-1]):
        # `state` has pegged the go as well, but the card's own points come first.
        points, pegged = sum(call.points for call in calls), before.copy()
        pegged.peg(seat, points)
        yield scored(pegged, seat, "play", points, calls)
        if pegged.winner is not None:
            return
    if other_says_go:
        yield Go(seat=1 - seat)
    if go:
        kind = "go" if state.hand(0) or state.hand(1) else "last card"
        yield scored(state, seat, "play", go, (Call(kind=kind, points=go, cards=(card,)),))


def _tell_show(state: _core.State) -> Iterator[Event]:
    while state.phase == "show":
        yield shown(state)
        yield peg_show(state)
        state.finish_showing()


def shown(state: _core.State) -> Shown:
    seat, cards, is_crib = state.showing()
    return Shown(seat=seat, cards=cards, starter=state.starter, crib=is_crib)


def peg_show(state: _core.State, claimed: int | None = None) -> Scored:
    """Pegs the cards on show, or the claim if that is less."""
    seat, cards, is_crib = state.showing()
    counted = count(cards, state.starter, crib=is_crib)
    points = counted.total if claimed is None else min(claimed, counted.total)
    state.peg(seat, points)
    return scored(state, seat, "crib" if is_crib else "hand", points, counted.calls)


def scored(
    after: _core.State, seat: int, source: str, points: int, calls: tuple[Call, ...] = ()
) -> Scored:
    return Scored(seat=seat, source=source, points=points, calls=calls, scores=after.scores)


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


def check_said(said: Said, events: Sequence[Event]) -> None:
    """The events are those of laying the card. The point for a go may be said or left out."""
    (laid,) = (event for event in events if isinstance(event, Laid))
    card = f"the {RANKS[laid.card.rank]}"
    pegged = [event for event in events if isinstance(event, Scored) and event.source == "play"]
    calls = [call for scored in pegged for call in scored.calls]
    if said.count not in (None, laid.count):
        raise IllegalMoveError(f"{card} makes the count {laid.count}, not {said.count}")
    made = {name for call in calls for name in (call.kind, f"{call.kind} of {call.points}")}
    made |= {"last"} if made & {*_LAST, "thirty-one"} else set()
    made |= {"pair royal"} if made & {"pair of 6", "pair of 12"} else set()
    for kind in said.named:
        if kind not in made:
            wanted = "last card" if kind == "last" else kind
            raise IllegalMoveError(f"{card} at {laid.count} makes no {wanted}")
    total = sum(call.points for call in calls)
    own = sum(call.points for call in calls if call.kind not in _LAST)
    numbers = [*said.points, *(number for number in said.either if number != laid.count)]
    # As in `15-2 and a run`, where a number may be that of one call.
    items = [call.points for call in calls if said.named or len(numbers) > 1]
    for number in numbers:
        if number not in (total, own, *items):
            raise IllegalMoveError(f"{card} at {laid.count} scores {total}, not {number}")
