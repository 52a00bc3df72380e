"""The chance of winning before a deal."""

from __future__ import annotations

from crib._checks import check_flag, check_scores, check_target
from crib._hard_model import hard_model


def odds(scores: tuple[int, int], *, dealer: bool, target: int = 121) -> float:
    """My chance of winning from `(mine, theirs)` before a deal, with strong play on both sides."""
    target = check_target(target)
    mine, theirs = check_scores(scores, target)
    if check_flag("dealer", dealer):
        return round(hard_model().dealer_chance(mine, theirs, target), 6)
    return round(1 - hard_model().dealer_chance(theirs, mine, target), 6)
