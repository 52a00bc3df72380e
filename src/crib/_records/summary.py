"""What the store keeps of a finished game, and the statistics that rest on that."""

# Postponed annotations would hide NotRequired from `Summary.__required_keys__`.
import datetime
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from crib._oracle.ranking import GAME_POINTS_PER_WIN
from crib._players.computer import LEVELS
from crib._records.daily import read_date, streaks
from crib._records.record import ME, game_score

_MOST_PERIODS = 6


class Summary(TypedDict):
    """Each list of points is the person's, with an entry for each time that they were counted."""

    level: str
    daily: str | None
    helped: bool
    target: int
    scores: list[int]
    skunk: int
    hands: list[int]
    cribs: list[int]
    pegging: list[int]
    # The scores of a game that began from a chosen position.
    start: NotRequired[list[int]]
    # The chance of winning lost by each of the person's real choices.
    throw_costs: NotRequired[list[float]]
    lay_costs: NotRequired[list[float]]
    # The kind of drill for each clear mistake, by its phase and its place among those costs.
    drills: NotRequired[dict[str, str]]


def statistics_of(finished: Sequence[Summary], today: datetime.date) -> dict[str, Any]:
    """The games are oldest first. Those from a position are only counted."""
    games = [game for game in finished if "start" not in game]
    by_level = {level: [game for game in games if game["level"] == level] for level in LEVELS}
    streak, longest = streaks({read_date(game["daily"]) for game in games if game["daily"]}, today)
    return _figures(games) | {
        "streak": streak,
        "longest_streak": longest,
        "levels": {level: _figures(played) for level, played in by_level.items() if played},
        "periods": _periods(games),
        "positions": len(finished) - len(games),
    }


def _figures(games: list[Summary]) -> dict[str, Any]:
    wins = [game["scores"][ME] == game["target"] for game in games]
    skunks = [won for game, won in zip(games, wins, strict=True) if game["skunk"]]
    return {
        "games": len(games),
        "wins": sum(wins),
        "win_rate": _mean(wins),
        "skunks": skunks.count(True),
        "skunked": skunks.count(False),
        "game_points": _game_points(wins.count(True), skunks.count(True)),
        "game_points_against": _game_points(wins.count(False), skunks.count(False)),
        "helped": sum(game["helped"] for game in games),
        "mean_game_score": _mean([game_score(game["scores"], game["target"]) for game in games]),
        "mean_hand": _mean([points for game in games for points in game["hands"]]),
        "mean_crib": _mean([points for game in games for points in game["cribs"]]),
        "mean_pegging": _mean([points for game in games for points in game["pegging"]]),
        "throw_error_rate": _mean([cost for game in games for cost in game.get("throw_costs", ())]),
        "pegging_error_rate": _mean([cost for game in games for cost in game.get("lay_costs", ())]),
    }


def _game_points(wins: int, skunks: int) -> int:
    return wins * GAME_POINTS_PER_WIN // 2 + skunks  # that constant counts the loser's side too


def _periods(games: list[Summary]) -> list[dict[str, Any]]:
    """The figures for a few equal runs of games, oldest first."""
    size = -(-len(games) // _MOST_PERIODS) or 1
    return [
        {"first_game": first + 1, **_figures(games[first : first + size])}
        for first in range(0, len(games), size)
    ]


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
