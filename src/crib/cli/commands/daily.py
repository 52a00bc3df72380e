"""Plays the day's game: everybody gets the same deals against the same computer."""

import datetime
from argparse import ArgumentParser, Namespace

from crib import Game
from crib._records.daily import daily_seed, read_date
from crib.cli.game.table import Table, add_game_flags, new_game
from crib.cli.settings import read_settings
from crib.cli.store import Store


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="another day's game")


def run(arguments: Namespace) -> int:
    date = datetime.date.today() if arguments.date is None else read_date(arguments.date)
    store = Store()
    settings = read_settings(store)
    fresh = new_game(Game(daily_seed(date)), arguments, settings)
    fresh.record.daily = date
    saved = store.daily(date, fresh.record.opponent) or fresh
    note = "You get one attempt, with no undo. Any advice marks it as helped."
    if saved.record.game.winner is not None:
        note = "You have already played it, and the first attempt counts. It ended like this."
    return Table(store, saved, settings, arguments).run(note)
