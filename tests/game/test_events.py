"""Events are built when first read, and nobody can tell."""

import json

import pytest
from support import move

import crib


@pytest.mark.parametrize("counting", ["auto", "muggins"])
def test_every_move_returns_a_real_tuple_of_its_events(counting):
    game = crib.Game(3, counting=counting)
    while game.phase != "over":
        before = game.events
        if game.phase in ("claim", "muggins"):
            events = getattr(game, game.phase)(2)
        else:
            events = move(game, crib.player("random"))
        assert type(events) is tuple
        assert before + events == game.events
        sent = json.dumps(events, default=lambda event: event.as_dict())
        assert json.loads(sent) == [event.as_dict() for event in events]


def test_move_plays_the_same_game_and_returns_nothing():
    told, quick, player = crib.Game(3), crib.Game(3), crib.player("random")
    while told.phase != "over":
        assert quick.move(getattr(player, quick.phase)(quick.view(quick.turn))) is None
        move(told, player)
    assert quick.events == told.events


def test_move_reads_cards_and_refuses_as_the_other_moves_do():
    game = crib.Game(deals=[crib.Deal("7C 8C 9D KH 2S 3S", "8D 5H 5S QC AD 4H", "6C")], dealer=1)
    game.move("ad 4h", seat=1)
    with pytest.raises(crib.CardError, match="a throw"):
        game.move("2S")
    game.move("2S 3S")
    before = game.events
    with pytest.raises(crib.IllegalMoveError, match="8D is not in the hand"):
        game.move("8D")
    assert game.events == before
    game.move(crib.advise(game.view(0), scores=None).options[0].cards)
    assert game.turn == 1
