"""The tutor: it prices a throw or a lay before it is made, and queries a costly one."""

from __future__ import annotations

from crib import Card, CribError, Game
from crib._cards import text_of
from crib._game.history import Move
from crib._review.choices import Choice
from crib.cli.game.questions import Question
from crib.cli.text import glued

# An answer that makes no move, so that the decision is asked again.
_THINK_AGAIN: Move = ()


class Tutor:
    """`threshold` is in percent of the chance of winning."""

    def __init__(self, game: Game, threshold: float) -> None:
        self._game, self._threshold = game, threshold
        self._queried: set[tuple[int, frozenset[Card]]] = set()

    def query(self, question: Question, move: Move) -> SecondThoughts | None:
        """It never speaks of a count, nor twice of the same choice."""
        if isinstance(move, int):
            return None
        choice = len(self._game.events), frozenset(move)
        cost = Choice(self._game, move).cost
        if choice in self._queried or cost <= self._threshold / 100:
            return None
        self._queried.add(choice)
        return SecondThoughts(question, move, cost)


class SecondThoughts(Question):
    help = "Type p to play it anyway, or t or Enter to think again."
    has_oracle = True
    after_advice = _THINK_AGAIN

    def __init__(self, question: Question, cards: tuple[Card, ...], cost: float) -> None:
        super().__init__(question.view, question.crib)
        self._cards, self._cost = cards, cost

    def situation(self) -> list[str]:
        cards = glued(text_of(sorted(self._cards)))
        return [f"Tutor: {cards} takes {self._cost:.1%} off your chance of winning."]

    def prompt(self) -> str:
        return "(p)lay it anyway, (t)hink again, (o)racle"

    def read(self, line: str) -> Move | None:
        if line in ("p", "play", "play it", "play anyway", "play it anyway", "anyway"):
            return self._cards
        if line in ("", "t", "think", "think again", "again", "undo", "back"):
            return _THINK_AGAIN
        raise CribError("type p to play it anyway, t to think again, or o to see the oracle")
