"""The commands that sit down to a game."""

import datetime
from argparse import BooleanOptionalAction, Namespace

from crib import CribError, Game, player
from crib._errors import printable
from crib._players import LEVELS
from crib._records.daily import daily_seed, read_date
from crib._records.record import Record
from crib.cli.commands.settings import read_settings
from crib.cli.flags import Parser
from crib.cli.game.table import Table
from crib.cli.record_files import named_path
from crib.cli.store import SavedGame, Store, UnavailableError

_NEW_GAME_FLAGS = ("level", "to", "count", "muggins", "strict", "seed")


def play(parser: Parser) -> int:
    """Plays a game against the computer, or resumes the unfinished one."""
    _add_game_flags(parser)
    parser.add_target(default=None)
    parser.add_choice("--count", ("auto", "manual"), "who counts your hands")
    for flag, rule in ("--muggins", "take what is missed"), ("--strict", "pay for an overclaim"):
        parser.add_argument(flag, action=BooleanOptionalAction, help=f"count by hand, and {rule}")
    parser.add_scores("start a new game from here; a star marks the dealer")
    parser.add_number("--seed", "fix the cards")
    parser.add_switch("--new", "start afresh instead of resuming")
    parser.epilog = "`crib settings` keeps the defaults."
    arguments = parser.read()
    is_particular = any(getattr(arguments, flag) is not None for flag in _NEW_GAME_FLAGS)
    store, saved = Store(), None
    try:
        settings = read_settings(store)
        if not arguments.new and arguments.scores is None:
            saved = store.unfinished(dailies=not is_particular)
    except UnavailableError as error:
        store.reads_as_empty = True
        settings = read_settings(store)
        print(printable(f"Your settings and saved games are out of reach: {error}."))
    # Made even when it will not be played, so that bad flags are always refused.
    fresh = _new_game(_game(arguments, settings), arguments, settings)
    note = "At any prompt, type hint for advice, rules to learn the game, or help."
    if saved:
        note = "It keeps its own options. " * is_particular + "For a new game, add --new."
    return Table(store, saved or fresh, settings, arguments).run(note)


def _game(arguments: Namespace, settings: dict[str, str]) -> Game:
    def is_on(rule: str) -> bool:
        """Each of these rules makes counting manual."""
        flag: bool | None = getattr(arguments, rule)
        if flag and arguments.count == "auto":
            raise CribError(f"--{rule} needs manual counting, so leave out --count auto")
        return settings[rule] == "on" and arguments.count != "auto" if flag is None else flag

    strict, scores = is_on("strict"), arguments.scores
    counting = "manual" if strict else arguments.count or settings["count"]
    return Game(
        arguments.seed,
        dealer=None if scores is None else scores.dealer,
        target=int(settings["to"]) if arguments.to is None else arguments.to,
        scores=scores or (0, 0),
        counting="muggins" if is_on("muggins") else counting,
        strict=strict,
    )


def daily(parser: Parser) -> int:
    """Plays the day's game: everybody gets the same deals against the same computer."""
    _add_game_flags(parser)
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="another day's game")
    arguments = parser.read()
    date = datetime.date.today() if arguments.date is None else read_date(arguments.date)
    store = Store()
    settings = read_settings(store)
    fresh = _new_game(Game(daily_seed(date)), arguments, settings)
    fresh.record.daily = date
    saved = store.daily(date, fresh.record.opponent) or fresh
    note = "You get one attempt, with no undo. Any advice marks it as helped."
    if saved.record.game.winner is not None:
        note = "You have already played it, and the first attempt counts. It ended like this."
    return Table(store, saved, settings, arguments).run(note)


def _add_game_flags(parser: Parser) -> None:
    parser.add_choice("--level", LEVELS, "the computer's strength")
    parser.add_switch("--tutor", "query your costly choices")
    parser.add_switch("--plain", "no colour, symbols or pauses")
    parser.add_argument(
        "--record", type=named_path, metavar="FILE", help="write the game to a file"
    )


def _new_game(game: Game, arguments: Namespace, settings: dict[str, str]) -> SavedGame:
    level = arguments.level or settings["level"]
    return SavedGame(Record(game, settings["name"], level, player(level).version))
