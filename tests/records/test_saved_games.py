"""`crib.write_record` and `crib.read_record`."""

import random

import pytest
from support import move
from terminal import FORMATS

import crib


def deals(number):
    chance = random.Random(number)
    packs = [chance.sample(range(52), 13) for _ in range(number)]
    return [crib.Deal(pack[:6], pack[6:12], pack[12]) for pack in packs]


def step(game):
    if game.phase in ("claim", "muggins"):
        getattr(game, game.phase)(len(game.events) % 7)
    else:
        move(game, crib.player("random", seed=1))


def played_out(game):
    while game.turn is not None:
        step(game)
    return game.events, game.phase, game.dealer, game.seed, game.target, game.counting, game.strict


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 0, "target": 61},
        {"seed": 2**53 - 1, "dealer": 0, "target": 61},
        {"seed": 2**64 - 1, "dealer": 1, "scores": (100, 90), "counting": "muggins"},
        {"seed": 5, "target": 61, "counting": "muggins", "strict": True},
        {"seed": 3, "scores": (0, 120)},
        {"deals": []},
        {"deals": [], "dealer": 1, "scores": (5, 0)},
        {"deals": deals(1), "dealer": 1, "counting": "manual"},
        {"deals": deals(2), "counting": "muggins"},
        {"deals": deals(12), "target": 61},
        {"deals": deals(3), "dealer": 1, "scores": (110, 115)},
    ],
)
def test_any_game_reads_back_and_goes_on_alike_from_any_move(options):
    game, whole = crib.Game(**options), played_out(crib.Game(**options))
    while True:
        text = crib.write_record(game)
        again = crib.read_record(text)
        assert (again.events, again.scores) == (game.events, game.scores)
        assert crib.write_record(again) == text
        assert played_out(again) == whole
        if game.turn is None:
            break
        step(game)


def test_the_most_deals_that_a_game_takes_fit_in_a_record():
    text = crib.write_record(crib.Game(deals=deals(1000)))
    assert crib.write_record(crib.read_record(text)) == text
    more = text.replace("\nend", "deal 1001" + text.split("deal 1000")[1])
    with pytest.raises(crib.CribError, match="at most 1,000 deals"):
        crib.read_record(more)


def test_both_versions_open():
    assert crib.read_record((FORMATS / "record-1.txt").read_bytes()).scores == (24, 61)
    text = (FORMATS / "record-2.txt").read_text("utf-8")
    game = crib.read_record(text)
    assert (game.scores, game.phase, game.turn) == ((95, 102), "discard", 0)
    assert crib.write_record(game) == text
    assert game.discard("JH QD")[1].starter == crib.Card("4S")


@pytest.mark.parametrize("options", [{"seed": 4}, {"deals": deals(3), "dealer": 1}])
def test_the_dealer_may_throw_first(options):
    game = crib.Game(**options)
    for seat in (game.dealer, 1 - game.dealer):
        game.discard(game.view(seat).hand[:2], seat=seat)
        text = crib.write_record(game)
        assert crib.read_record(text).events == game.events
    assert played_out(crib.read_record(text)) == played_out(game)
    assert crib.read_record(crib.write_record(game)).events == game.events


def test_a_game_made_from_a_view_is_written_past_its_first_deal():
    game = crib.Game.from_view(crib.Game(1).view(0), seed=1)
    for _ in range(11):
        step(game)
    assert crib.read_record(crib.write_record(game)).events == game.events


def test_a_signature_may_begin_with_first():
    text = (FORMATS / "record-1.txt").read_text("utf-8").replace("\nend", "\nFirst in the league")
    assert crib.read_record(text).scores == (24, 61)


def test_strict_needs_counting_by_hand():
    with pytest.raises(crib.CribError, match="line 3: a strict game needs `count: manual`"):
        crib.read_record("crib record 2\nseed: 1\nstrict: yes")
