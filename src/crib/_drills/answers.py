"""What the store keeps of a drill."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

CHOICES, COUNT = ("throw", "lay", "endgame"), "count"
KINDS = (*CHOICES, COUNT)
_DAY = 24 * 60 * 60
# Each right answer in a row makes the wait this many times longer.
_GROWTH, _LONGEST_RUN = 3, 6


@dataclass(frozen=True)
class Answer:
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
