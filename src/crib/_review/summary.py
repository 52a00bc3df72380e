"""What the store keeps of a finished game, and the statistics that rest on that."""

# Postponed annotations would hide NotRequired from `Summary.__required_keys__`.
import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NotRequired, TypedDict

from crib._checks import check_workers
from crib._core import GAME_POINTS_PER_WIN
from crib._errors import CribError
from crib._game.deal import Turn
from crib._game.game import Game, deal_records
from crib._game.log import events_of
from crib._players import LEVELS
from crib._records.daily import read_date
from crib._records.record import ME, Record, game_score
from crib._review.choices import Choice, drill_of, is_real_choice
from crib._threads import on_threads
from crib.events import Scored, Turned, Won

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


def summarise(record: Record) -> Summary:
    events = record.game.events
    points: dict[str, list[int]] = {"hand": [], "crib": [], "play": []}
    for event in events:
        if isinstance(event, Turned):
            points["play"].append(0)
        elif isinstance(event, Scored) and event.seat == ME:
            if event.source == "play":
                points["play"][-1] += event.points
            elif event.source in points:
                points[event.source].append(event.points)
    (won,) = events_of(Won, events)
    summary = Summary(
        level=record.opponent,
        daily=record.daily.isoformat() if record.daily else None,
        helped=record.helped,
        target=record.game.target,
        scores=list(won.scores),
        skunk=won.skunk,
        hands=points["hand"],
        cribs=points["crib"],
        pegging=points["play"],
    )
    if any(record.start) or record.is_dealer_chosen:
        summary["start"] = list(record.start)
    with suppress(CribError):  # a game is still saved if hard's tables cannot be read
        throws, lays = _judged(record, "discard"), _judged(record, "play")
        summary["throw_costs"] = [choice.cost for choice in throws]
        summary["lay_costs"] = [choice.cost for choice in lays]
        summary["drills"] = {
            f"{choice.kind} {number}": drill_of(choice.view)
            for number, choice in (*enumerate(throws), *enumerate(lays))
            if choice.is_clearly_wrong
        }
    return summary


def own_choices(game: Game, phase: str) -> list[Turn]:
    """The person's real choices of that phase."""
    places = slice(2) if phase == "discard" else slice(2, None)
    turns = [turn for deal in deal_records(game) for turn in deal.turns[places]]
    return [turn for turn in turns if turn.seat == ME and is_real_choice(turn.view)]


def _judged(record: Record, phase: str) -> list[Choice]:
    """As a review judges them. The player is waiting, so the rest of one is left undone."""
    turns, threads = own_choices(record.game, phase), check_workers()
    return [*on_threads(lambda turn: Choice.of(turn.view, turn.cards), turns, threads)]


def streaks(dates: set[datetime.date], today: datetime.date) -> tuple[int, int]:
    """The current and the longest run of days. A run stays current until a whole day is missed."""
    runs: dict[int, int] = {}
    for day in sorted(date.toordinal() for date in dates if date <= today):
        runs[day] = runs.get(day - 1, 0) + 1
    current = runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)
    return current, max(runs.values(), default=0)
