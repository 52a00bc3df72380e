import pytest
from support import move
from terminal import FORMATS

import crib
from crib._game.game import make_move, right_count

pytestmark = pytest.mark.usefixtures("quick_effort")

# Seat 0 keeps 5C 5H 5S JD, which is 14 with the starter.
DEAL = crib.Deal("5C 5H 5S JD 2C 9H", "AC 3D 7S 8C KH QS", "2H")


def play_on(game, deal=DEAL):
    while game.phase != "over":
        if game.phase == "deal":
            game.deal(deal)
        elif game.phase in ("discard", "play"):
            move(game, crib.player("oneply"))
        else:
            make_move(game, right_count(game))
    return game


def test_a_review_from_seat_1_is_that_of_the_game_with_the_seats_swapped():
    swapped = crib.Deal(*DEAL.hands[::-1], DEAL.starter)
    game = crib.Game(deals=[DEAL], dealer=1, scores=(85, 100))
    other = crib.Game(deals=[swapped], dealer=0, scores=(100, 85))
    game.discard("7S 8C", seat=1), game.discard("2C 9H")
    other.discard("2C 9H"), other.discard("7S 8C")
    review = crib.review(play_on(game), seat=1)
    assert review == crib.review(play_on(other, swapped))
    assert review.scores == game.scores[::-1]
    assert review.deals[0].threw[0] == (crib.Card("7S"), crib.Card("8C"))


def test_a_record_is_reviewed_from_seat_1_if_it_gives_that_seats_cards():
    text = (FORMATS / "record-1.txt").read_text("utf-8")
    own, other = crib.review(text), crib.review(text, seat=1)
    assert other.names == own.names[::-1]
    assert [
        "with help from the oracle, the tutor or undo" in " ".join(one.notes)
        for one in (own, other)
    ] == [True, False]
    with pytest.raises(crib.CribError, match="does not give all its cards"):
        crib.review((FORMATS / "table-1.txt").read_text("utf-8"), seat=1)


@pytest.mark.parametrize(
    ("counting", "strict", "moves", "slips"),
    [
        ("manual", False, [20], [(0, "claim", 0)]),
        ("manual", True, [20], [(0, "claim", 6)]),
        ("muggins", True, [20, 0], [(0, "claim", 6)]),
        ("muggins", True, [10, 9], [(0, "claim", 8), (1, "muggins", 0)]),
        ("muggins", False, [10, 9], [(0, "claim", 8), (1, "muggins", 13)]),
        ("muggins", True, [14, 3], [(1, "muggins", 3)]),
    ],
)
def test_a_slip_costs_what_the_games_rules_make_it_cost(counting, strict, moves, slips):
    game = crib.Game(deals=[DEAL], dealer=1, scores=(70, 80), counting=counting, strict=strict)
    game.discard("2C 9H")
    while game.phase != "claim":
        move(game, crib.player("medium"))
    for points in moves:
        make_move(game, points)
    found = [one for one in crib.review(play_on(game)).mistakes if isinstance(one.chosen, int)]
    assert sorted((one.seat, one.kind, one.points) for one in found) == slips
    assert all((one.cost > 0) == (one.points > 0) for one in found)
    assert all("6 too many" in one.reason for one in found if one.chosen == 20)
