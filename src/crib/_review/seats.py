"""Turns a game round, since a review is of seat 0."""

from __future__ import annotations

from dataclasses import replace

from crib._errors import CribError
from crib._game.deal import Deal
from crib._game.game import Game, make_move, opening_scores
from crib._game.history import events_of, moves_in
from crib._records.record import Record
from crib.events import Dealt, Turned


def with_seats_swapped(record: Record) -> Record:
    """The game must be finished."""
    if any(unseen.cards for unseen in record.unseen.values()):
        raise CribError("seat 1 cannot be reviewed: the record does not give all its cards")
    game, (first, second) = record.game, opening_scores(record.game)
    dealt, turned = events_of(Dealt, game.events), events_of(Turned, game.events)
    swapped = Game(
        deals=[
            Deal(one.hands[1], one.hands[0], cut.starter)
            for one, cut in zip(dealt, turned, strict=True)
        ],
        dealer=1 - dealt[0].dealer,
        target=game.target,
        scores=(second, first),
        counting=game.counting,
        strict=game.strict,
    )
    for move in moves_in(game.events):
        make_move(swapped, move)
    # Any help was seat 0's.
    return replace(
        record, game=swapped, player=record.opponent, opponent=record.player, helped=False
    )
