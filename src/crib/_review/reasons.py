"""Grades an error, and says why it was one."""

from crib._game.view import View
from crib._oracle.endgame_reasons import is_last_deal
from crib._oracle.reasons import NOTICEABLE, comparison, points_of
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
    what, often, instead = "is skunked", chosen.skunked, best.skunked
    if given > taken:
        what, often, instead = "gives a skunk", chosen.skunk, best.skunk
    return f"The choice made {what} {often:.0%} of the time, instead of {instead:.0%}."


def choice_reason(view: View, chosen: Option, best: Option, cost: float, names_best: bool) -> str:
    """From options that are explained."""
    mine, theirs = (view.target - score for score in view.scores)
    needs = f"needing {mine} against {theirs}"
    said = [f"Chosen: {chosen.reason}", f"Best: {best.reason}"] if names_best else [chosen.reason]
    if is_last_deal((mine, theirs)):
        return " ".join(filter(None, [*said, f"Position on the board, {needs}, decides."]))
    said.append(comparison(chosen, best, view.dealer))
    points = points_of(best) - points_of(chosen)
    if points < NOTICEABLE:
        said.append(f"Position on the board decides: it wins less when {needs}.")
    elif cost > _DEAREST_POINT * points:
        said.append(f"Position on the board, {needs}, raises the cost.")
    return " ".join(filter(None, said))
