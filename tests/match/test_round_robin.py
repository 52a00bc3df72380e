import math
import statistics
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count

import pytest
from bots import Lowest

import crib
from crib._match.ratings import Ratings


def test_each_pairing_is_the_match_of_those_two_wherever_it_is_played():
    players, options = ["easy", Lowest(), "medium", "easy"], {"seed": 2, "scores": (80, 90)}
    result = crib.round_robin(players, 60, **options)
    assert result.matches == tuple(
        crib.match(*two, 60, **options) for two in combinations(players, 2)
    )
    assert [rating.name for rating in result.ratings] == ["easy", "Lowest", "medium", "easy"]
    with ThreadPoolExecutor(2) as pool:
        assert crib.round_robin(players, 60, executor=pool, **options) == result


def test_ratings_are_those_that_explain_the_results_exactly():
    ratings = Ratings(3)  # at odds of 3 to 1, 9 to 1 and 3 to 1
    ratings.add([bytearray([2] * n + [0] * (100_000 - n)) for n in (75_000, 90_000, 75_000)])
    step = 400 * math.log10(3)
    assert [rating for rating, _ in ratings.fitted()] == pytest.approx([step, 0, -step], abs=0.02)


def test_an_unbeaten_players_rating_is_finite_and_uncertain():
    ratings = Ratings(8)
    ratings.add([bytearray([2] * 1000)] * 28)
    figures, margins = zip(*ratings.fitted(), strict=True)
    assert list(figures) == sorted(set(figures), reverse=True)
    assert figures[0] == pytest.approx(-figures[-1])
    assert 100 < min(margins) <= max(margins) < figures[0] < 10_000


def test_the_margins_match_the_scatter_of_repeated_round_robins():
    players, options = ["medium", "medium", "easy"], {"workers": 1, "target": 61}
    results = [crib.round_robin(players, 200, seed=seed, **options) for seed in range(200)]
    for ratings in zip(*(result.ratings for result in results), strict=True):
        scatter = statistics.stdev(one.rating for one in ratings)
        assert statistics.mean(one.margin for one in ratings) == pytest.approx(1.96 * scatter, 0.15)


def test_the_margins_hold_in_a_short_and_lopsided_round_robin():
    players, options = ["medium", "easy", "random"], {"workers": 1, "target": 61}
    truth = crib.round_robin(players, 20_000, seed=1000, **options).ratings
    results = [crib.round_robin(players, 10, seed=seed, **options) for seed in range(200)]
    for place, true in enumerate(truth):
        found = [result.ratings[place] for result in results]
        assert statistics.mean(abs(one.rating - true.rating) <= one.margin for one in found) >= 0.93


def test_progress_skips_results_that_come_too_fast_but_never_the_last(monkeypatch):
    monkeypatch.setattr("crib._match.runner.monotonic", count().__next__)
    seen, players = [], ["easy", "medium", Lowest()]
    result = crib.round_robin(players, 80, seed=1, scores=(115, 115), progress=seen.append)
    assert [one.games for one in seen] == [2, 60, 80]
    assert seen[-1] == result
    assert seen[1] == crib.round_robin(players, 60, seed=1, scores=(115, 115))


def test_records_are_named_by_game_and_pairing(tmp_path):
    crib.round_robin(["easy", "medium", "random"], 2, seed=1, records=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        f"game-00000{number}-{two}.txt" for number in (1, 2) for two in ("1v2", "1v3", "2v3")
    ]
    assert "player: medium\nopponent: random" in (tmp_path / "game-000002-2v3.txt").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("players", ["easy", ["easy"] * 2, ["easy"] * 33])
def test_it_takes_a_list_of_3_to_32(players):
    with pytest.raises(crib.CribError, match=r"must be a list|3 to 32"):
        crib.round_robin(players)
