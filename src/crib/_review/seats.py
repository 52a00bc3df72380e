"""Turns a game round, since a review is of seat 0."""

from __future__ import annotations

from dataclasses import replace

from crib._errors import CribError
from crib._game.deal import Deal
from crib._game.game import Game, make_move, opening_scores
from crib._game.history import deals_of, events_of, moves_in
from crib._records.record import Record
from crib._review.played import starter_of
from crib.events import Dealt


def with_seats_swapped(record: Record) -> Record:
    if any(unseen.cards for unseen in record.unseen.values()):
        raise CribError("seat 1 cannot be reviewed: the record does not give all its cards")
    *earlier, game = map(_swapped, record.games)
    return replace(
        record,
        game=game,
        earlier=earlier,
        player=record.opponent,
        opponent=record.player,
        helped=False,  # any help was seat 0's
        unseen={
            number: replace(one, scores=one.scores and (one.scores[1], one.scores[0]))
            for number, one in record.unseen.items()
        },
    )


def _swapped(game: Game) -> Game:
    (first, second), dealt = opening_scores(game), events_of(Dealt, game.events)
    swapped = Game(
        deals=[
            Deal(one.hands[1], one.hands[0], starter_of(game, events))
            for one, events in zip(dealt, deals_of(game.events), strict=True)
        ],
        dealer=1 - (dealt[0].dealer if dealt else game.dealer),
        target=game.target,
        scores=(second, first),
        counting=game.counting,
        strict=game.strict,
    )
    for move in moves_in(game.events):
        make_move(swapped, move)
    return swapped
