"""The figures of drills, for a drill's summary and for `crib stats`."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from crib._drills.answers import COUNT, KINDS, Answer
from crib._drills.counting import by_topic
from crib.cli.text import columns

_RECENT_ANSWERS = 20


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
            recent = drill_figures(given[-_RECENT_ANSWERS:])
            drills[kind] = drill_figures(given) | {"recent": recent}
    if topics := {topic: drill_figures(own) for topic, own in by_topic(answers).items() if own}:
        drills[COUNT]["topics"] = topics
    return drills


def drill_table(drills: dict[str, dict[str, Any]], *, recent: bool) -> list[str]:
    rows = [["Drills", "Right", "Mean cost", "Helped"]]
    for kind, figures in drills.items():
        rows.append(_row(kind, figures))
        rows += [_row(f"  {topic}", own) for topic, own in figures.get("topics", {}).items()]
        if recent and figures["answers"] + figures["helped"] > _RECENT_ANSWERS:
            rows.append(_row(f"{kind}, last {_RECENT_ANSWERS}", figures["recent"]))
    return columns(rows, "<>>>")


def _row(label: str, figures: dict[str, Any]) -> list[str]:
    cost = "-" if figures["error_rate"] is None else f"{figures['error_rate']:.2%}"
    if "points_out" in figures:
        cost = f"{figures['points_out']:.1f} pts"
    return [label, f"{figures['correct']} of {figures['answers']}", cost, str(figures["helped"])]
