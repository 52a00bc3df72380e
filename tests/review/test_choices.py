"""The judge of one choice."""

import crib
from crib._review.choices import Choice


def test_a_choice_that_wins_as_often_but_gives_a_skunk_away_is_an_error():
    # Hardly anything loses from here, but only a quick finish leaves them short of the skunk line.
    deal = crib.Deal("5C 5H 5S JD 2C 9H", range(6, 12), "KS")
    view = crib.Game(deals=[deal], dealer=1, scores=(107, 54)).view(0)
    choice = Choice.of(view, (crib.Card("5C"), crib.Card("5H")))
    assert choice.cost < 0.003 < 0.04 < choice.skunk_cost
    assert choice.grade != "slip"
    assert "gives a skunk" in choice.reason()
