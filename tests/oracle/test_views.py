"""A view from cards or from a caller's fields is whole, or is refused."""

import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from support import move, views

import crib

LAY = crib.View.from_cards(
    "4H 5C 6D KS", threw="2C 9D", starter="8H", played="7S 4H 9S", dealer=True, scores=(95, 102)
)
READERS = [
    crib.View.from_dict,
    crib.advise,
    crib.player("hard").play,
    crib.Game.from_view,
    lambda view: crib.advise_many([view]),
    lambda view: crib.judge_many([view], ["5C"]),
]


def every_view(seed):
    game, player = crib.Game(seed, target=61, counting="manual"), crib.player("random", seed=seed)
    while True:
        yield from (game.view(0), game.view(1))
        if game.phase == "over":
            return
        game.claim(4) if game.phase == "claim" else move(game, player)


def test_any_seats_view_at_any_moment_comes_back_from_json():
    for seed in range(12):
        for view in every_view(seed):
            assert crib.View.from_dict(json.loads(json.dumps(view.as_dict()))) == view


def test_a_view_from_its_cards_is_the_games_own():
    for phase in ("discard", "play"):
        for view in views(phase, ["random", "easy"], range(5), target=61):
            rest = {"dealer": view.dealer, "scores": view.scores, "target": 61}
            parts = {"threw": view.threw, "starter": view.starter, "played": view.played}
            made = crib.View.from_cards(view.kept or view.hand, **parts, **rest)
            assert made == view
            needed = {"hand": view.hand, "kept": view.kept, **parts, **rest}
            assert crib.View.from_dict(needed) == view


@pytest.mark.parametrize("blank", [None, "", [], float("nan")])
def test_a_part_that_a_file_leaves_blank_is_not_given(blank):
    parts = dict.fromkeys(("threw", "starter", "played"), blank)
    view = crib.View.from_cards("5H 5C 6D 7S JH QD", **parts, dealer=True)
    assert view == crib.View.from_cards(iter(view.hand), dealer=True)
    assert crib.View.from_dict(view.as_dict() | parts) == view


def test_cards_may_be_written_as_players_write_them():
    written = "4♥ 5♣ 6♦ K♠ (2♣ 9♦) cut 8♥"
    seat = {"dealer": True, "scores": (95, 102)}
    assert crib.View.from_cards(written, played="7♠, 4♥ (11), 9♠ (20)", **seat) == LAY


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"played": ["7S"]}, "contradicts itself: its hand is 5C 6D KS, but .* 4H 5C 6D KS"),
        ({"hand": "zz"}, "zz"),
        ({"hand": ["5C", "6D", "KH"]}, "its hand is"),
        ({"legal": ["5C", "KH"]}, "its legal is"),
        ({"count": 21}, "its count is 21, but .* 20"),
        ({"pile": ["9S"]}, "its pile is"),
        ({"opponent_cards": 3}, "its opponent_cards is 3"),
        ({"history": [{"mine": True, "card": "7S"}]}, "its history is"),
        ({"dealer": False}, "it was your turn"),
        ({"dealer": 1}, "not a seat"),
        ({"starter": "9S"}, "9S in two places"),
        ({"threw": ["2C", "4H"]}, "4H in two places"),
        ({"kept": ["5C", "6D", "KS"]}, "keeps 4 cards"),
        ({"target": 61}, "from 0 to 61"),
        ({"scores": None}, "needs the field 'scores'"),
    ],
)
def test_a_view_that_contradicts_itself_is_refused_everywhere(read, changes, cause):
    assert read(LAY.as_dict()) is not None
    for spoiled in (LAY.as_dict() | changes, replace(LAY, **changes)):
        with pytest.raises(crib.CribError, match=cause):
            read(spoiled)


def test_whatever_takes_a_view_takes_its_dict_or_an_object_like_it():
    arrays = {name: np.array(getattr(LAY, name)) for name in ("hand", "played", "scores")}
    for like in (LAY.as_dict(), SimpleNamespace(**vars(LAY)), vars(LAY) | arrays | {"new": 1}):
        assert crib.advise(like) == crib.advise(LAY)
        assert crib.player("expert").play(like) == crib.player("expert").play(LAY)
        assert crib.Game.from_view(like, seed=1).view(0) == LAY


@pytest.mark.parametrize("part", ["threw", "starter"])
def test_a_player_needs_the_whole_view(part):
    with pytest.raises(crib.CardError, match="without the"):
        crib.player("hard").play(replace(LAY, **{part: None}))


@pytest.mark.parametrize("seat", [0, 1, np.int64(0)])
def test_a_seat_is_not_taken_for_whether_you_deal(seat):
    for ask in (
        lambda: crib.odds((0, 0), dealer=seat),
        lambda: crib.advise_discard("5H 5C 6D 7S JH QD", seat),
        lambda: crib.advise_play("5H 5C 6D 7S", dealer=seat),
        lambda: crib.advise_discard_many([range(6)], dealer=seat),
        lambda: crib.View.from_cards("5H 5C 6D 7S JH QD", dealer=seat),
    ):
        with pytest.raises(crib.CribError, match=r"not a seat .*=game\.dealer == seat"):
            ask()
