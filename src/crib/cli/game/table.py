"""Plays one game: asks, moves, saves, and only then tells what happened."""

from crib._players.computer import computer_move
from crib._review.summarise import summarise
from crib.cli import ME, THEM
from crib.cli.game.narrator import Narrator
from crib.cli.game.prompt import Prompt
from crib.cli.game.questions import QUESTIONS, Move
from crib.cli.game.screen import Screen
from crib.cli.game.tutor import Tutor
from crib.cli.store import SavedGame, Store, UnavailableError


class Table:
    def __init__(self, screen: Screen, store: Store, saved: SavedGame, tutor: Tutor | None) -> None:
        self._screen, self._store, self._saved, self._tutor = screen, store, saved, tutor
        self._record, self._game = saved.record, saved.record.game
        self._narrator = Narrator(screen, saved.record)
        self._prompt = Prompt(screen, saved.record, self._narrator, self._accept_help)
        self.is_saved = True

    def play(self) -> None:
        """Returns when the game is over, unless Quit, EOFError or Ctrl-C ends it first."""
        told = 0
        if self._saved.row:
            self._narrator.recap()
            told = len(self._game.events)
        while True:
            while self._game.turn == THEM:
                self._make(computer_move(self._game, self._record.opponent))
            self._save()
            self._narrator.tell(self._game.events[told:])
            told = len(self._game.events)
            if self._game.winner is not None:
                return
            self._make(self._decide())

    def _make(self, move: Move) -> None:
        if isinstance(move, int):
            (self._game.claim if self._game.phase == "claim" else self._game.muggins)(move)
        else:
            self._game.move(move)

    def _decide(self) -> Move:
        crib = f"{self._narrator.whose(self._game.dealer)} crib"
        while True:
            question = QUESTIONS[self._game.phase](self._game.view(ME), crib)
            move = self._prompt.ask(question)
            if not self._tutor or not (query := self._tutor.query(question, move)):
                return move
            if move := self._prompt.ask(query):
                return move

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
