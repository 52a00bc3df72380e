"""The labels of one solve at 120-120, where it is cheapest."""

import numpy as np
import pytest

from crib._hard_model import hard_model, read_tables
from workshop import fine_tuning, labels, networks
from workshop.compiled import kernels
from workshop.hands import KEEPS, all_hands
from workshop.play import DEALER, PONE, SEATS, run_pass

pytest.importorskip("Cython")

NEEDS, STARTER = (1, 1), 8
LABEL = np.dtype([("gains", "i2", 4), ("policy", "u1", 4)], align=True)
FIELDS = [("keeps", "u2", 2), ("needs", "u1", 2), ("starter", "u1"), ("lays", "u1", (2, 4))]
LINE = np.dtype([*FIELDS, ("labels", LABEL, (2, 3))], align=True)


@pytest.fixture(scope="module")
def solved():
    deal = labels.OneStarter(hard_model(), NEEDS, STARTER)
    deal.solve(5)
    return deal, deal.labels(0)


def test_a_leads_label_is_what_the_solver_says_it_gains(solved):
    deal, rows = solved
    deal.throw_values(PONE, deal.throws.average(), ("average", "average"))
    for line in rows.lines.view(LINE)[:200, 0]:
        kept, label = KEEPS[line["keeps"][PONE]].tolist(), line["labels"][PONE, -1]
        ranks, values = sorted({*kept}, reverse=True), deal.play.lead_values(kept)
        policy = np.array([deal.play.policy(PONE, kept, [])[rank] for rank in ranks])
        gains = np.array([values[rank] for rank in ranks])
        if len(ranks) > 1:
            assert label["policy"][: len(ranks)] / 255 == pytest.approx(policy, abs=0.003)
            found = label["gains"][: len(ranks)] / kernels().WHOLE
            assert found == pytest.approx(gains - policy @ gains, abs=1e-4)


def test_a_later_lay_gains_the_whole_game_at_most_and_nothing_on_average(solved):
    later = solved[1].lines.view(LINE)["labels"][:, 0, :, :-1]
    gains, policy = later["gains"] / kernels().WHOLE, later["policy"] / 255
    assert np.abs((gains * policy).sum(axis=-1)).max() < 0.01
    assert 0.9 < np.ptp(gains, axis=-1).max() < 1.001  # some lays decide the game


def test_fine_tuning_takes_an_untaught_network_towards_the_solution(solved, monkeypatch):
    def distance():
        hands, some = all_hands(), np.s_[::17]
        throws = kernels().throw_policies(model, hands.cards[some].copy(), DEALER, NEEDS)
        return hands.chances[some] @ np.abs(throws - deal.throws.average()[DEALER, some]).sum(1)

    def gain():
        play = kernels().Solver(model, needs=NEEDS, starter_rank=STARTER, twin=deal.play)
        weights = labels.Ranges(deal.throws.average()).weights
        play.weigh(weights, (STARTER,))
        for seat in SEATS:
            play.list_hard(seat, np.ones(len(KEEPS), np.uint8), np.zeros(len(KEEPS), np.uint8))
        sums = [run_pass(play, seat, ("best", "average")) @ weights[seat] for seat in SEATS]
        return sum(paid / deals for paid, deals in sums) / 2

    for name, size in {"STEPS": 300, "LINES": 200, "THROWS": 100}.items():
        monkeypatch.setattr(fine_tuning, name, size)
    for name in ("LAY_EPISODES", "THROW_EPISODES"):
        monkeypatch.setattr(fine_tuning, name, 0)
    (deal, rows), model = solved, read_tables()
    memory = networks.new_networks(model)
    before = distance(), gain()
    fine_tuning.train(model, memory, rows, range(fine_tuning.STEPS))
    assert distance() < before[0] / 2
    assert 0 < gain() < before[1] / 2


@pytest.mark.parametrize("name", fine_tuning.RATES)
def test_distillation_pulls_a_network_back_to_what_it_was(name):
    def gradient():
        found, reach = np.zeros_like(weights), [labels.REACH] * (name == "throw_network")
        distil = kernels().distil_throws if reach else kernels().distil_lays
        distil(model, 1, [(20, 25), (40, 35)], *reach, before, found)
        return found

    model = read_tables()
    before = (weights := networks.weights_of(model, name)).copy()
    assert np.abs(gradient()).max() < 1e-4
    weights += np.random.default_rng(1).normal(0, 0.01, len(weights))
    assert gradient() @ (weights - before) > 0.01


def test_any_first_solves_are_spread_over_the_scores_and_starters():
    needs, starters = zip(*(labels.position_of(hard_model(), n) for n in range(40)), strict=True)
    assert len({*needs}) > 30 and np.max(needs) <= labels.REACH
    assert np.bincount(starters, minlength=13).min() >= 2
