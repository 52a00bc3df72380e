"""What the two oracles share: their options, and the making of their advice."""

from __future__ import annotations

from time import monotonic

from crib import _core
from crib._checks import (
    check_choice,
    check_flag,
    check_integer,
    check_scores,
    check_seconds,
    check_seed,
    check_target,
)
from crib._errors import CribError
from crib._oracle.results import Advice, Option
from crib._strategies import strategy_of

SAMPLES = 50_000
MODELS = ("medium", "unknown", "hard", "person")
BELIEVED = ("hard", "person")  # the evaluator's own
EFFORTS = ("quick", "normal", "deep")
GOALS = ("win", "game_points", "points")
_MOST_SAMPLES, _TARGET, _NORMAL = _core.MOST_SAMPLES, 121, "normal"
FAR_OFF = (0, 0, _TARGET)


def believed(opponent: str) -> str:
    """Whom the chances assume."""
    return "hard" if opponent == "hard" else "person"


def thrower(opponent: str) -> _core.Strategy | None:
    """Whose throws a crib's points assume, or None for any two cards."""
    if opponent == "unknown":
        return None
    return strategy_of("hard" if opponent in BELIEVED else opponent)


class Query:
    """Checked options. `samples` is 0 for an exact answer."""

    def __init__(
        self,
        samples: object,
        exact: object,
        seed: object,
        opponent: object,
        scores: object,
        target: object,
        goal: object,
        explain: object,
        effort: object,
        seconds: object,
    ) -> None:
        # The usual values skip their checks, which would take longer than the quickest kernel.
        is_usual = samples is SAMPLES or samples is None
        self.samples = SAMPLES if is_usual else check_integer("samples", samples, 1, _MOST_SAMPLES)
        self.seed = 0 if seed is None and exact is True else check_seed(seed)
        if exact is True or (exact is not False and check_flag("exact", exact)):
            self.samples = 0
        self.opponent = check_choice("opponent", opponent, MODELS)
        self.target = _TARGET if target is _TARGET else check_target(target)
        self.scores = None if scores is None else check_scores(scores, self.target)
        self.goal = "win" if type(goal) is str and goal == "win" else self._check_goal(goal)
        self.explain = explain is not False and check_flag("explain", explain)
        self.effort = _NORMAL if effort is _NORMAL else check_choice("effort", effort, EFFORTS)
        self.deadline = None if seconds is None else monotonic() + check_seconds("seconds", seconds)
        if scores is None and self.opponent == "person":
            self.goal = "points"
        self.is_evaluated = scores is not None or self.opponent in BELIEVED
        # The core alone answers a plain query, and its options are built when they are read.
        self.is_plain = not (self.is_evaluated or self.explain) and self.goal == "win"
        self.notes: list[str] = []

    def _check_goal(self, goal: object) -> str:
        spelt = "_".join(goal.replace("-", " ").split()) if isinstance(goal, str) else goal
        checked = check_choice("goal", spelt, GOALS)
        if checked == "game_points" and self.scores is None:
            raise CribError("game points depend on the scores, so give those too")
        return checked

    @property
    def standing(self) -> tuple[int, int, int]:
        """My score, theirs and the target. With no scores, the end of the game is far off."""
        return FAR_OFF if self.scores is None else (*self.scores, self.target)

    @property
    def needs(self) -> tuple[int, int]:
        mine, theirs, target = self.standing
        return target - mine, target - theirs

    def advice(
        self,
        options: tuple[Option, ...],
        fitted: float | None = None,
        count: int | None = None,
        holdings: tuple[float, ...] | None = None,
        exploitability: float | None = None,
    ) -> Advice:
        return Advice._adopt(
            {
                "options": options,
                "method": "sampled" if self.samples else "exact",
                "samples": self.samples or None,
                "seed": self.seed if self.samples else None,
                "opponent": self.opponent,
                "fitted": fitted,
                "notes": tuple(self.notes),
                "goal": None if self.scores is None and self.goal == "win" else self.goal,
                "holdings": holdings,
                "effort": self.effort if self.is_evaluated else None,
                "needs": None if self.scores is None else self.needs,
                "count": count,
                "exploitability": exploitability,
            }
        )
