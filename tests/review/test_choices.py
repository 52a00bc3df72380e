"""The judge finds its figures a part at a time, and must agree with the oracle asked for all."""

import pytest
from support import views

import crib
from crib._oracle.weighing import Weighing
from crib._review.choices import Choice


def asked(scores):
    for phase in ("discard", "play"):
        yield from views(phase, ["easy", "easy"], range(3), scores=scores)


@pytest.mark.parametrize("scores", [(95, 95), (116, 20)])  # where all is decided, points break ties
def test_the_best_choice_and_the_points_lost_are_the_oracles(scores):
    for view in [*asked(scores)][::3]:
        options = crib.advise(view, opponent="person", exact=True, effort="quick").options
        decision = Choice(Weighing(view, "quick"), options[-1].cards).decision(1, 0)
        points = [one.mean + (one.pegging or 0) for one in options]
        assert (decision.best, decision.mistake) == (options[0].cards, not options[-1].tied)
        lost = (points[0] - points[-1]) * decision.mistake
        assert decision.points == pytest.approx(lost, abs=1e-6)


def test_a_choice_that_wins_as_often_but_gives_a_skunk_away_is_an_error():
    # Hardly anything loses from here, but only a quick finish leaves them short of the skunk line.
    deal = crib.Deal("5C 5H 5S JD 2C 9H", range(6, 12), "KS")
    view = crib.Game(deals=[deal], dealer=1, scores=(107, 54)).view(0)
    choice = Choice(Weighing(view, "quick"), (crib.Card("5C"), crib.Card("5H")))
    assert choice.cost < 0.003 < 0.04 < choice.skunk_cost
    assert choice.grade != "slip"
    assert "gives a skunk" in choice.reason()
