"""The command `crib leaderboard`."""

import datetime
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from crib import CribError
from crib._players import LEVELS
from crib._records.daily import (
    Result,
    check_daily_result,
    is_earlier_version,
    read_date,
    standings,
)
from crib._records.reader import load_record
from crib._records.record import Record
from crib.cli.commands.settings import read_settings
from crib.cli.flags import Parser
from crib.cli.record_files import about_file, matching_paths, start_of
from crib.cli.store import Store, UnavailableError
from crib.cli.text import columns, print_json, print_wrapped


def leaderboard(parser: Parser) -> None:
    """Ranks a day's results by game score. `add FILE...` checks and enters friends' records."""
    parser.add_argument("action", nargs="?", choices=["add"], help="enter friends' records")
    parser.add_argument("files", nargs="*", metavar="FILE", help="a daily game's record")
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="the day to show (default today)")
    parser.add_choice("--level", LEVELS, "show only this level")
    parser.add_json()
    arguments = parser.read()
    if arguments.action and not arguments.files:
        raise CribError("name the records to add: crib leaderboard add FILE...")
    asked = None if arguments.date is None else read_date(arguments.date)
    store = Store()
    paths = [path for name in arguments.files for path in matching_paths(name)]
    added = _add_all(store, paths, quiet=arguments.json)
    date = asked or max(added, default=datetime.date.today())
    levels = [arguments.level] if arguments.level else LEVELS
    results = [result for level in levels for result in _standings(store, date, level)]
    if arguments.json:
        print_json({"date": date.isoformat(), "results": results})
    elif results:
        print(*_tables(date, results), sep="\n\n")
    else:
        print_wrapped(f"No results for {date} yet. Run crib daily to play.")


def _add_all(store: Store, paths: list[Path], quiet: bool) -> list[datetime.date]:
    """Adds every good record, even if another is refused, and returns their dates."""
    dates, lines, refusals = [], [], []
    for path in paths:
        try:
            with about_file(path):
                record = load_record(start_of(path))
                date = check_daily_result(record)
                news = "Added" if _add(store, date, record) else "Already entered"
        except UnavailableError as error:
            refusals.append(f"{error}, so it stopped at {path}")
            break
        except CribError as error:
            refusals.append(str(error))
            continue
        dates.append(date)
        is_trusted = is_earlier_version(record.opponent, record.version)
        trusted = f" version {record.version}, not replayed" * is_trusted
        lines.append(f"{news}: {record.player}, {date}, {record.opponent}{trusted}")
    if lines and not quiet:  # only now, so that a closed pipe keeps no record out
        print(*lines, sep="\n")
    if refusals:
        raise CribError("; ".join(refusals))
    return dates


def _add(store: Store, date: datetime.date, record: Record) -> bool:
    """Whether the result is new."""
    own = store.daily(date, record.opponent)
    names = (read_settings(store)["name"], own and own.record.player)
    if own and record.player in names and own.record.game.events == record.game.events:
        return False
    earlier = store.add_friend(record)
    if earlier and earlier.game.events != record.game.events:
        raise CribError(
            f"{record.player} already has a result for this game, and the first counts "
            "(for a namesake, change the `player:` line)"
        )
    return earlier is None


def _standings(store: Store, date: datetime.date, level: str) -> list[dict[str, Any]]:
    own, saved = None, store.daily(date, level)
    if saved and saved.record.game.winner is not None:
        record, name = saved.record, read_settings(store)["name"]
        own = Result(name, record.version, record.game.scores, record.helped)
    return standings(level, store.friends(date, level), own)


def _tables(date: datetime.date, results: list[dict[str, Any]]) -> Iterator[str]:
    table_of = itemgetter("level", "version", "replayed")
    for (level, version, replayed), group in groupby(results, table_of):
        rows = [["", "Score", "Game", "", "Player"]]
        for row in group:
            figures = f"{row['rank']}.", str(row["game_score"]), "{}-{}".format(*row["scores"])
            rows.append([*figures, "helped" * row["helped"], row["name"] + " (you)" * row["you"]])
        against = f"{level}, " + ("mixed versions" if version is None else f"version {version}")
        against += " (not replayed)" * (not replayed)
        yield "\n".join([f"{date} against {against}", *columns(rows, ">>><<")])
