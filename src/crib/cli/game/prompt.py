"""Asks until a line answers the question, and serves the commands typed on the way."""

import re
from collections.abc import Callable

from crib import CardError, CribError, advise
from crib._records.record import Record
from crib.cli.advice import advice_lines, why_lines
from crib.cli.commands.rules import RULES, TIPS
from crib.cli.game.narrator import Narrator
from crib.cli.game.questions import NO_MOVE, Move, Question
from crib.cli.game.screen import PANEL_MARGIN, QUITTING, Screen
from crib.cli.main import COMMANDS

# With the legend and the deal's heading, this many throws fit a screen of 24 lines.
_PANEL_ROWS = 6
_ALIASES = {
    "help": r"\?|h",
    "hint": "hints|oracle|o",
    "hint all": "(hints?|oracle|o) all",
    "undo": "back|take ?back",
    "board": "scores?",
    "quit": "|".join(QUITTING),
}
_ADVICE = {
    "hint": "show the best choices (or oracle, o)",
    "hint all": "show every choice",
    "why": "explain the oracle's choice",
    "auto": "make the oracle's choice",
}
_OTHERS = {
    "undo": "take back your last throw or lay",
    "board": "show the board",
    "rules": "explain the game",
    "tips": "suggest sound habits",
    "quit": "stop; everything is saved",
}
# What to say of a line that begins with one of these, and does not answer the question.
_MISPLACED = {
    "go|pass|knock": "The game says go for you when no card fits. If one does, you must lay it.",
    "muggins": "You can call muggins only after the computer's count, in a game with --muggins.",
    "p|play (it|anyway)|think": "That answers the tutor, which is not asking anything.",
    "new|restart|resign": "For a new game, type quit and then run crib --new.",
    "(undo|board)$": "This drill has no {word}.",
    "save": "Every move is saved as you make it.",
    "|".join([*_ADVICE, *_OTHERS, "help", "oracle"]): "Type {word} by itself.",
    "|".join(COMMANDS.keys() - {"play", "discard", "peg"}): "Type quit, and then run crib {word}.",
}


class Prompt:
    """`accept_help` is called before any advice is seen, and `undo` says whether it did.

    A counting drill has no `narrator`, and no drill has `undo`.
    """

    def __init__(
        self,
        screen: Screen,
        narrator: Narrator | None = None,
        accept_help: Callable[[], None] = lambda: None,
        undo: Callable[[], bool] | None = None,
    ) -> None:
        self._screen, self._narrator = screen, narrator
        self._accept_help, self._undo = accept_help, undo

    def ask(self, question: Question) -> Move:
        """After `undo` it is NO_MOVE, as the question no longer stands."""
        if question.situation():
            self._screen.say()
        self._show_situation(question)
        while True:
            line = self._screen.read(question.prompt())
            words = line.rstrip("?!.") or line
            named = (name for name, others in _ALIASES.items() if re.fullmatch(others, words))
            if (move := self._answer(question, next(named, words))) is not None:
                return move

    def _answer(self, question: Question, line: str) -> Move | None:
        say, narrator = self._screen.say, self._narrator
        if line == "quit":
            raise EOFError  # which ends a game or a drill, as the end of the input does
        if line == "help":
            self._help(question)
        elif line in ("rules", "tips"):
            for paragraph in (*(RULES if line == "rules" else TIPS).splitlines(), ""):
                say(paragraph, "bold" * paragraph.isupper(), hang=0)
        elif line == "board" and narrator:
            narrator.show_board()
        elif line not in _ADVICE:
            return self._read(question, line)
        elif not (question.has_oracle and narrator):
            say(question.why_no_oracle)
        elif (move := self._advise(narrator.record, question, line)) is not None:
            return move
        self._show_situation(question)
        return None

    def _advise(self, record: Record, question: Question, command: str) -> Move | None:
        """Asking twice gives the same, so `auto` follows the panel."""
        self._accept_help()
        screen, view, width = self._screen, question.view, self._screen.width - PANEL_MARGIN
        seed = (100 * sum(view.hand) + len(record.game.events)) % 10_000
        # Against medium the points are medium's. The order is always the tutor's and the review's.
        model = "medium" if record.opponent == "medium" else "person"
        advice = advise(view, opponent=model, seed=seed, explain=command == "why")
        if command == "auto":
            return advice.options[0].cards
        if command == "why":
            screen.panel("Why", why_lines(advice, width, screen.dress, question.cards))
        else:
            most = _PANEL_ROWS if command == "hint" else None
            lines = advice_lines(advice, view.dealer, width, screen.symbols, most, screen.dress)
            screen.panel("Oracle", lines)
        return question.after_advice

    def _read(self, question: Question, line: str) -> Move | None:
        try:
            return question.read(line)
        except CribError as error:
            slip = f"{str(error)[0].upper()}{str(error)[1:]}."
            slip += " Type help for the commands." * isinstance(error, CardError)
        if line == "undo" and self._undo:
            return NO_MOVE if self._undo() else None
        misplaced = (told for words, told in _MISPLACED.items() if re.match(rf"({words})\b", line))
        word = line.partition(" ")[0]
        is_asked_for = question.prompt().lower().startswith(f"{word}?")  # as muggins may be
        self._screen.say(slip if is_asked_for else next(misplaced, "").format(word=word) or slip)
        return None

    def _show_situation(self, question: Question) -> None:
        for line in question.situation():
            self._screen.say(line)

    def _help(self, question: Question) -> None:
        self._screen.say(question.help)
        absent = {"board": not self._narrator, "undo": not self._undo}
        commands = (_ADVICE if question.has_oracle else {}) | _OTHERS
        self._screen.rows([row for row in commands.items() if not absent.get(row[0])])
