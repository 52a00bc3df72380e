"""Shows your wins, skunks, averages, error rates, daily streak and drills."""

from __future__ import annotations

import datetime
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from crib._oracle.ranking import GAME_POINTS_PER_WIN
from crib._players.computer import LEVELS
from crib._records.daily import read_date, streaks
from crib._records.record import ME, game_score
from crib._records.summary import Summary
from crib.cli.flags import add_json
from crib.cli.progress import drill_table, drills_by_kind
from crib.cli.store import Store
from crib.cli.text import columns, print_json, print_wrapped

# Each JSON field's label and format.
_ROWS = {
    "games": ("Games", "d"),
    "wins": ("Won", "d"),
    "win_rate": ("Win rate", ".0%"),
    "skunks": ("Skunks given", "d"),
    "skunked": ("Skunks taken", "d"),
    "game_points": ("Game points won", "d"),
    "game_points_against": ("Game points lost", "d"),
    "helped": ("With help", "d"),
    "mean_game_score": ("Mean game score", ".1f"),
    "mean_hand": ("Mean hand", ".2f"),
    "mean_crib": ("Mean crib", ".2f"),
    "mean_pegging": ("Mean pegging", ".2f"),
    "throw_error_rate": ("Lost per throw", ".2%"),
    "pegging_error_rate": ("Lost per lay", ".2%"),
}
_MOST_PERIODS = 6


def add_arguments(parser: ArgumentParser) -> None:
    add_json(parser)


def run(arguments: Namespace) -> int:
    with Store() as store:
        finished, answers = store.summaries().values(), store.answers()
    games = [game for game in finished if "start" not in game]
    positions, drills = len(finished) - len(games), drills_by_kind(answers)
    overall = _figures(games)
    by_level = {level: [game for game in games if game["level"] == level] for level in LEVELS}
    levels = {level: _figures(played) for level, played in by_level.items() if played}
    dates = {read_date(game["daily"]) for game in games if game["daily"]}
    streak, longest = streaks(dates, datetime.date.today())
    periods = _periods(games)
    if arguments.json:
        daily = {"streak": streak, "longest_streak": longest}
        practice = {"positions": positions, "drills": drills}
        print_json({**overall, **daily, "levels": levels, "periods": periods, **practice})
        return 0
    if games:
        print(*_table(levels | {"all": overall} if len(levels) > 1 else levels), sep="\n")
        print_wrapped("", "Error rate: the chance of winning lost per choice")
        print(*_trend(periods), sep="\n")
        print(f"\nDaily streak: {streak} (longest {longest})")
    elif not positions:
        print_wrapped("No finished games yet. Run crib to play one.")
    if positions:
        print_wrapped(f"Games from a position, which are left out: {positions}")
    if drills:
        print("", *drill_table(drills, recent=True), sep="\n")
    return 0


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


def _table(groups: dict[str, dict[str, Any]]) -> list[str]:
    rows = [["", *groups]]
    for field, (label, _) in _ROWS.items():
        rows.append([label, *(_cell(group, field) for group in groups.values())])
    return columns(rows, "<" + ">" * len(groups))


def _trend(periods: list[dict[str, Any]]) -> list[str]:
    fields = {"Throws": "throw_error_rate", "Pegging": "pegging_error_rate", "With help": "helped"}
    rows = [["Games", *fields]]
    for period in periods:
        first, last = period["first_game"], period["first_game"] + period["games"] - 1
        span = f"{first}-{last}" if last > first else str(first)
        rows.append([span, *(_cell(period, field) for field in fields.values())])
    return columns(rows, "<>>>")


def _cell(figures: dict[str, Any], field: str) -> str:
    return "-" if figures[field] is None else format(figures[field], _ROWS[field][1])
