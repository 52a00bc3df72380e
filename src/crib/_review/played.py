"""The deals of a finished game, each ready to be played again on its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crib import _core
from crib._cards import PACK, Card
from crib._game.deal import Deal
from crib._game.game import Game, make_move, opening_scores
from crib._game.history import Move, deals_of, events_of, moves_in
from crib._oracle.odds import odds
from crib._records.record import ME, THEM, Record, Unseen
from crib.events import Dealt, Laid, Scored, Threw, Turned

# Ways to fill in the cards that nobody saw, where a figure has to average over them.
_GUESSES = 16


@dataclass(frozen=True)
class PlayedDeal:
    """Pairs are by seat, `scores` are those before the deal, and `later` follows the throws."""

    number: int
    dealer: int
    scores: tuple[int, int]
    target: int
    counting: str
    strict: bool
    kept: tuple[tuple[Card, ...], ...]
    threw: tuple[tuple[Card, ...], ...]
    starter: Card
    laid: tuple[Card, ...]
    later: tuple[Move, ...]
    unseen: Unseen

    @property
    def hands(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        return self.kept[ME] + self.threw[ME], self.kept[THEM] + self.threw[THEM]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.threw[1 - self.dealer], self.threw[self.dealer], *self.later

    def game(self, moves: int = 0) -> Game:
        """A game of this deal alone, after that many of its moves."""
        game = Game(
            deals=[Deal(*self.hands, self.starter)],
            dealer=self.dealer,
            target=self.target,
            scores=self.scores,
            counting=self.counting,
            strict=self.strict,
        )
        for move in self.moves[:moves]:
            make_move(game, move)
        return game

    def guesses(self) -> list[PlayedDeal]:
        """The deal with its stand-ins drawn afresh, several times. Without any, just itself."""
        if not self.unseen.cards:
            return [self]
        seen = {*self.hands[ME], *self.hands[THEM], self.starter} - self.unseen.cards
        free = [card for card in PACK if card not in seen]
        return [self._guess(free, seed) for seed in range(_GUESSES)]

    def _guess(self, free: list[Card], seed: int) -> PlayedDeal:
        pack = iter(shuffled(free, seed))
        theirs = tuple(next(pack) if c in self.unseen.cards else c for c in self.hands[THEM])
        return replace(self, kept=(self.kept[ME], theirs[:4]), threw=(self.threw[ME], theirs[4:]))


def shuffled(cards: list[Card], seed: int) -> list[Card]:
    return sorted(cards, key=lambda card: _core.random_number(seed, card))


def played_deals(record: Record) -> Iterator[PlayedDeal]:
    game, scores = record.game, opening_scores(record.game)
    for events in deals_of(game.events):
        (dealt,), (turned,) = events_of(Dealt, events), events_of(Turned, events)
        threw = {event.seat: event.cards for event in events_of(Threw, events)}
        yield PlayedDeal(
            number=dealt.number,
            dealer=dealt.dealer,
            scores=scores,
            target=game.target,
            counting=game.counting,
            strict=game.strict,
            kept=tuple(tuple(sorted({*dealt.hands[seat]} - {*threw[seat]})) for seat in (ME, THEM)),
            threw=(threw[ME], threw[THEM]),
            starter=turned.starter,
            laid=tuple(event.card for event in events_of(Laid, events)),
            later=tuple(moves_in(events))[2:],
            unseen=record.unseen.get(dealt.number, Unseen()),
        )
        scores = events_of(Scored, events)[-1].scores


def chance_between_deals(game: Game | _core.State, target: int) -> float:
    """Seat 0's chance of winning, once a deal is counted or the game is over."""
    if game.winner is not None:
        return float(game.winner == ME)
    return odds(game.scores, dealer=game.dealer == ME, target=target)
