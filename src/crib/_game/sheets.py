"""A game deal by deal, read from its log. That is far quicker than building its events."""

from __future__ import annotations

from typing import NamedTuple

from crib._cards import Card
from crib._game.game import Game
from crib._game.telling import tell_deal, tell_lay, tell_these, tell_throw
from crib.events import Claimed, Muggins


class Sheet(NamedTuple):
    """One deal as far as it has gone. Pairs are by seat, and `threw` is in the order thrown."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    starter: Card  # turned or not
    before: tuple[int, int]
    after: tuple[int, int]
    is_over: bool
    threw: dict[int, tuple[Card, ...]]
    laid: list[Card]
    counts: list[Claimed | Muggins]


def sheets_of(game: Game) -> list[Sheet]:
    sheets: list[Sheet] = []
    for tell, *given in game._log:
        if tell is tell_lay:
            sheets[-1].laid.append(given[1])
        elif tell is tell_throw:
            state, seat = given
            sheets[-1].threw[seat] = state.view(seat)["threw"]
        elif tell is tell_deal:
            state = given[0]
            if sheets:
                sheets[-1] = sheets[-1]._replace(after=state.scores, is_over=True)
            dealt = state.dealer, (state.hand(0), state.hand(1)), state.starter
            sheets.append(Sheet(*dealt, state.scores, game.scores, game.turn is None, {}, [], []))
        elif tell is tell_these and sheets:
            sheets[-1].counts.extend(one for one in given if isinstance(one, Claimed | Muggins))
    return sheets
