"""What the store keeps of a drill, and the progress that it shows."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

CHOICES, COUNT = ("throw", "lay", "endgame"), "count"
KINDS = (*CHOICES, COUNT)
TOPICS = ("plain hands", "double runs", "flushes", "nobs", "cribs")
RECENT_ANSWERS = 20
_DAY = 24 * 60 * 60
# Each right answer in a row makes the wait this many times longer.
_GROWTH, _LONGEST_RUN = 3, 6


class Answer(NamedTuple):
    """`saved` is in Unix seconds, and `mistake` names the one that the position came from.

    For a count, `mistake` is the hand's topic and `cost` the points by which the answer was out.
    """

    saved: float
    kind: str
    correct: bool
    cost: float
    helped: bool
    mistake: str | None


def due_times(answers: Sequence[Answer]) -> dict[str, float]:
    """When each mistake comes back: at once after a miss, and otherwise in 1, 3, 9... days."""
    runs: dict[str, int] = {}
    due = {}
    for answer in answers:
        if (name := answer.mistake) and answer.kind != COUNT:
            is_known = answer.correct and not answer.helped
            run = runs[name] = min(runs.get(name, 0) + 1, _LONGEST_RUN) if is_known else 0
            due[name] = answer.saved + (_DAY * _GROWTH ** (run - 1) if run else 0)
    return due


def by_topic(answers: Sequence[Answer]) -> dict[str, list[Answer]]:
    counts = [answer for answer in answers if answer.kind == COUNT]
    return {topic: [answer for answer in counts if answer.mistake == topic] for topic in TOPICS}


def drill_figures(answers: Sequence[Answer]) -> dict[str, Any]:
    """Answers that had help are counted apart, and are in no other figure."""
    own = [answer for answer in answers if not answer.helped]
    cost = fmean(answer.cost for answer in own) if own else None
    figures = {
        "answers": len(own),
        "correct": sum(answer.correct for answer in own),
        "error_rate": cost,
        "helped": len(answers) - len(own),
    }
    # A count's cost is in points, and no chance of winning.
    is_count = answers[0].kind == COUNT
    return figures | {"error_rate": None, "points_out": cost} if is_count else figures


def drills_by_kind(answers: Sequence[Answer]) -> dict[str, dict[str, Any]]:
    drills = {}
    for kind in KINDS:
        if given := [answer for answer in answers if answer.kind == kind]:
            recent = drill_figures(given[-RECENT_ANSWERS:])
            drills[kind] = drill_figures(given) | {"recent": recent}
    if topics := {topic: drill_figures(own) for topic, own in by_topic(answers).items() if own}:
        drills[COUNT]["topics"] = topics
    return drills
