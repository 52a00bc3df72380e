"""Plays the day's game: everybody gets the same deals against the same computer."""

import datetime
from argparse import ArgumentParser, Namespace

from crib import Game
from crib._records.daily import daily_seed, read_date
from crib.cli.game.launch import add_game_flags, new_game, run_game
from crib.cli.settings import read_settings
from crib.cli.store import Store


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="another day's game")


def run(arguments: Namespace) -> int:
    date = datetime.date.today() if arguments.date is None else read_date(arguments.date)
    with Store() as store:
        settings = read_settings(store)
        level = arguments.level or settings["level"]
        saved = store.daily(date, level)
        if saved is None:
            saved = new_game(Game(daily_seed(date)), level, settings)
            saved.record.daily = date
        if saved.record.game.winner is None:
            note = "You get one attempt. Oracle, auto or the tutor marks it as helped."
        else:
            note = "You have already played it, and the first attempt counts. It ended like this."
        return run_game(store, saved, settings, arguments, note)
