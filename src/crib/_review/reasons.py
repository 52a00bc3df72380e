"""Grades an error."""

# The least chance of winning that each grade costs, as it is shown.
GRADES = {"blunder": 0.04, "mistake": 0.01, "slip": 0.0}


def grade_of(cost: float) -> str:
    return next(grade for grade, least in GRADES.items() if round(cost, 3) >= least)
