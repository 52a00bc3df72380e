"""Says why a choice was a mistake, from the oracle's figures alone."""

from __future__ import annotations

from crib._game.view import View
from crib._oracle.results import Option

# Less than this rounds to no points at all.
_NOTICEABLE = 0.05
# Away from the end of the game, a point is never worth this much chance of winning.
_DEAREST_POINT = 0.06


def points_of(option: Option) -> float:
    return option.mean + (option.pegging or 0)


def throw_reason(view: View, chosen: Option, best: Option, cost: float) -> str:
    hand = (best.hand or 0) - (chosen.hand or 0)
    crib = best.mean - chosen.mean - hand
    lost = {
        "in the hand": hand,
        "in the crib" if view.dealer else "in the crib given away": crib,
        "in pegging": (best.pegging or 0) - (chosen.pegging or 0),
    }
    return _reason(view, lost, cost)


def lay_reason(view: View, chosen: Option, best: Option, cost: float, passed_up: int) -> str:
    reason = _reason(view, {"in pegging, net of the replies": best.mean - chosen.mean}, cost)
    if passed_up > 0:
        return f"It passes up {passed_up} at once. {reason}"
    if passed_up < 0:
        return f"It pegs {-passed_up} more at once, but {reason[0].lower()}{reason[1:]}"
    return reason


def skunk_reason(chosen: Option, best: Option) -> str:
    given, taken = (
        (best.skunk or 0) - (chosen.skunk or 0),
        (chosen.skunked or 0) - (best.skunked or 0),
    )
    if given > taken:
        return f"It gives a skunk {chosen.skunk:.0%} of the time, instead of {best.skunk:.0%}."
    return f"It is skunked {chosen.skunked:.0%} of the time, instead of {best.skunked:.0%}."


def _reason(view: View, lost: dict[str, float], cost: float) -> str:
    """`lost` has the mean points lost in each part of the deal."""
    needs = "needing {} against {}".format(*(view.target - score for score in view.scores))
    points = sum(lost.values())
    if points < _NOTICEABLE:
        scores = f"{-points:.1f} more" if -points >= _NOTICEABLE else "as much"
        return f"Position on the board decides: it averages {scores}, but wins less when {needs}."
    reason = f"On average it loses {_parts(lost, 1)}"
    if gains := _parts(lost, -1):
        reason += f"; it gains only {gains}"
    if cost > _DEAREST_POINT * points:
        reason += f". Position on the board, {needs}, raises the cost"
    return f"{reason}."


def _parts(lost: dict[str, float], sign: int) -> str:
    """The losses, or with a sign of -1 the gains, largest first."""
    sized = sorted(((sign * points, place) for place, points in lost.items()), reverse=True)
    shown = [part for part in sized if part[0] >= _NOTICEABLE] or sized[: sign > 0]
    return ", ".join(f"{max(points, 0.1):.1f} {place}" for points, place in shown)
