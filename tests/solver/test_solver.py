import csv
from itertools import combinations_with_replacement

import numpy as np
import plain_solver
import pytest
import reference
from support import CASES, read_cases

from crib._hard_model import hard_model
from workshop.compiled import kernels
from workshop.play import DEALER, PONE, SEATS, Play, run_pass
from workshop.points import responses_to_hard

pytest.importorskip("Cython")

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


def pay_points(_, pegged, is_over):
    return pegged[PONE] * STAKES[PONE] - pegged[DEALER] * STAKES[DEALER] if is_over else None


@pytest.fixture(scope="module")
def small():
    play = Play(listed(FEW), STAKES)
    return play, play.solve(0.001), plain_solver.deals([*map(by_ranks, FEW)], pay_points)


def test_a_best_response_to_even_play_over_the_whole_tree():
    """benches/solver.py checks the other figures and cases."""
    case = read_cases("equilibrium.jsonl")[0]
    found = Play(weights_of(case), case["stakes"]).value(PONE, "best", "evenly")
    assert found == pytest.approx(case["pone_responds"], abs=1e-5)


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
    plays = [Play(listed(FEW), quantal=0.2, workers=workers) for workers in (1, 3)]
    for play in plays:
        play.iterate(2)
    assert [*plays[0].keep_values(PONE)] == [*plays[1].keep_values(PONE)]
    assert [*plays[0].keep_values(DEALER)] == [*plays[1].keep_values(DEALER)]


def test_hard_as_shipped_is_hard_to_exploit():
    assert 0 < sum(responses_to_hard()) / 2 < 0.03


def equity(chances):
    return chances[0] + 0.02 * (chances[1] - chances[2])


def pay_outcome(needs, starter, crib_points):
    """Counts in the order of the rules, with no flush and no nobs."""

    def pays(hands, pegged, is_over):
        left = [need - points for need, points in zip(needs, pegged, strict=True)]
        shows = [reference.rank_points((*hand, starter)) for hand in hands]
        steps = [(PONE, shows[PONE]), (DEALER, shows[DEALER] + crib_points)] if is_over else []
        for seat, points in steps:
            left[seat] -= points * (min(left) > 0)
        if left[PONE] <= 0:
            return equity((1, left[DEALER] > 30, 0))
        if left[DEALER] <= 0:
            return equity((0, 0, left[PONE] > 30))
        if is_over:
            return equity(hard_model().chances(True, 121 - left[PONE], 121 - left[DEALER], 121))

    return pays


# Pegging out in either order, counting out, a next deal, and a skunk for either seat.
@pytest.mark.parametrize("needs", [(1, 1), (3, 4), (9, 2), (22, 26), (2, 34), (33, 3)])
def test_best_responses_for_the_game_equal_the_plain_solvers(needs):
    starter, crib_points, weights = 4, 3, np.array(listed(FEW), np.float32)
    solver = kernels().Solver(hard_model(), needs=needs, starter_rank=starter)
    lotteries = np.append(np.zeros(4 * len(KEEPS)), np.arange(36) == crib_points)
    solver.draw_lots(lotteries.astype(np.float32).tobytes())
    solver.weigh(weights, (starter,))
    pays = pay_outcome(needs, starter, crib_points)
    games = plain_solver.deals([*map(by_ranks, FEW)], pays, starter)
    for seat in SEATS:
        paid, deals = run_pass(solver, seat, ("best", "evenly")) @ weights[seat]
        wanted = plain_solver.best_response(games, seat, {})
        assert (1 - 2 * seat) * paid / deals == pytest.approx(wanted, abs=1e-5)
