"""Follows the core's games in a `Game`, for those who want events, records or errors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from crib import _core
from crib._cards import PACK, Card
from crib._game.deal import Deal
from crib._game.game import Game, give_deal, make_move
from crib._game.history import seen_by
from crib._match.entrants import Seat
from crib._match.terms import Terms

if TYPE_CHECKING:
    from crib._match.errors import Ledger


class Watcher:
    """The core swaps the players' seats. Here the first keeps seat 0, and the cards are swapped."""

    def __init__(
        self,
        seats: Sequence[Seat],
        terms: Terms,
        finished: Callable[[int, Game], object],
        ledgers: Sequence[Ledger] = (),
    ) -> None:
        self._observers = [(side, seat) for side, seat in enumerate(seats) if seat.observes]
        self._terms, self._finished, self._ledgers = terms, finished, ledgers

    def __call__(self, index: int, cards: tuple[Card, ...]) -> None:
        """`index` counts the games from 0, and a game starts with no cards."""
        pair, swapped = divmod(index, 2)
        if not cards:
            seed, target, scores = self._terms
            scores = (scores[swapped], scores[1 - swapped])
            self._game = Game(deals=(), dealer=swapped, target=target, scores=scores)
            self._key, self._deals = _core.random_number(seed, pair), count()
            self._told = [0, 0]  # how many events each seat has had
        game = self._game
        if cards and self._ledgers:
            self._ledgers[game.turn or 0].judge(game, cards, index + 1)
        if cards:
            make_move(game, cards)
        if game.phase == "deal":
            *hands, starter = _core.seeded_deal(PACK, self._key, next(self._deals))
            dealt = {"hands": (hands[swapped], hands[1 - swapped]), "starter": starter}
            give_deal(game, Deal._adopt(dealt))  # the core's cards need no checking
        for side, seat in self._observers:
            for event in game.events[self._told[side] :]:
                seat.observe(seen_by(side, event, game.counting), index + 1)
                self._told[side] += 1
        if game.winner is not None:
            self._finished(index + 1, game)
            for ledger in self._ledgers if swapped else ():
                ledger.close_pair()
