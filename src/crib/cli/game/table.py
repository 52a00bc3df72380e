"""Plays one game for `crib play` or `crib daily`: asks, moves, saves, and only then tells."""

from argparse import Namespace
from contextlib import suppress

from crib import CribError, review
from crib._game.game import make_move
from crib._players import computer_move
from crib._records.daily import update_version
from crib._records.record import Record, as_text
from crib._review.summary import summarise
from crib.cli import ME, THEM
from crib.cli.game.narrator import Narrator
from crib.cli.game.prompt import Prompt
from crib.cli.game.questions import NO_MOVE, QUESTIONS, Move, Onward, Tutor
from crib.cli.game.screen import QUITTING, Screen
from crib.cli.record_files import check_destination, save_record
from crib.cli.review.terminal import print_review
from crib.cli.store import SavedGame, Store, UnavailableError
from crib.cli.text import spaced

_COUNTING = {"auto": "", "manual": ", counting by hand", "muggins": ", with muggins"}
_STRICT = {"manual": ", with strict counting", "muggins": ", with muggins and strict counting"}


class Table:
    def __init__(
        self, store: Store, saved: SavedGame, settings: dict[str, str], arguments: Namespace
    ) -> None:
        self._store, self._saved, self._arguments = store, saved, arguments
        self._record, self._game = saved.record, saved.record.game
        self._record.player = settings["name"]
        self._screen = Screen(plain=arguments.plain, pauses=settings["pauses"] == "on")
        self._narrator = Narrator(self._screen, self._record)
        self._prompt = Prompt(self._screen, self._narrator, self._accept_help, self._undo)
        has_tutor = arguments.tutor and self._game.winner is None
        self._tutor = Tutor(float(settings["threshold"])) if has_tutor else None
        self._is_saved = True

    def run(self, note: str) -> int:
        """Plays a new or a saved game as far as the person wants, and returns the exit status."""
        record, path = self._record, self._arguments.record
        if path:
            check_destination(path)
        update_version(record)
        try:
            self._screen.say(_title(self._saved), "bold")
            self._screen.say(note)
            return self._sit_down()
        except (OSError, CribError) as error:  # a closed pipe or a damaged store spares the record
            # A daily game that the store refused is not the attempt that counts.
            is_refused = record.daily and isinstance(error, CribError)
            if path and not _is_secret(record) and not is_refused:
                save_record(record, path)
            raise

    def _sit_down(self) -> int:
        say, record, game = self._screen.say, self._record, self._game
        was_over, has_left, status = game.winner is not None, True, 0
        if self._tutor:
            record.helped = True  # even the tutor's silence is advice
            say(f"The tutor is on{', so this game is marked as helped' * bool(record.daily)}.")
        try:
            with suppress(EOFError):
                self._play()
                has_left = False
        except KeyboardInterrupt:
            print()  # ends the prompt's line
            status = 130
        if game.winner is None:
            resume = f"Saved. Run crib{' --tutor' * bool(self._tutor)} to carry on."
            say(resume if self._is_saved else "This game is not saved.")
        elif has_left:
            say("The game ended {}-{}, your score first.".format(*game.scores))
        if game.winner is not None and record.daily:
            say(f"See crib leaderboard for your result{', marked as helped' * record.helped}.")
        is_just_over = game.winner is not None and not was_over
        can_ask = self._screen.has_keyboard and not has_left
        if is_just_over and self._is_saved and not can_ask:
            say("Was it luck? Run crib review to see.")
        self._write_record()
        if is_just_over and can_ask:
            with suppress(EOFError):
                self._offer_review()
        return status

    def _play(self) -> None:
        if self._saved.row:
            self._narrator.recap()
        while True:
            while self._game.turn == THEM:
                make_move(self._game, computer_move(self._game, self._record.opponent))
            self._save()
            self._narrator.tell(self._wait)
            if self._game.winner is not None:
                return
            if (move := self._decide()) != NO_MOVE:
                make_move(self._game, move)

    def _decide(self) -> Move:
        question = QUESTIONS[self._game.phase](self._game.view(ME), self._narrator.opponent)
        move = self._prompt.ask(question)
        query = self._tutor and move and self._tutor.query(question, move)
        return self._prompt.ask(query) if query else move

    def _wait(self) -> None:
        if self._screen.pauses:
            self._prompt.ask(Onward(self._game.view(ME), self._narrator.opponent))

    def _undo(self) -> bool:
        say, game, held = self._screen.say, self._game, self._game.view(ME).hand
        if self._record.daily:
            say("A daily game has no undo: the first attempt counts.")
            return False
        if not game.view(ME).threw or game.winner is not None:
            say("There is nothing to take back: undo works from your throw until the show.")
            return False
        self._accept_help()
        game.undo()
        while game.turn != ME:
            game.undo()
        self._narrator.rewind()
        cards = spaced(card for card in game.view(ME).hand if card not in held)
        say(f"You take back {cards}, and the game is marked as helped.")
        return True

    def _accept_help(self) -> None:
        """Saves the mark before any advice is seen."""
        self._record.helped = True
        self._save()

    def _save(self) -> None:
        try:
            if self._saved.has_changed:
                is_over = self._game.winner is not None
                self._store.save(self._saved, summarise(self._record) if is_over else None)
            self._is_saved = True
        except UnavailableError as error:
            if self._is_saved:
                self._screen.quote(f"You can play, but this game is not being saved: {error}.")
            self._is_saved = False

    def _write_record(self) -> None:
        """Writes the file asked for. A finished game also gets one in the data folder."""
        record, row, path = self._record, self._saved.row, self._arguments.record
        written = None
        if record.game.winner is not None and row:
            name = f"daily-{record.daily}-{record.opponent}" if record.daily else f"game-{row}"
            copy = self._store.path.parent / "records" / f"{name}.txt"
            with suppress(CribError):  # the store has the game, or has said why not
                save_record(record, copy)
                written = copy
        if path and _is_secret(record):
            self._screen.say("The record shows both hands, so it waits for the game's end.")
        elif path:
            save_record(record, path)
            written = path
        if written:
            self._screen.quote(f"Record: {written}")

    def _offer_review(self) -> None:
        screen = self._screen
        if not screen.read("Was it luck? Review the game (Y/n)").startswith(("n", "q", *QUITTING)):
            screen.heading("Review")
            reviewed = review(as_text(self._record))
            print_review(reviewed, symbols=screen.symbols, pages=not self._arguments.plain)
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
