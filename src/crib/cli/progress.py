"""The figures of drills, for a drill's summary and for `crib stats`."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from crib._drills.answers import Answer
from crib.cli.text import columns


def drill_figures(answers: Sequence[Answer]) -> dict[str, Any]:
    """Answers that had help are counted apart, and are in no other figure."""
    own = [answer for answer in answers if not answer.helped]
    return {
        "answers": len(own),
        "correct": sum(answer.correct for answer in own),
        "error_rate": fmean(answer.cost for answer in own) if own else None,
        "helped": len(answers) - len(own),
    }


def drill_table(groups: dict[str, dict[str, Any]]) -> list[str]:
    rows = [["Drills", "Right", "Mean cost", "Helped"]]
    for label, figures in groups.items():
        cost = "-" if figures["error_rate"] is None else f"{figures['error_rate']:.2%}"
        right = f"{figures['correct']} of {figures['answers']}"
        rows.append([label, right, cost, str(figures["helped"])])
    return columns(rows, "<>>>")
