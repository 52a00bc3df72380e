"""The options of a question to the oracle, and their defaults."""

from typing import NamedTuple

from crib import _core
from crib._checks import (
    EFFORT,
    check_choice,
    check_effort,
    check_flag,
    check_integer,
    check_seconds,
    check_seed,
)
from crib._errors import CribError
from crib._game.view import View
from crib._hard_model import strategy_of

OPPONENT, GOAL = "person", "win"
MODELS = ("person", "hard", "medium", "unknown")
CLASSIC = ("medium", "unknown")  # the evaluator has no model of these, so they give points alone
GOALS = ("win", "game_points", "points")
SAMPLES = 50_000
FAR_OFF = (0, 0, 121)


class Query(NamedTuple):
    """`samples` is 0 for exact figures. Without `has_scores`, the end of the game is far off."""

    has_scores: bool = True
    opponent: str = OPPONENT
    effort: str = EFFORT
    goal: str = GOAL
    samples: int = 0
    seed: int = 0
    explain: bool = False
    seconds: float | None = None

    def standing(self, view: View) -> tuple[int, int, int]:
        """My score, theirs and the target."""
        return (*view.scores, view.target) if self.has_scores else FAR_OFF

    @property
    def believed(self) -> str:
        """Whom the chances assume."""
        return OPPONENT if self.opponent in CLASSIC else self.opponent

    @property
    def thrower(self) -> _core.Strategy | None:
        """Whose throws a crib's points assume, or None for any two cards."""
        if self.opponent == "unknown":
            return None
        return strategy_of("medium" if self.opponent == "medium" else "hard")


def read_query(
    has_scores: bool,
    samples: object = None,
    exact: object = False,
    seed: object = None,
    opponent: object = OPPONENT,
    goal: object = GOAL,
    explain: object = False,
    effort: object = EFFORT,
    seconds: object = None,
) -> Query:
    model = check_choice("opponent", opponent, MODELS)
    deals = SAMPLES if model in CLASSIC else 0
    if samples is not None:
        deals = check_integer("samples", samples, 1, _core.MOST_SAMPLES)
    if check_flag("exact", exact):
        deals = 0
    if isinstance(goal, str) and goal not in GOALS:
        goal = "_".join(goal.replace("-", " ").split())
    aim = check_choice("goal", goal, GOALS)
    if aim == "game_points" and not has_scores:
        raise CribError("game points depend on the scores, so give those too")
    return Query(
        has_scores,
        model,
        check_effort(effort),
        "points" if model == "person" and not has_scores else aim,
        deals,
        0 if seed is None and not deals else check_seed(seed),
        check_flag("explain", explain),
        None if seconds is None else check_seconds("seconds", seconds),
    )
