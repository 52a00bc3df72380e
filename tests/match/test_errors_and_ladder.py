"""`errors`, `within`, the margin of the spread, the time a move, and hard:0 to hard:9."""

import json
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import fmean, stdev

import numpy as np
import pytest
from terminal import run

import crib
from crib._match.statistics import are_within

LATE = {"seed": 1, "scores": (90, 95)}


class Hybrid:
    def __init__(self, thrower, layer):
        self.discard, self.play = crib.player(thrower).discard, crib.player(layer).play


def test_the_errors_are_those_of_the_games_reviews():
    result = crib.match("easy", "oneply", 6, errors=True, **LATE)
    games = [crib.replay("easy", "oneply", number, **LATE) for number in range(1, 7)]
    reviews = [crib.review(game) for game in games]
    for seat, errors in enumerate((result.first.errors, result.second.errors)):
        made = [[one for one in review.mistakes if one.seat == seat] for review in reviews]
        for name, kind in (("throws", "discard"), ("lays", "play")):
            for losses, least in ((errors, 0), (errors.endgame, 106)):
                costs = [
                    sum(one.cost for one in game if one.kind == kind and max(one.scores) >= least)
                    for game in made
                ]
                pairs = [fmean(costs[n : n + 2]) for n in range(0, 6, 2)]
                found = getattr(losses, name), getattr(losses, f"{name}_margin")
                wanted = fmean(pairs), 4.30 * stdev(pairs) / 3**0.5
                assert found == pytest.approx(wanted, abs=2e-4)
        assert errors.total == pytest.approx(errors.throws + errors.lays)
        assert errors.costliest[0].cost == max(one.cost for game in made for one in game)


def test_the_errors_find_a_hybrids_weakness():
    result = crib.match(Hybrid("random", "hard"), Hybrid("hard", "random"), 16, errors=True, **LATE)
    one, other = result.first.errors, result.second.errors
    assert one.throws > 3 * other.throws
    assert other.lays > 2 * one.lays


def test_the_errors_do_not_depend_on_the_workers_and_change_nothing_else():
    result = crib.match("easy", "medium", 14, errors=True, workers=1, **LATE)
    with ThreadPoolExecutor(2) as pool:
        assert crib.match("easy", "medium", 14, errors=True, executor=pool, **LATE) == result
    assert pickle.loads(pickle.dumps(result)) == result
    plain = crib.match("easy", "medium", 14, **LATE)
    assert (plain.first.errors, plain.spread, plain.first.pone) == (
        None,
        result.spread,
        result.first.pone,
    )


def test_a_costly_position_can_be_pasted():
    line = "match easy medium --errors --games 4 --seed 1 --scores 90-95"
    worst = json.loads(run(f"{line} --json").out)["first"]["errors"]["costliest"][0]
    assert f"\n    {worst['command']}\n" in run(line).out
    options = json.loads(run(worst["command"].removeprefix("crib ") + " --json").out)["options"]
    (chosen,) = (one for one in options if sorted(one["cards"]) == sorted(worst["chosen"]))
    assert options[0]["win"] - chosen["win"] == pytest.approx(worst["cost"], abs=2e-4)


def test_within_stops_between_equal_players_and_not_between_others():
    equal = crib.match("easy", "easy", 10**9, seed=1, within=0.01)
    assert (equal.equal, equal.stronger) == (True, None)
    assert equal.games < 200_000
    assert crib.match("easy", "easy", 10**9, seed=1, within=0.01, workers=1) == equal
    unequal = crib.match("oneply", "medium", 10**9, seed=1, within=0.01)
    assert (unequal.equal, unequal.stronger) == (False, "first")
    assert "clearly as close" in run("match easy easy --sequential --within 1 --seed 1").words


@pytest.mark.parametrize("split", [0.5, 0.9])
def test_a_lead_as_wide_as_within_is_seldom_called_equal(split):
    rng, chances = np.random.default_rng(1), [(1 - split) / 2 - 0.04, split, (1 - split) / 2 + 0.04]
    matches = rng.multinomial(50, chances, (300, 40)).cumsum(1).tolist()
    assert sum(any(are_within(pairs, 0.04) for pairs in looks) for looks in matches) <= 6


@pytest.mark.parametrize("within", [0, 0.5, -1, True, "0.5", float("nan")])
def test_a_bad_within_is_refused(within):
    with pytest.raises(crib.CribError, match="within must be a share"):
        crib.match("easy", "easy", within=within)


def test_the_spreads_margin_is_over_the_pairs():
    games = [crib.replay("oneply", "easy", number, seed=1) for number in range(1, 21)]
    leads = [game.scores[0] - game.scores[1] for game in games]
    pairs = [fmean(leads[n : n + 2]) for n in range(0, 20, 2)]
    margin = crib.match("oneply", "easy", 20, seed=1).spread_margin
    assert margin == pytest.approx(2.26 * stdev(pairs) / 10**0.5)
    assert crib.match("oneply", "easy", 2).spread_margin is None


def test_the_time_a_move_is_the_players_own(monkeypatch):
    now = [time.perf_counter()]

    def slowly(choose):
        return lambda view: (now.append(now.pop() + 3), choose(view))[1]

    assert crib.match("easy", "easy", 2).second.seconds_a_move > 0
    monkeypatch.setattr("crib._match.entrants.perf_counter", lambda: now[0])
    slow, quick = Hybrid("easy", "easy"), Hybrid("easy", "easy")
    slow.discard, slow.play = slowly(slow.discard), slowly(slow.play)
    assert crib.match(quick, slow, 2).second.seconds_a_move == pytest.approx(3)


def test_the_ladder_rises_from_below_easy_to_above_it():
    rungs = [f"hard:{rung}" for rung in (0, 3, 6, 9)]
    rates = [crib.match(rung, "easy", 300, seed=1).win_rate for rung in rungs]
    assert all(lower + 0.08 < higher for lower, higher in pairwise(rates))
    assert rates[0] < 0.2 < 0.7 < rates[-1]


def test_a_rung_is_a_player_wherever_one_is_named():
    rung = crib.player(" Hard:3 ", seed=1)
    assert (rung.name, rung.version) == ("hard:3", crib.player("hard").version)
    assert pickle.loads(pickle.dumps(rung)).discard(view := crib.Game(1).view(0)) == rung.discard(
        view
    )
    assert crib.Games(2, seed=1, opponent="hard:3").legal.any()
    assert run("match hard:0 hard:9 --games 2").out.startswith("hard:0 won")
    assert "hard:0 to hard:9, not 'hard:10'" in run("match hard:10 easy", status=2).err
