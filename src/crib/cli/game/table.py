"""Plays one game: asks, moves, saves, and only then tells what happened."""

from __future__ import annotations

from collections.abc import Callable

from crib import CardError, CribError
from crib._game.game import make_move
from crib._game.history import Move, deals_of
from crib._players.computer import computer_move
from crib._records.record import ME, THEM
from crib._review.summarise import summarise
from crib.cli.game.narrator import Narrator
from crib.cli.game.oracle import consult, show_panel
from crib.cli.game.questions import QUESTIONS, Question
from crib.cli.game.screen import Screen
from crib.cli.game.tutor import Tutor
from crib.cli.lessons import RULES, TIPS, lesson_lines
from crib.cli.store import SavedGame, Store, UnavailableError
from crib.cli.text import columns

# With the legend and the deal's heading, this many throws fit a screen of 24 lines.
_PANEL_ROWS = 6
_ALIASES = {
    "?": "help",
    "h": "help",
    "o": "oracle",
    "o all": "oracle all",
    "exit": "quit",
    "score": "board",
}
_ORACLE_HELP = [
    ("oracle, o", "show the best choices"),
    ("oracle all", "show every choice"),
    ("auto", "make the oracle's choice"),
]
_HELP = [
    ("board", "show the board"),
    ("rules, tips", "learn the game"),
    ("quit", "stop; the game is saved"),
]


class Quit(Exception):
    """The person has asked to stop."""


class Table:
    def __init__(self, screen: Screen, store: Store, saved: SavedGame, tutor: Tutor | None) -> None:
        self._screen, self._store, self._saved, self._tutor = screen, store, saved, tutor
        self._record, self._game = saved.record, saved.record.game
        self._narrator = Narrator(screen, saved.record)
        self.is_saved = True
        # A command may return a move, which then answers the question.
        self._commands: dict[str, Callable[[], Move | None]] = {
            "help": self._help,
            "board": self._narrator.show_board,
            "rules": lambda: self._teach(RULES),
            "tips": lambda: self._teach(TIPS),
            "quit": self._quit,
        }
        self._oracle_commands: dict[str, Callable[[], Move | None]] = {
            "oracle": lambda: show_panel(screen, self._record, _PANEL_ROWS),
            "oracle all": lambda: show_panel(screen, self._record, None),
            "auto": lambda: consult(self._record).options[0].cards,
        }

    def play(self) -> None:
        """Returns when the game is over, unless Quit, EOFError or Ctrl-C ends it first."""
        told = self._recap() if self._saved.row else 0
        while True:
            while self._game.turn == THEM:
                make_move(self._game, computer_move(self._game, self._record.opponent))
            self._save()
            self._narrator.tell(self._game.events[told:])
            told = len(self._game.events)
            if self._game.winner is not None:
                return
            make_move(self._game, self._decide())

    def _decide(self) -> Move:
        crib = f"{self._narrator.whose(self._game.dealer)} crib"
        while True:
            question = QUESTIONS[self._game.phase](self._game.view(ME), crib)
            move = self._ask(question)
            if not self._tutor or not (query := self._tutor.query(question, move)):
                return move
            if move := self._ask(query):
                return move

    def _recap(self) -> int:
        """Tells the deal in hand again, without pauses, and returns how many events are past."""
        events, deal = self._game.events, deals_of(self._game.events)[-1]
        pauses, self._screen.pauses = self._screen.pauses, False
        self._narrator.catch_up(events[: -len(deal)])
        self._narrator.tell(deal)
        self._screen.pauses = pauses
        return len(events)

    def _ask(self, question: Question) -> Move:
        self._question = question
        if question.situation():
            self._screen.say()
        self._show_situation(question)
        while True:
            line = " ".join(self._screen.read(question.prompt()).lstrip("\ufeff").lower().split())
            move = self._answer(question, _ALIASES.get(line, line))
            if move is not None:
                return move

    def _answer(self, question: Question, line: str) -> Move | None:
        if line in self._commands:
            command = self._commands[line]
        elif line not in self._oracle_commands:
            return self._read(question, line)
        elif question.has_oracle:
            self._accept_help()
            command = self._oracle_commands[line]
        else:
            self._screen.say("The oracle does not help with counting.")
            return None
        move = command()
        if move is None and line in self._oracle_commands:
            move = question.after_advice
        if move is None:
            self._show_situation(question)
        return move

    def _read(self, question: Question, line: str) -> Move | None:
        try:
            return question.read(line)
        except CribError as error:
            slip = str(error)
            more = " Type help for the commands, or oracle for advice."
            self._screen.say(f"{slip[0].upper()}{slip[1:]}.{more * isinstance(error, CardError)}")
            return None

    def _show_situation(self, question: Question) -> None:
        for line in question.situation():
            self._screen.say(line)

    def _help(self) -> None:
        self._screen.say(self._question.help)
        for line in columns(_ORACLE_HELP * self._question.has_oracle + _HELP, "<<"):
            self._screen.say(f"  {line}")

    def _teach(self, lesson: str) -> None:
        for line in lesson_lines(lesson, self._screen.width):
            self._screen.quote(line)
        self._screen.say()

    def _quit(self) -> None:
        raise Quit

    def _accept_help(self) -> None:
        """Saves the mark before any advice is seen."""
        self._record.helped = True
        self._save()

    def _save(self) -> None:
        try:
            if self._saved.has_changed:
                is_over = self._game.winner is not None
                self._store.save(self._saved, summarise(self._record) if is_over else None)
            self.is_saved = True
        except UnavailableError as error:
            if self.is_saved:
                self._screen.quote(f"You can play, but this game is not being saved: {error}.")
            self.is_saved = False
