"""Grades an error, and says why it was one."""

from __future__ import annotations

from crib._game.view import View
from crib._oracle.reasons import NOTICEABLE, percent, points_of, shortfall
from crib._oracle.results import Option

# The least chance of winning that each grade costs.
_GRADES = {"blunder": 0.04, "mistake": 0.01, "slip": 0.0}
# Away from the end of the game, a point is never worth this much chance of winning.
_DEAREST_POINT = 0.06


def grade_of(cost: float) -> str:
    return next(grade for grade, least in _GRADES.items() if cost >= least)


def skunk_reason(chosen: Option, best: Option) -> str:
    given, taken = (
        (best.skunk or 0) - (chosen.skunk or 0),
        (chosen.skunked or 0) - (best.skunked or 0),
    )
    if given > taken:
        return f"It gives a skunk {chosen.skunk:.0%} of the time, instead of {best.skunk:.0%}."
    return f"It is skunked {chosen.skunked:.0%} of the time, instead of {best.skunked:.0%}."


def choice_reason(view: View, chosen: Option, best: Option, cost: float) -> str:
    """From options that are explained."""
    mine, theirs = (view.target - score for score in view.scores)
    needs, points = f"needing {mine} against {theirs}", points_of(best) - points_of(chosen)
    worse = shortfall(chosen, best, view.dealer)
    if points < NOTICEABLE:
        verdict = f"Position on the board decides: it {worse}, but wins less when {needs}."
    elif cost > _DEAREST_POINT * points:
        verdict = f"On average it {worse}. Position on the board, {needs}, raises the cost."
    else:
        verdict = f"On average it {worse}."
    if chosen.at_least is None or best.at_least is None:
        return f"{chosen.reason} {best.reason} {verdict.replace(' it ', ' the first ', 1)}"
    if mine < len(best.at_least) and best.at_least[mine] > chosen.at_least[mine] + 0.01:
        made, possible = (percent(one[mine]) for one in (chosen.at_least, best.at_least))
        return f"{verdict} Its hand has the {mine} needed {made} of the time, not {possible}."
    return f"{verdict} {best.reason}"
