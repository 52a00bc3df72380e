"""Deals the cards that a seat cannot see, evenly among the ways that fit its view."""

from __future__ import annotations

from typing import Any

from crib import _core
from crib._cards import PACK, Card, mask_of, read_exact
from crib._checks import as_integer, check_flag, check_scores, check_target
from crib._errors import CribError, IllegalMoveError
from crib._game.deal import Deal
from crib._game.view import View, field_of

# The rarest goes fit 1 deal in 240, so a true view fails this often less than once in 10**18.
_TRIES = 10_000


def determinise(view: View, key: int) -> tuple[dict[str, Any], list[tuple[Card, ...]]]:
    """The options of a `Game`, and the moves that bring its seat 0 to this view."""
    hand, kept, threw, played = (
        read_exact(field_of(view, name), name) for name in ("hand", "kept", "threw", "played")
    )
    turned = field_of(view, "starter")
    starter = () if turned is None else read_exact(turned, "the starter", 1)
    dealer = 0 if check_flag("dealer", field_of(view, "dealer")) else 1
    if len(played) >= 8 or not (hand or played):
        raise CribError("a game can be made only from a view of the throw or the play")
    target = check_target(field_of(view, "target"))
    scores = check_scores(field_of(view, "scores"), target)
    mine = read_exact((*kept, *threw) if threw else hand, "the seat's own cards", 6)
    theirs = [card for card in played if card not in kept]
    seen = read_exact((*mine, *theirs, *starter), "the view")
    unseen = [card for card in PACK if card not in seen]
    wanted = {
        "hand": tuple(sorted(hand)),
        "legal": tuple(sorted(read_exact(field_of(view, "legal"), "legal"))),
        "starter": starter[0] if starter else None,
        "count": as_integer(field_of(view, "count")),
        "opponent_cards": as_integer(field_of(view, "opponent_cards")),
    }
    has_thrown = bool(starter) or wanted["opponent_cards"] == 4
    for attempt in range(_TRIES if played else 1):
        dealt = [*theirs, *_draw(unseen, 7 - len(theirs), _core.random_number(key, attempt))]
        cut = starter[0] if starter else dealt[6]
        throws = [(0, threw)] * bool(threw) + [(1, tuple(dealt[4:6]))] * has_thrown
        throws.sort(key=lambda throw: throw[0] == dealer)
        state = _core.State(PACK, 121, 0, 0, dealer)
        state.deal(mask_of(mine), mask_of(dealt[:6]), cut)
        after = _replayed(state, throws, played)
        if after and wanted.items() <= after.view(0).items():
            break
    else:
        raise IllegalMoveError("no deal fits the view: its cards could not have been played so")
    opening = scores[0] - after.scores[0], scores[1] - after.scores[1]
    if min(opening) < 0:
        raise IllegalMoveError("the view's scores are less than what this deal has pegged")
    deal = Deal(mine, dealt[:6], cut)
    options = {"deals": [deal], "dealer": dealer, "target": target, "scores": opening}
    return options, [*(cards for _, cards in throws), *((card,) for card in played)]


def _draw(cards: list[Card], size: int, word: int) -> list[Card]:
    left, drawn = list(cards), []
    for _ in range(size):  # seven cards use 39 of the word's 64 bits
        word, place = divmod(word, len(left))
        drawn.append(left.pop(place))
    return drawn


def _replayed(
    dealt: _core.State, throws: list[tuple[int, tuple[Card, ...]]], played: tuple[Card, ...]
) -> _core.State | None:
    """None if a move is illegal."""
    state: _core.State | None = dealt
    for seat, cards in throws:
        state = state and state.after_throw(seat, cards)
    for card in played:
        state = state and state.after_lay(card)
    return state
