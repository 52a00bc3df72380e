"""Deals the cards that a seat cannot see, evenly among the ways that fit its view."""

from typing import Any

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._errors import CribError, IllegalMoveError
from crib._game.deal import Deal
from crib._game.position import replayed
from crib._game.view import View

# The rarest goes fit 1 deal in 240, so a true view fails this often less than once in 10**18.
_TRIES = 10_000


def determinise(view: View, key: int) -> tuple[dict[str, Any], list[tuple[Card, ...]]]:
    """The options of a `Game`, and the moves that bring its seat 0 to this checked view."""
    if len(view.played) == 8 or view.target in view.scores:
        raise CribError("a game can be made only from a view of the throw or the play")
    mine, dealer = view.kept + view.threw or view.hand, int(not view.dealer)
    if len(mine) != 6 or (view.legal and not view.starter):
        raise CribError("a game can be made only from a view that gives the throw and the starter")
    theirs = [card for card in view.played if card not in mine]
    unseen = [card for card in PACK if card not in (*mine, *theirs, view.starter)]
    has_thrown = view.starter is not None or view.opponent_cards == 4
    standing = {"scores": view.scores, "target": view.target}
    for attempt in range(_TRIES):
        dealt = [*theirs, *_draw(unseen, 7 - len(theirs), _core.random_number(key, attempt))]
        cut = view.starter or dealt[6]
        throws = [(0, view.threw)] * bool(view.threw) + [(1, tuple(dealt[4:6]))] * has_thrown
        throws.sort(key=lambda throw: throw[0] == dealer)
        state = _core.State(PACK, 121, 0, 0, dealer)
        state.deal(mask_of(mine), mask_of(dealt[:6]), cut)
        states = replayed(state, throws, view.played)
        if states and states[-1].view(0) | standing == vars(view):
            break
    else:
        raise IllegalMoveError("no deal fits the view: its cards could not have been played so")
    opening = view.scores[0] - states[-1].scores[0], view.scores[1] - states[-1].scores[1]
    if min(opening) < 0:
        raise IllegalMoveError("the view's scores are less than what this deal has pegged")
    deal = Deal(mine, dealt[:6], cut)
    options = {"deals": [deal], "dealer": dealer, "target": view.target, "scores": opening}
    return options, [*(cards for _, cards in throws), *zip(view.played)]


def _draw(cards: list[Card], size: int, word: int) -> list[Card]:
    left, drawn = list(cards), []
    for _ in range(size):  # seven cards use 39 of the word's 64 bits
        word, place = divmod(word, len(left))
        drawn.append(left.pop(place))
    return drawn
