"""The command `crib stats`."""

import datetime
from typing import Any

from crib._drills.answers import RECENT_ANSWERS, drills_by_kind
from crib._review.summary import statistics_of
from crib.cli.flags import Parser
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


def stats(parser: Parser) -> None:
    """Shows your wins, skunks, averages, error rates, daily streak and drills."""
    parser.add_json()
    arguments = parser.read()
    store = Store()
    stats = statistics_of([*store.summaries().values()], datetime.date.today())
    drills = drills_by_kind(store.answers())
    levels, positions = stats["levels"], stats["positions"]
    if arguments.json:
        print_json({**stats, "drills": drills})
        return
    if stats["games"]:
        print(*_table(levels | {"all": stats} if len(levels) > 1 else levels), sep="\n")
        print_wrapped("", "Error rate: the chance of winning lost per choice")
        print(*_trend(stats["periods"]), sep="\n")
        print(f"\nDaily streak: {stats['streak']} (longest {stats['longest_streak']})")
    elif not positions:
        print_wrapped("No finished games yet. Run crib to play one.")
    if positions:
        print_wrapped(f"Games from a position, which are left out: {positions}")
    if drills:
        print("", *drill_table(drills, recent=True), sep="\n")


def drill_table(drills: dict[str, dict[str, Any]], *, recent: bool) -> list[str]:
    rows = [["Drills", "Right", "Mean cost", "Helped"]]
    for kind, figures in drills.items():
        rows.append(_drill_row(kind, figures))
        rows += [_drill_row(f"  {topic}", own) for topic, own in figures.get("topics", {}).items()]
        if recent and figures["answers"] + figures["helped"] > RECENT_ANSWERS:
            rows.append(_drill_row(f"{kind}, last {RECENT_ANSWERS}", figures["recent"]))
    return columns(rows, "<>>>")


def _drill_row(label: str, figures: dict[str, Any]) -> list[str]:
    cost = "-" if figures["error_rate"] is None else f"{figures['error_rate']:.2%}"
    if "points_out" in figures:
        cost = f"{figures['points_out']:.1f} pts"
    return [label, f"{figures['correct']} of {figures['answers']}", cost, str(figures["helped"])]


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
