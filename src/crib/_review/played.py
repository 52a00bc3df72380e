"""The deals of a game, each ready to be played again on its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crib import _core
from crib._cards import PACK, Card
from crib._errors import CribError
from crib._game.deal import Deal
from crib._game.game import Game, make_move
from crib._game.history import Move
from crib._game.sheets import sheets_of
from crib._oracle.odds import odds
from crib._records.record import ME, THEM, Record, Unseen
from crib._scoring import score

# Ways to fill in the cards that nobody saw, where a figure has to average over them.
_DETERMINISATIONS = 16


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

    def determinisations(self) -> list[PlayedDeal]:
        """The deal with its stand-ins drawn afresh, several times. Without any, just itself."""
        if not self.unseen.cards:
            return [self]
        seen = {*self.hands[ME], *self.hands[THEM], self.starter} - self.unseen.cards
        free = [card for card in PACK if card not in seen]
        return [self._redrawn(free, seed) for seed in range(_DETERMINISATIONS)]

    def _redrawn(self, free: list[Card], seed: int) -> PlayedDeal:
        pack = iter(shuffled(free, seed))
        theirs = tuple(next(pack) if c in self.unseen.cards else c for c in self.hands[THEM])
        return replace(self, kept=(self.kept[ME], theirs[:4]), threw=(self.threw[ME], theirs[4:]))


def shuffled(cards: list[Card], seed: int) -> list[Card]:
    return sorted(cards, key=lambda card: _core.random_number(seed, card))


def played_deals(record: Record, seat: int = ME) -> Iterator[PlayedDeal]:
    """With that seat as seat 0. A last deal in which it has not yet thrown is left out."""
    if seat != ME and any(unseen.cards for unseen in record.unseen.values()):
        raise CribError("seat 1 cannot be reviewed: the record does not give all its cards")
    played = [(game, sheet) for game in record.games for sheet in sheets_of(game)]
    for number, (game, sheet) in enumerate(played, 1):
        unseen, threw, after = record.unseen.get(number, Unseen()), sheet.threw, [*sheet.after]
        if seat not in threw:
            return
        if (other := 1 - seat) not in threw:
            threw[other] = sheet.hands[other][:2]
            unseen = replace(unseen, cards=frozenset(sheet.hands[other]), starter=True)
        if unseen.ending:  # the crib was counted with stand-ins
            after[sheet.dealer] -= score(threw[ME] + threw[THEM], sheet.starter, crib=True)
        ends = unseen.scores or after
        yield PlayedDeal(
            number=number,
            dealer=sheet.dealer ^ seat,
            scores=(sheet.before[seat], sheet.before[other]),
            target=game.target,
            counting=game.counting,
            strict=game.strict,
            kept=tuple(tuple(sorted({*sheet.hands[s]} - {*threw[s]})) for s in (seat, other)),
            threw=(threw[seat], threw[other]),
            starter=sheet.starter,
            laid=tuple(sheet.laid),
            later=(*zip(sheet.laid), *(said.points for said in sheet.counts)),
            unseen=unseen,
            played_out=sheet.is_over and not unseen.ending,
            after=(ends[seat], ends[other]),
        )


def chance_at(scores: tuple[int, int], dealer: int, target: int) -> float:
    """Seat 0's chance of winning before a deal, or once the game is over."""
    if target in scores:
        return float(scores[ME] == target)
    return odds(scores, dealer=dealer == ME, target=target)
