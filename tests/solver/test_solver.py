import csv
from itertools import combinations_with_replacement

import plain_solver
import pytest
from support import CASES, read_cases

from crib._hard_model import hard_model
from crib._training.points import responses_to
from crib._training.solving import DEALER, PONE, Play

KEEPS = sorted(combinations_with_replacement(range(13), 4), key=lambda ranks: ranks[::-1])
STAKES = 1, 0.5
# Pairs, runs, goes and shared ranks, with enough to hide that the equilibrium mixes.
FEW = [
    {"4455": 1, "45TT": 2, "445T": 1, "TTKK": 0.5, "A44K": 1},
    {"3344": 1, "55TT": 3, "466K": 1, "AATK": 0.5},
]


def by_ranks(weights):
    return {tuple("A23456789TJQK".index(c) for c in keep): w for keep, w in weights.items()}


def listed(few):
    return [[by_ranks(weights).get(keep, 0) for keep in KEEPS] for weights in few]


def weights_of(case):
    if case["weights"] == "equal":
        return [[1] * len(KEEPS)] * 2
    with (CASES / case["weights"]).open() as file:
        rows = list(csv.DictReader(file))
    return listed([{row["keep"]: float(row[seat]) for row in rows} for seat in ("pone", "dealer")])


@pytest.fixture(scope="module")
def small():
    play = Play(listed(FEW), STAKES)
    return play, play.solve(0.001), plain_solver.deals([by_ranks(one) for one in FEW], STAKES)


def check_even_play(case):
    play = Play(weights_of(case), case["stakes"])
    figures = play.value(PONE, "evenly", "evenly"), *play.bounds("evenly")
    wanted = case["uniform"], case["dealer_responds"], case["pone_responds"]
    assert figures == pytest.approx(wanted, abs=1e-5)


def test_even_play_and_its_best_responses_over_the_whole_tree():
    """benches/solver.py checks the other cases."""
    check_even_play(read_cases("equilibrium.jsonl")[0])


def test_best_responses_equal_the_plain_solvers(small):
    play, _, games = small
    wanted = [plain_solver.best_response(games, seat, {}) for seat in (DEALER, PONE)]
    assert play.bounds("evenly") == pytest.approx(wanted, abs=1e-5)


def test_the_value_equals_the_plain_solvers(small):
    _, (least, most), games = small
    strategy = plain_solver.solve(games, 150)
    low, high = (plain_solver.best_response(games, seat, strategy) for seat in (DEALER, PONE))
    assert -1e-6 < most - least < 0.002
    assert high - low < 0.005
    assert max(least, low) <= min(most, high) + 1e-6


def test_packing_loses_little(small):
    play, (least, most), _ = small
    play.solver.load(play.solver.pack())
    low, high = play.bounds("packed")
    assert least - 0.05 < low <= high < most + 0.05


def test_the_workers_change_no_bit():
    plays = [Play(listed(FEW), fallible=0.2, workers=workers) for workers in (1, 3)]
    for play in plays:
        play.iterate(3)
    assert plays[0].keep_values(PONE) == plays[1].keep_values(PONE)
    assert plays[0].keep_values(DEALER) == plays[1].keep_values(DEALER)


def test_hard_as_shipped_is_hard_to_exploit():
    assert 0 < sum(responses_to(hard_model())) / 2 < 0.03
