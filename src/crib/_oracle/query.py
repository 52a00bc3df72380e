"""What the two oracles share: their options, and the making of their advice."""

from __future__ import annotations

from crib import _core
from crib._checks import (
    check_choice,
    check_flag,
    check_integer,
    check_scores,
    check_seed,
    check_target,
)
from crib._errors import CribError
from crib._oracle.ranking import GOALS, rank_by_chances
from crib._oracle.results import Advice, Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._oracle.results import Fields

SAMPLES = 50_000
MODELS = ("medium", "unknown", "hard")
_MOST_SAMPLES, _TARGET = _core.MOST_SAMPLES, 121
FAR_OFF = (0, 0, _TARGET)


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
        self.asks_hard = scores is not None or self.opponent == "hard"
        self.notes: list[str] = []

    def _check_goal(self, goal: object) -> str:
        spelt = "_".join(goal.replace("-", " ").split()) if isinstance(goal, str) else goal
        checked = check_choice("goal", spelt, GOALS)
        if checked != "win" and self.scores is None:
            raise CribError("game points depend on the scores, so give those too")
        return checked

    @property
    def standing(self) -> tuple[int, int, int]:
        """My score, theirs and the target. With no scores, the end of the game is far off."""
        return FAR_OFF if self.scores is None else (*self.scores, self.target)

    @property
    def needs(self) -> int | None:
        return None if self.scores is None else self.target - self.scores[0]

    def ranked(
        self, figures: _core.Figures, options: list[Fields], phase: str
    ) -> tuple[Option, ...]:
        """The options are in the figures' order."""
        if self.scores is None:
            options = [options[place] for place in figures.order]
        else:
            rank_by_chances(options, self.goal, phase, self.target - max(self.scores))
        return tuple(map(Option._adopt, options))

    def advice(
        self,
        options: tuple[Option, ...],
        fitted: float | None = None,
        holdings: tuple[float, ...] | None = None,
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
                "goal": None if self.scores is None else self.goal,
                "holdings": holdings,
            }
        )
