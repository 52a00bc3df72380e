"""Checks the counts and calls of a written play against the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crib._cards import GO, PACK, RANKS, Card
from crib._errors import IllegalMoveError
from crib._game.deal import Deal
from crib._game.game import Game
from crib._game.history import events_of
from crib._notation.play import Said
from crib.events import Event, Laid, Scored

if TYPE_CHECKING:
    from crib._cards import Typed

_LAST = ("go", "last card")


def check_said(said: Said, events: Sequence[Event]) -> None:
    """The events are those of laying the card. The point for a go may be said or left out."""
    (laid,) = events_of(Laid, events)
    card = f"the {RANKS[laid.card.rank]}"
    calls = [
        call
        for scored in events_of(Scored, events)
        if scored.source == "play"
        for call in scored.calls
    ]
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


def check_play(
    play: Sequence[Typed | Said], kept: Sequence[Card], laid: Sequence[Card], dealer: bool
) -> None:
    """Checks all that was said in a legal play, by replaying it against stand-ins."""
    game = game_of_stand_ins(kept, [card for card in laid if card not in kept], int(not dealer))
    cards = iter(laid)
    events: Sequence[Event] = ()
    for item in play:
        if isinstance(item, Said):
            check_said(item, events)
        elif item is not GO:
            events = game.play(next(cards))


def game_of_stand_ins(kept: Sequence[Card], theirs: Sequence[Card], dealer: int) -> Game:
    """A game at the first lay, in which seat 0 has kept these and seat 1 holds at least those."""
    # The highest cards contradict the fewest goes.
    free = [card for card in reversed(PACK) if card not in (*kept, *theirs)]
    hands = [*kept, *free[-2:]], [*[*theirs, *free][:4], *free[-4:-2]]
    game = Game(deals=[Deal(*hands, free[-5])], dealer=dealer)
    for seat, hand in enumerate(hands):
        game.move(hand[4:], seat=seat)
    return game
