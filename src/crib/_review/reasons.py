"""Grades an error, and says why it was one."""

from __future__ import annotations

from crib._game.view import View
from crib._oracle.reasons import NOTICEABLE, comparison, percent, points_of
from crib._oracle.results import Option

# The least chance of winning that each grade costs, as it is shown.
GRADES = {"blunder": 0.04, "mistake": 0.01, "slip": 0.0}
# Away from the end of the game, a point is never worth this much chance of winning.
_DEAREST_POINT = 0.06


def grade_of(cost: float) -> str:
    return next(grade for grade, least in GRADES.items() if round(cost, 3) >= least)


def skunk_reason(chosen: Option, best: Option) -> str:
    given, taken = (
        (best.skunk or 0) - (chosen.skunk or 0),
        (chosen.skunked or 0) - (best.skunked or 0),
    )
    if given > taken:
        return f"It gives a skunk {chosen.skunk:.0%} of the time, instead of {best.skunk:.0%}."
    return f"It is skunked {chosen.skunked:.0%} of the time, instead of {best.skunked:.0%}."


def choice_reason(view: View, chosen: Option, best: Option, cost: float, names_best: bool) -> str:
    """From options that are explained."""
    said = [chosen.reason, best.reason if names_best else None] * (chosen.hand is None)
    said.append(comparison(chosen, best, view.dealer))
    mine, theirs = (view.target - score for score in view.scores)
    needs, points = f"needing {mine} against {theirs}", points_of(best) - points_of(chosen)
    if chosen.at_least and best.at_least:
        made, possible = (sum(one[mine : mine + 1]) for one in (chosen.at_least, best.at_least))
        if possible > made + 0.01:
            often = f"{percent(made)} of the time, not {percent(possible)}"
            said.append(f"Its hand has the {mine} needed {often}.")
        else:
            said.append(best.reason if names_best else chosen.reason)
    if points < NOTICEABLE:
        said.append(f"Position on the board decides: it wins less when {needs}.")
    elif cost > _DEAREST_POINT * points:
        said.append(f"Position on the board, {needs}, raises the cost.")
    return " ".join(filter(None, said))
