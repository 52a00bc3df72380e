"""One lesson at 120-120, where it is cheapest."""

import numpy as np
import pytest

from crib._hard_model import hard_model, read_tables
from workshop import lessons, networks, study
from workshop.compiled import kernels
from workshop.hands import KEEPS, all_hands
from workshop.play import DEALER, PONE, SEATS, run_pass

pytest.importorskip("Cython")

NEEDS, STARTER = (1, 1), 8
LABEL = np.dtype([("gains", "i2", 4), ("shares", "u1", 4)], align=True)
FIELDS = [("keeps", "u2", 2), ("needs", "u1", 2), ("starter", "u1"), ("lays", "u1", (2, 4))]
LINE = np.dtype([*FIELDS, ("labels", LABEL, (2, 3))], align=True)


@pytest.fixture(scope="module")
def solved():
    deal = lessons.OneStarter(hard_model(), NEEDS, STARTER)
    deal.solve(5)
    return deal, deal.lesson(0)


def test_a_leads_label_is_what_the_solver_says_it_gains(solved):
    deal, lesson = solved
    deal.throw_values(PONE, deal.throws.average(), ("average", "average"))
    for line in lesson.lines.view(LINE)[:200, 0]:
        kept, label = KEEPS[line["keeps"][PONE]].tolist(), line["labels"][PONE, -1]
        ranks, values = sorted({*kept}, reverse=True), deal.play.lead_values(kept)
        shares = np.array([deal.play.policy(PONE, kept, [])[rank] for rank in ranks])
        gains = np.array([values[rank] for rank in ranks])
        if len(ranks) > 1:
            assert label["shares"][: len(ranks)] / 255 == pytest.approx(shares, abs=0.003)
            found = label["gains"][: len(ranks)] / kernels().WHOLE
            assert found == pytest.approx(gains - shares @ gains, abs=1e-4)


def test_a_later_lay_gains_the_whole_game_at_most_and_nothing_on_average(solved):
    labels = solved[1].lines.view(LINE)["labels"][:, 0, :, :-1]
    gains, shares = labels["gains"] / kernels().WHOLE, labels["shares"] / 255
    assert np.abs((gains * shares).sum(axis=-1)).max() < 0.01
    assert 0.9 < np.ptp(gains, axis=-1).max() < 1.001  # some lays decide the game


def test_study_takes_an_untaught_network_towards_the_solution(solved, monkeypatch):
    def distance():
        hands, some = all_hands(), np.s_[::17]
        throws = kernels().throw_policies(model, hands.cards[some].copy(), DEALER, NEEDS)
        return hands.chances[some] @ np.abs(throws - deal.throws.average()[DEALER, some]).sum(1)

    def gain():
        play = kernels().Solver(model, needs=NEEDS, starter_rank=STARTER, twin=deal.play)
        weights = lessons.Ranges(deal.throws.average()).weights
        play.weigh(weights, (STARTER,))
        for seat in SEATS:
            play.list_hard(seat, np.ones(len(KEEPS), np.uint8), np.zeros(len(KEEPS), np.uint8))
        sums = [run_pass(play, seat, ("best", "average")) @ weights[seat] for seat in SEATS]
        return sum(paid / deals for paid, deals in sums) / 2

    for name, size in {"STEPS": 300, "LINES": 200, "THROWS": 100}.items():
        monkeypatch.setattr(study, name, size)
    for name in ("LAY_EPISODES", "THROW_EPISODES"):
        monkeypatch.setattr(study, name, 0)
    (deal, lesson), model = solved, read_tables()
    memory = networks.new_networks(model)
    before = distance(), gain()
    study.train(model, memory, lesson, range(study.STEPS))
    assert distance() < before[0] / 2
    assert 0 < gain() < before[1] / 2


@pytest.mark.parametrize("name", study.RATES)
def test_rehearsal_pulls_a_network_back_to_what_it_was(name):
    def gradient():
        found, reach = np.zeros_like(weights), [lessons.REACH] * (name == "throw_network")
        rehearse = kernels().rehearse_throws if reach else kernels().rehearse_lays
        rehearse(model, 1, [(20, 25), (40, 35)], *reach, before, found)
        return found

    model = read_tables()
    before = (weights := networks.weights_of(model, name)).copy()
    assert np.abs(gradient()).max() < 1e-4
    weights += np.random.default_rng(1).normal(0, 0.01, len(weights))
    assert gradient() @ (weights - before) > 0.01


def test_any_first_lessons_are_spread_over_the_scores_and_starters():
    needs, starters = zip(*(lessons.position_of(hard_model(), n) for n in range(40)), strict=True)
    assert len({*needs}) > 30 and np.max(needs) <= lessons.REACH
    assert np.bincount(starters, minlength=13).min() >= 2
