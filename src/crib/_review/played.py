"""The deals of a game, each ready to be played again on its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from crib import _core
from crib._cards import PACK, Card
from crib._game.deal import Deal
from crib._game.game import Game, make_move, opening_scores
from crib._game.history import Move, deals_of, events_of, moves_in
from crib._oracle.odds import odds
from crib._records.record import ME, THEM, Record, Unseen
from crib.events import Dealt, Event, Laid, Scored, Shown, Threw, Turned

# Ways to fill in the cards that nobody saw, where a figure has to average over them.
_GUESSES = 16


@dataclass(frozen=True)
class PlayedDeal:
    """Pairs are by seat, `scores` are those before the deal, and `later` follows the throws.

    A deal that is not `played_out` stops short, or has its play left out. `after` are the
    scores as far as they are known.
    """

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
    played_out: bool
    after: tuple[int, int]
    events: list[Event]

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
    """A last deal in which seat 0 has not yet thrown is left out."""
    numbers = count(1)
    for game in record.games:
        scores, deals = opening_scores(game), deals_of(game.events)
        for events in deals:
            number, (dealt,) = next(numbers), events_of(Dealt, events)
            unseen = record.unseen.get(number, Unseen())
            threw = {event.seat: event.cards for event in events_of(Threw, events)}
            if ME not in threw:
                return
            if THEM not in threw:
                threw[THEM] = dealt.hands[THEM][:2]
                unseen = replace(unseen, cards=frozenset(dealt.hands[THEM]), starter=True)
            played_out = (events is not deals[-1] or game.turn is None) and not unseen.ending
            known = (
                events[: events.index(events_of(Shown, events)[-1])] if unseen.ending else events
            )
            pegged = [scores, *(scored.scores for scored in events_of(Scored, known))]
            yield PlayedDeal(
                number=number,
                dealer=dealt.dealer,
                scores=scores,
                target=game.target,
                counting=game.counting,
                strict=game.strict,
                kept=tuple(tuple(sorted({*dealt.hands[s]} - {*threw[s]})) for s in (ME, THEM)),
                threw=(threw[ME], threw[THEM]),
                starter=starter_of(game, events),
                laid=tuple(event.card for event in events_of(Laid, events)),
                later=tuple(moves_in(events))[2:],
                unseen=unseen,
                played_out=played_out,
                after=unseen.scores or pegged[-1],
                events=known,
            )
            scores = pegged[-1]


def starter_of(game: Game, deal: list[Event]) -> Card:
    """The one that was turned, or that is about to be."""
    return next((turned.starter for turned in events_of(Turned, deal)), game._state.starter)


def chance_between_deals(game: Game | _core.State, target: int) -> float:
    """Seat 0's chance of winning, once a deal is counted or the game is over."""
    return chance_at(game.scores, game.dealer, target)


def chance_at(scores: tuple[int, int], dealer: int, target: int) -> float:
    if target in scores:
        return float(scores[ME] == target)
    return odds(scores, dealer=dealer == ME, target=target)
