"""What `crib play` and `crib daily` share: all that comes before a game, and after it."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from crib import CribError, Game, player, review
from crib._records.record import Record
from crib._records.verify import update_version
from crib._records.writer import write_record
from crib.cli.flags import add_level
from crib.cli.game.prompt import Quit
from crib.cli.game.screen import Screen
from crib.cli.game.table import Table
from crib.cli.game.tutor import Tutor
from crib.cli.record_files import check_destination, named_path, save_record
from crib.cli.review.terminal import print_review
from crib.cli.store import SavedGame, Store

_COUNTING = {"auto": "", "manual": ", counting by hand", "muggins": ", with muggins"}
_STRICT = {"manual": ", with strict counting", "muggins": ", with muggins and strict counting"}


def add_game_flags(parser: ArgumentParser) -> None:
    add_level(parser, "the computer's strength")
    parser.add_argument("--tutor", action="store_true", help="query your costly choices")
    parser.add_argument("--plain", action="store_true", help="no colour, symbols or pauses")
    parser.add_argument(
        "--record", type=named_path, metavar="FILE", help="write the game to a file"
    )


def new_game(game: Game, level: str, settings: dict[str, str]) -> SavedGame:
    return SavedGame(Record(game, settings["name"], level, player(level).version))


def run_game(
    store: Store, saved: SavedGame, settings: dict[str, str], arguments: Namespace, note: str = ""
) -> int:
    """Plays a new or a saved game as far as the person wants, and returns the exit status."""
    if arguments.record:
        check_destination(arguments.record)
    record = saved.record
    record.player = settings["name"]
    update_version(record)
    screen = Screen(plain=arguments.plain, pauses=settings["pauses"] == "on")
    try:
        screen.say(_title(saved), "bold")
        screen.say(note or "Type help at any prompt, or oracle for advice.")
        return _sit_down(screen, store, saved, arguments, float(settings["threshold"]))
    except (OSError, CribError) as error:  # a closed pipe or a damaged store spares the record
        # A daily game that the store refused is not the attempt that counts.
        is_refused = record.daily and isinstance(error, CribError)
        if arguments.record and not _is_secret(record) and not is_refused:
            save_record(record, arguments.record)
        raise


def _sit_down(
    screen: Screen, store: Store, saved: SavedGame, arguments: Namespace, threshold: float
) -> int:
    record = saved.record
    was_over, tutor = record.game.winner is not None, None
    if arguments.tutor and not was_over:
        record.helped = True  # even the tutor's silence is advice
        tutor = Tutor(record.game, threshold)
        screen.say(f"The tutor is on{', so this game is marked as helped' * bool(record.daily)}.")
    table, status = Table(screen, store, saved, tutor), 0
    try:
        table.play()
    except Quit:
        pass
    except (EOFError, KeyboardInterrupt) as ending:
        print()  # ends the prompt's line
        status = 130 if isinstance(ending, KeyboardInterrupt) else 0
        if record.game.winner is not None:  # interrupted while the last deal was being told
            screen.say("The game ended {}-{}, your score first.".format(*record.game.scores))
    if record.game.winner is None:
        resume = f"Saved. Run crib{' --tutor' * arguments.tutor} to carry on."
        screen.say(resume if table.is_saved else "This game is not saved.")
    elif record.daily:
        marked = ", marked as helped" * record.helped
        screen.say(f"See crib leaderboard for your result{marked}.")
    is_just_over = record.game.winner is not None and not was_over
    can_ask = screen.has_keyboard and status == 0
    if is_just_over and table.is_saved and not can_ask:
        screen.say("Was it luck? Run crib review to see.")
    _write_record(screen, store, saved, arguments.record)
    if is_just_over and can_ask:
        _offer_review(screen, record, pages=not arguments.plain)
    return status


def _offer_review(screen: Screen, record: Record, *, pages: bool) -> None:
    try:
        answer = screen.read("Was it luck? Review the game (Y/n)").strip().lower()
    except EOFError:
        print()
        return
    if answer in ("", "y", "yes", "review"):
        screen.heading("Review")
        print_review(review(write_record(record)), symbols=screen.symbols, pages=pages)
    else:
        screen.say("Run crib review to see it later.")


def _title(saved: SavedGame) -> str:
    record, game = saved.record, saved.record.game
    which = f"the daily game of {record.daily}" if record.daily else f"a game to {game.target}"
    if any(record.start):
        which += " from {}-{}".format(*record.start)
    counting = (_STRICT if game.strict else _COUNTING)[game.counting]
    title = f"{which} against {record.opponent.capitalize()}{counting}."
    if saved.row and game.winner is None:
        return f"Resuming {title}"
    return title[0].upper() + title[1:]


def _is_secret(record: Record) -> bool:
    return record.daily is not None and record.game.winner is None


def _write_record(screen: Screen, store: Store, saved: SavedGame, asked: Path | None) -> None:
    """Writes the file asked for. A finished game also gets one in the data folder."""
    record, written = saved.record, None
    if record.game.winner is not None and saved.row:
        name = f"daily-{record.daily}-{record.opponent}" if record.daily else f"game-{saved.row}"
        copy = store.path.parent / "records" / f"{name}.txt"
        with suppress(CribError):  # the store has the game, or has said why not
            save_record(record, copy)
            written = copy
    if asked and _is_secret(record):
        screen.quote("The record would show the computer's hand, so it waits for the game's end.")
        return
    if asked:
        save_record(record, asked)
    if asked or written:
        screen.quote(f"Record: {asked or written}")
