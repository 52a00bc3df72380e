"""Ranks options by a goal, and marks those tied with the best."""

from __future__ import annotations

from crib._oracle.results import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from crib._oracle.chances import Value
    from crib._oracle.query import Query
    from crib._oracle.results import Fields

# A win is 2 game points and a loss is 2 against, so a chance of winning counts four times over.
GAME_POINTS_PER_WIN = 4
# By phase, chances of winning this close are tied: anywhere, and in an even game near its end.
# docs/strength.md sets them beside the errors.
MARGINS, _END_MARGINS = {"discard": 0.003, "play": 0.001}, {"discard": 0.01, "play": 0.005}
_NEAR_THE_END = 21
# The digits of game points that are more than noise. Past those, points decide.
_DIGITS = {"discard": 3, "play": 6}
_ROUNDING = 1e-6
# Against one hidden card, a loss of this much is no error of the learnt values.
_PLAIN_LOSS = 0.05


def margin_at(phase: str, to_go: int, win: float) -> float:
    """With the leader so far from the end, and that chance for the best option."""
    evenness: float = (4 * win * (1 - win)) ** 0.5
    return max(MARGINS[phase], _END_MARGINS[phase] * evenness * (to_go <= _NEAR_THE_END))


def ranked(query: Query, options: list[Fields], values: Sequence[Value]) -> tuple[Option, ...]:
    """The options and any values are in the core's order. The options get their chances."""
    for option, value in zip(options, values, strict=False):
        lead = GAME_POINTS_PER_WIN * (value.win - 0.5) + value.skunk - value.skunked
        option.update(win=value.win, skunk=value.skunk, skunked=value.skunked)
        option["game_points"] = round(lead, 7)
    if query.goal == "points":
        options = _by_points(options)
    elif values:
        options = _by_chances(query, options, values)
    else:
        options = sorted(options, key=lambda option: -option["mean"])
    return tuple([Option._adopt(option.copy()) for option in options])


def is_close(best: Option, other: Option) -> bool:
    """Whether the chances cannot part two options, so that points decide."""
    digits = _DIGITS[_phase_of(best.cards)]
    return round(other.game_points or 0, digits) >= round(best.game_points or 0, digits)


def _phase_of(cards: Sequence[object]) -> str:
    return "play" if len(cards) == 1 else "discard"


def _points(option: Fields) -> float:
    points: float = option["mean"] + (option["pegging"] or 0)
    return points


def _by_points(options: list[Fields]) -> list[Fields]:
    best = max(options, key=_points)
    for option in options:
        gap = _points(best) - _points(option)
        option["tied"] = gap <= best["margin"] + option["margin"] + _ROUNDING
    return sorted(options, key=_points, reverse=True)


def _by_chances(query: Query, options: list[Fields], values: Sequence[Value]) -> list[Fields]:
    """Where the goal ties, game points decide, and where they too are equal, points."""
    phase = _phase_of(options[0]["cards"])
    most = max(value.win for value in values)
    margin = margin_at(phase, min(query.needs), most)
    least_win = most - margin if query.goal == "win" else 0
    # The margin allows for estimates. It does not excuse a lay that counting shows to be worse.
    is_counted = (phase, query.goal) == ("play", "win")
    for option, value in zip(options, values, strict=True):
        option["tied"] = value.win >= least_win and not (is_counted and _is_worse(value, values))

    def order(option: Fields) -> tuple[float, ...]:
        wins_at_once = option["win"] == 1 and (option["share"] or 0)  # as hard does
        game_points = round(option["game_points"], _DIGITS[phase])
        return (
            option["tied"],
            min(option["win"], least_win),
            game_points,
            wins_at_once,
            _points(option),
        )

    options = sorted(options, key=order, reverse=True)
    least = options[0]["game_points"] - GAME_POINTS_PER_WIN * margin
    for option in options:
        option["tied"] &= option["game_points"] >= least
    return options


def _is_worse(value: Value, others: Sequence[Value]) -> bool:
    return any(one.win == 1 or _dominates(one, value) for one in others if one.win > value.win)


def _dominates(one: Value, other: Value) -> bool:
    pairs = zip(one.by_card.values(), other.by_card.values(), strict=True)
    gains = [ones.win - others.win for ones, others in pairs]
    return bool(gains) and min(gains) >= -_ROUNDING and max(gains) >= _PLAIN_LOSS
