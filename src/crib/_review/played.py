"""The deals of a game, each ready to be played again on its own."""

from collections.abc import Iterator
from dataclasses import dataclass

from crib._cards import Card
from crib._game.deal import Deal, DealRecord, Move
from crib._game.game import Game, deal_records, make_move, restarted
from crib._records.record import Record


@dataclass(frozen=True)
class PlayedDeal:
    whole: Game
    deal: DealRecord
    kept: tuple[tuple[Card, ...], ...]
    threw: tuple[tuple[Card, ...], ...]
    starter: Card
    laid: tuple[Card, ...]
    later: tuple[Move, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.threw[1 - self.deal.dealer], self.threw[self.deal.dealer], *self.later

    def game(self, moves: int = 0) -> Game:
        cards = Deal(self.kept[0] + self.threw[0], self.kept[1] + self.threw[1], self.starter)
        game = restarted(self.whole, [cards], self.deal.dealer, self.deal.before)
        for move in self.moves[:moves]:
            make_move(game, move)
        return game


def played_deals(record: Record) -> Iterator[PlayedDeal]:
    for one in deal_records(record.game):
        if all(one.threw):
            cards = one.kept, one.threw, one.starter, one.laid
            yield PlayedDeal(record.game, one, *cards, tuple(zip(one.laid)))
