"""Puts options in order, and marks those that are tied with the best."""

from __future__ import annotations

from crib._oracle.results import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from crib._cards import Card

    # An option's fields, while they are being gathered.
    Fields: TypeAlias = dict[str, Any]

GOALS = ("win", "game_points")
# A win is 2 game points and a loss is 2 against, so a chance of winning counts four times over.
GAME_POINTS_PER_WIN = 4
# Chances of winning this close are tied. docs/strength.md has the errors that set them.
THROW_MARGIN, LAY_MARGIN = 0.003, 0.001
# Exact figures that are equal can still differ in their last bits.
_ROUNDING = 1e-9
_BLANK = dict.fromkeys(Option.__annotations__)


def new_option(
    cards: tuple[Card, ...],
    mean: float,
    margin: float,
    hand: float | None = None,
    crib: float | None = None,
) -> Fields:
    """Every field, in Option's order, which makes it quick to build."""
    fields = _BLANK.copy()
    fields["cards"], fields["mean"], fields["margin"] = cards, mean, margin
    fields["hand"], fields["crib"] = hand, crib
    return fields


def chance_fields(win: float, skunk: float, skunked: float) -> Fields:
    """Without the noise of arithmetic, so that a certain win is 1 and points can break the tie."""
    win, skunk, skunked = (min(1.0, max(0.0, round(p, 5))) for p in (win, skunk, skunked))
    game_points = round(GAME_POINTS_PER_WIN * (win - 0.5) + skunk - skunked, 5)
    return {"win": win, "skunk": skunk, "skunked": skunked, "game_points": game_points}


def rank_by_points(options: list[Fields]) -> None:
    options.sort(key=lambda option: -option["mean"])
    least = options[0]["mean"] - options[0]["margin"] - _ROUNDING
    for option in options:
        option["tied"] = option["mean"] + option["margin"] >= least


def rank_by_chances(options: list[Fields], goal: str, margin: float) -> None:
    """Where the goal ties, game points decide, and where they too are equal, points."""
    least_win = max(option["win"] for option in options) - margin if goal == "win" else 0

    def merit(option: Fields) -> tuple[float, ...]:
        points = option["mean"] + (option["pegging"] or 0)
        return min(option["win"], least_win), round(option["game_points"], 3), points

    options.sort(key=merit, reverse=True)
    least = options[0]["game_points"] - GAME_POINTS_PER_WIN * margin
    for option in options:
        option["tied"] = option["win"] >= least_win and option["game_points"] >= least
