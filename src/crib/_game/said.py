"""Checks the counts and calls of a written play against the game."""

from collections.abc import Sequence

from crib._cards import RANKS
from crib._errors import IllegalMoveError
from crib._notation.play import Said
from crib.events import Event, Laid, Scored

_LAST = ("go", "last card")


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
