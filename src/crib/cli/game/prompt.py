"""Asks until a line answers the question, and serves the commands typed on the way."""

from collections.abc import Callable
from functools import partial

from crib import CardError, CribError
from crib._records.record import Record
from crib.cli.game.narrator import Narrator
from crib.cli.game.oracle import consult, show_panel, why
from crib.cli.game.questions import Move, Question
from crib.cli.game.screen import Screen
from crib.cli.lessons import RULES, TIPS, lesson_lines
from crib.cli.text import columns

# With the legend and the deal's heading, this many throws fit a screen of 24 lines.
_PANEL_ROWS = 6
_ALIASES = {
    "?": "help",
    "h": "help",
    "o": "oracle",
    "o all": "oracle all",
    "why?": "why",
    "exit": "quit",
    "score": "board",
}
_ORACLE_HELP = [
    ("oracle, o", "show the best choices"),
    ("oracle all", "show every choice"),
    ("why", "explain the oracle's choice"),
    ("auto", "make the oracle's choice"),
]
_HELP = [
    ("board", "show the board"),
    ("rules, tips", "learn the game"),
    ("quit", "stop; everything is saved"),
]


class Quit(Exception):
    """The person has asked to stop."""


class Prompt:
    """`before_advice` is called before any advice is seen. With no game, there is no board."""

    def __init__(
        self,
        screen: Screen,
        record: Record | None = None,
        narrator: Narrator | None = None,
        before_advice: Callable[[], None] = lambda: None,
    ) -> None:
        self._screen, self._record, self._before_advice = screen, record, before_advice
        # A command may return a move, which then answers the question.
        self._commands: dict[str, Callable[[], Move | None]] = {
            "help": self._help,
            "rules": lambda: self._teach(RULES),
            "tips": lambda: self._teach(TIPS),
            "quit": self._quit,
        }
        if narrator:
            self._commands["board"] = narrator.show_board
        self._oracle_commands: dict[str, Callable[[Record], Move | None]] = {
            "oracle": lambda record: show_panel(screen, record, _PANEL_ROWS),
            "oracle all": lambda record: show_panel(screen, record, None),
            "why": lambda record: why(screen, record, self._question.cards),
            "auto": lambda record: consult(record).options[0].cards,
        }

    def ask(self, question: Question) -> Move:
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
        elif question.has_oracle and self._record:
            self._before_advice()
            command = partial(self._oracle_commands[line], self._record)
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
        own = [row for row in _HELP if row[0] != "board" or "board" in self._commands]
        for line in columns(_ORACLE_HELP * self._question.has_oracle + own, "<<"):
            self._screen.say(f"  {line}")

    def _teach(self, lesson: str) -> None:
        for line in lesson_lines(lesson, self._screen.width):
            self._screen.quote(line)
        self._screen.say()

    def _quit(self) -> None:
        raise Quit
