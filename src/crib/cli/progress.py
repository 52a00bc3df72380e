"""The table of drills, for a drill's summary and for `crib stats`."""

from typing import Any

from crib._drills.answers import RECENT_ANSWERS
from crib.cli.text import columns


def drill_table(drills: dict[str, dict[str, Any]], *, recent: bool) -> list[str]:
    rows = [["Drills", "Right", "Mean cost", "Helped"]]
    for kind, figures in drills.items():
        rows.append(_row(kind, figures))
        rows += [_row(f"  {topic}", own) for topic, own in figures.get("topics", {}).items()]
        if recent and figures["answers"] + figures["helped"] > RECENT_ANSWERS:
            rows.append(_row(f"{kind}, last {RECENT_ANSWERS}", figures["recent"]))
    return columns(rows, "<>>>")


def _row(label: str, figures: dict[str, Any]) -> list[str]:
    cost = "-" if figures["error_rate"] is None else f"{figures['error_rate']:.2%}"
    if "points_out" in figures:
        cost = f"{figures['points_out']:.1f} pts"
    return [label, f"{figures['correct']} of {figures['answers']}", cost, str(figures["helped"])]
