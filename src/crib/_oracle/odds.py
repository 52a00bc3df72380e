"""The chance of winning before a deal."""

from crib._checks import check_flag, check_scores, check_target
from crib._hard_model import hard_model


def odds(scores: tuple[int, int], *, dealer: bool, target: int = 121) -> float:
    """My chance of winning from `(mine, theirs)` before a deal, with strong play on both sides."""
    target = check_target(target)
    mine, theirs = check_scores(scores, target)
    return round(hard_model().chances(check_flag("dealer", dealer), mine, theirs, target)[0], 6)
