"""Ranks options by their chances, and marks those tied with the best. The core ranks by points."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crib._oracle.results import Fields

GOALS = ("win", "game_points")
# A win is 2 game points and a loss is 2 against, so a chance of winning counts four times over.
GAME_POINTS_PER_WIN = 4
# By phase, chances of winning this close are tied: anywhere, and in an even game near its end.
# docs/strength.md sets them beside the errors.
MARGINS, _END_MARGINS = {"discard": 0.003, "play": 0.001}, {"discard": 0.01, "play": 0.005}
_NEAR_THE_END = 21
_DIGITS = 5


def as_chance(computed: float) -> float:
    """Without the noise of arithmetic, so that a certain win is 1 and points can break the tie."""
    return min(1.0, max(0.0, round(computed, _DIGITS)))


def chance_fields(win: float, skunk: float, skunked: float) -> Fields:
    win, skunk, skunked = map(as_chance, (win, skunk, skunked))
    game_points = round(GAME_POINTS_PER_WIN * (win - 0.5) + skunk - skunked, _DIGITS)
    return {"win": win, "skunk": skunk, "skunked": skunked, "game_points": game_points}


def margin_at(phase: str, to_go: int, win: float) -> float:
    """With the leader so far from the end, and that chance for the best option."""
    doubt: float = (4 * win * (1 - win)) ** 0.5
    return max(MARGINS[phase], _END_MARGINS[phase] * doubt * (to_go <= _NEAR_THE_END))


def rank_by_chances(options: list[Fields], goal: str, phase: str, to_go: int) -> None:
    """Where the goal ties, game points decide, and where they too are equal, points."""
    most = max(option["win"] for option in options)
    margin = margin_at(phase, to_go, most)
    least_win = most - margin if goal == "win" else 0

    def merit(option: Fields) -> tuple[float, ...]:
        points = option["mean"] + (option["pegging"] or 0)
        return min(option["win"], least_win), round(option["game_points"], 3), points

    options.sort(key=merit, reverse=True)
    least = options[0]["game_points"] - GAME_POINTS_PER_WIN * margin
    for option in options:
        option["tied"] = option["win"] >= least_win and option["game_points"] >= least
