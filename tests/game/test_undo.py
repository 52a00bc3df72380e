"""Taking moves back."""

import pickle

import pytest
from support import move

import crib


def all_about(game):
    views = [game.view(seat) for seat in (0, 1)]
    return game.phase, game.turn, game.winner, game.events, views, crib.write_record(game)


@pytest.mark.parametrize("counting", ["auto", "muggins"])
def test_undo_goes_back_through_a_whole_game(counting):
    game, player, before = crib.Game(4, target=61, counting=counting), crib.player("random"), []
    while game.phase != "over":
        if game.phase in ("claim", "muggins"):
            getattr(game, game.phase)(2)
        else:
            before.append(all_about(game))
            move(game, player)
    ended = game.copy()
    while before:
        game.undo()
        assert all_about(game) == before.pop()
    with pytest.raises(crib.IllegalMoveError, match="no throw or lay to take back"):
        game.undo()
    assert ended.phase == "over"


def test_a_game_goes_on_from_an_undo_with_the_same_cards_to_come():
    straight, wavering, player = crib.Game(5), crib.Game(5), crib.player("medium", seed=1)
    while straight.phase != "over":
        choice = getattr(player, straight.phase)(straight.view(straight.turn))
        move(wavering, crib.player("random", seed=1))
        wavering.undo()
        straight.move(choice), wavering.move(choice)
    assert wavering.events == straight.events == pickle.loads(pickle.dumps(wavering)).events


def test_undo_keeps_a_deal_that_was_supplied_after_the_move():
    deals = [crib.Deal(range(6), range(6, 12), "KC"), crib.Deal(range(20, 26), range(6), "QC")]
    game = crib.Game(deals=deals[:1])
    while game.phase != "deal":
        move(game, crib.player("medium"))
    game.deal(deals[1])
    game.undo()
    move(game, crib.player("medium"))
    assert game.view(0).hand == deals[1].hands[0]
