"""Shows your wins, skunks, averages and daily streak."""

from __future__ import annotations

import datetime
from argparse import ArgumentParser, Namespace
from typing import Any

from crib._computer import LEVELS
from crib._daily import read_date, streaks
from crib._records import ME, game_score
from crib.cli.flags import add_json
from crib.cli.store import Store
from crib.cli.summary import Summary
from crib.cli.text import columns, print_json, print_wrapped

# Each JSON field's label and format.
_ROWS = {
    "games": ("Games", "d"),
    "wins": ("Won", "d"),
    "win_rate": ("Win rate", ".0%"),
    "skunks": ("Skunks given", "d"),
    "skunked": ("Skunks taken", "d"),
    "helped": ("With help", "d"),
    "mean_game_score": ("Mean game score", ".1f"),
    "mean_hand": ("Mean hand", ".2f"),
    "mean_crib": ("Mean crib", ".2f"),
    "mean_pegging": ("Mean pegging", ".2f"),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_json(parser)


def run(arguments: Namespace) -> int:
    with Store() as store:
        games = store.summaries()
    overall = _figures(games)
    by_level = {level: [game for game in games if game["level"] == level] for level in LEVELS}
    levels = {level: _figures(played) for level, played in by_level.items() if played}
    dates = {read_date(game["daily"]) for game in games if game["daily"]}
    streak, longest = streaks(dates, datetime.date.today())
    if arguments.json:
        print_json({**overall, "streak": streak, "longest_streak": longest, "levels": levels})
    elif games:
        print(*_table(levels | {"all": overall} if len(levels) > 1 else levels), sep="\n")
        print(f"\nDaily streak: {streak} (longest {longest})")
    else:
        print_wrapped("No finished games yet. Run crib to play one.")
    return 0


def _figures(games: list[Summary]) -> dict[str, Any]:
    wins = [game["scores"][ME] == game["target"] for game in games]
    skunks = [won for game, won in zip(games, wins, strict=True) if game["skunk"]]
    return {
        "games": len(games),
        "wins": sum(wins),
        "win_rate": _mean([*wins]),
        "skunks": skunks.count(True),
        "skunked": skunks.count(False),
        "helped": sum(game["helped"] for game in games),
        "mean_game_score": _mean([game_score(game["scores"], game["target"]) for game in games]),
        "mean_hand": _mean([points for game in games for points in game["hands"]]),
        "mean_crib": _mean([points for game in games for points in game["cribs"]]),
        "mean_pegging": _mean([points for game in games for points in game["pegging"]]),
    }


def _mean(values: list[int]) -> float | None:
    return sum(values) / len(values) if values else None


def _table(groups: dict[str, dict[str, Any]]) -> list[str]:
    rows = [["", *groups]]
    for field, (label, form) in _ROWS.items():
        figures = [group[field] for group in groups.values()]
        rows.append([label, *("-" if one is None else format(one, form) for one in figures)])
    return columns(rows, "<" + ">" * len(groups))
