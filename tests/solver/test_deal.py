"""A whole deal at 120-120, where it is cheapest. benches/last_deal.py takes other scores."""

import pytest
from support import read_cases

from workshop.deal import Deal
from workshop.play import DEALER, SEATS
from workshop.player import DealPlayer, play_games

pytest.importorskip("Cython")


class OneStarter(Deal):
    """Here the starter hardly matters, so a twelfth of the work will do."""

    def __init__(self):
        super().__init__((1, 1), plain=True)
        self.plays = dict.fromkeys(self.plays, self.plays[8])

    def _by_starter(self, work):
        return dict.fromkeys(self.plays, work(8, self.plays[8]))


@pytest.fixture(scope="module")
def solved():
    deal = OneStarter()
    return deal, *deal.solve(0.01)


def test_the_value_is_an_independent_solvers_and_that_of_real_games(solved):
    deal, value, gain = solved
    assert 0 < gain < 0.01
    assert value == pytest.approx(read_cases("endgame/120-120.jsonl")[0]["value"], abs=0.01)
    player = DealPlayer(deal, seed=1)
    won, margin = play_games((1, 1), player, player, 3000, seed=1)
    assert won == pytest.approx(value, abs=1.5 * margin)


def test_a_keep_is_valued_against_hands_dealt_from_the_other_cards(solved):
    # Scaling the opponent's keeps by their own four cards alone is 0.015 out here.
    case = next(c for c in read_cases("endgame/120-120.jsonl")[1:] if "3888" in c["keeps"])
    found = solved[0].keep_values(DEALER, [2, 6, 7, 7, 7, 9])
    assert found[2, 6, 7, 9] == pytest.approx(case["keeps"]["378T"], abs=0.007)


def test_a_best_responder_gains_little_from_hard():
    deal = OneStarter()
    deal.take_hard()
    assert 0 < sum(deal.best_gain(seat) for seat in SEATS) / 2 < 0.035
