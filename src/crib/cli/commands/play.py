"""Plays a game against the computer, or resumes the unfinished one."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from crib import CribError, Game
from crib._characters import printable
from crib.cli.flags import add_target, starred_scores, whole_number
from crib.cli.game.table import Table, add_game_flags, new_game
from crib.cli.settings import read_settings
from crib.cli.store import Store, UnavailableError

_NEW_GAME_FLAGS = ("level", "to", "count", "muggins", "strict", "seed")


def add_arguments(parser: ArgumentParser) -> None:
    add_game_flags(parser)
    add_target(parser, default=None)
    parser.add_argument(
        "--count", type=str.lower, choices=("auto", "manual"), help="who counts your hands"
    )
    parser.add_argument(
        "--muggins", action=BooleanOptionalAction, help="count by hand, and take what is missed"
    )
    parser.add_argument(
        "--strict", action=BooleanOptionalAction, help="count by hand, and pay for an overclaim"
    )
    parser.add_argument(
        "--scores",
        type=starred_scores,
        metavar="MINE-THEIRS",
        help="start a new game from here; a star marks the dealer",
    )
    parser.add_argument("--seed", type=whole_number, metavar="N", help="fix the cards")
    parser.add_argument("--new", action="store_true", help="start afresh instead of resuming")
    parser.epilog = "`crib settings` keeps the defaults."


def run(arguments: Namespace) -> int:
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
    fresh = new_game(_game(arguments, settings), arguments, settings)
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
