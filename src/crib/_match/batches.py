"""Plays one batch of a match's pairs in the core, wherever it is sent."""

from collections.abc import Sequence
from contextlib import closing
from itertools import combinations, count
from typing import Any

from crib import _core
from crib._cards import PACK, Card
from crib._game.deal import Deal
from crib._game.game import Game, give_deal, make_move
from crib._game.log import seen_by
from crib._match.entrants import Entrant, Seat
from crib._match.program import Programs
from crib._match.record_folder import record_text
from crib._match.results import Ledger, Played, Terms


def play_batch(
    entrants: Sequence[Entrant], terms: Terms, pairs: range, programs: Programs | None = None
) -> list[Played]:
    """Every two entrants play it. Without `programs`, their processes last for this batch alone."""
    if programs is None:
        with closing(Programs()) as programs:
            return play_batch(entrants, terms, pairs, programs)
    return [
        Table(two, terms, programs).play(pairs, by_pair=len(entrants) > 2)
        for two in combinations(entrants, 2)
    ]


class Table:
    """Two players' games. It follows the core's in a `Game`, if events, records or errors need it.

    The core swaps the players' seats. Here the first keeps seat 0, and the cards are swapped.
    """

    def __init__(self, two: Sequence[Entrant], terms: Terms, programs: Programs) -> None:
        self._seats = [Seat(one, side, terms.seed, programs) for side, one in enumerate(two)]
        self._terms, self._names = terms, [one.name for one in two]
        self._observers = [seat for seat in self._seats if seat.observe]
        self._records: dict[int, str] = {}
        self._ledgers = [Ledger(), Ledger()] if terms.effort else []

    def play(self, pairs: range, by_pair: bool) -> Played:
        watch = self._announce if any(seat.new_game for seat in self._seats) else None
        if self._terms.is_recorded or self._ledgers or self._observers:
            watch = self._follow
        counts, won = self._in_core(pairs, watch=watch, by_pair=by_pair)
        clocks = [part for seat in self._seats for part in (seat.seconds, seat.moves)]
        return Played(counts, won, self._records, clocks, self._ledgers)

    def replay(self, number: int) -> Game:
        pair, swapped = divmod(number - 1, 2)
        self._in_core(range(pair, pair + 1), watch=self._follow, only=swapped)
        return self._game

    def _in_core(self, pairs: range, **options: Any) -> tuple[list[int], bytearray]:
        first, second = (seat.for_core() for seat in self._seats)
        seed, target, scores, *_ = self._terms
        return _core.play_pairs(
            PACK, first, second, seed, pairs.start, len(pairs), target, *scores, **options
        )

    def _announce(self, index: int, cards: tuple[Card, ...]) -> None:
        """`index` counts the games from 0, and a game starts with no cards."""
        if not cards:
            for seat in self._seats:
                seat.begin(index + 1)

    def _follow(self, index: int, cards: tuple[Card, ...]) -> None:
        pair, swapped = divmod(index, 2)
        seed, target, scores, is_recorded, effort = self._terms
        if not cards:
            self._announce(index, cards)
            scores = (scores[swapped], scores[1 - swapped])
            self._game = Game(deals=(), dealer=swapped, target=target, scores=scores)
            self._key, self._deals, self._told = _core.random_number(seed, pair), count(), 0
        game = self._game
        if cards and effort:
            self._ledgers[game.turn or 0].judge(game, cards, index + 1, effort)
        if cards:
            make_move(game, cards)
        if game.phase == "deal":
            *hands, starter = _core.seeded_deal(PACK, self._key, next(self._deals))
            give_deal(game, Deal(hands[swapped], hands[1 - swapped], starter))
        for event in game.events[self._told :] if self._observers else ():
            self._told += 1
            for seat in self._observers:
                seat.tell(seen_by(seat.side, event, game.counting), index + 1)
        if game.winner is not None:
            if is_recorded:
                self._records[index + 1] = record_text(game, self._names)
            for ledger in self._ledgers if swapped else ():
                ledger.close_pair()
