"""The tutor: it prices a throw or a lay before it is made, and queries a costly one."""

from __future__ import annotations

from crib import Card, CribError, Game
from crib._review.choices import Choice
from crib.cli.game.questions import NO_MOVE, Move, Question
from crib.cli.text import glued, spaced


class Tutor:
    """`threshold` is in percent of the chance of winning, or its worth in game points."""

    def __init__(self, game: Game, threshold: float) -> None:
        self._game, self._threshold = game, threshold
        self._queried: set[tuple[int, frozenset[Card]]] = set()

    def query(self, question: Question, move: Move) -> SecondThoughts | None:
        """It never speaks of a count, nor twice of the same choice."""
        if isinstance(move, int):
            return None
        asked = len(self._game.events), frozenset(move)
        if asked in self._queried:
            return None
        choice = Choice.of(question.view, move)
        if choice.cost > self._threshold / 100 + choice.margin:
            harm = f"takes {choice.cost:.1%} off your chance of winning"
        elif choice.skunk_chance > self._threshold / 100:
            harm = f"wins as often, but costs {choice.skunk_cost:.2f} game points in skunks"
        else:
            return None
        self._queried.add(asked)
        reason = choice.reason(names_best=False)
        return SecondThoughts(question, move, f"{harm}: a {choice.grade}", reason)


class SecondThoughts(Question):
    help = "Type p to play it anyway, or t or Enter to think again."
    has_oracle = True
    after_advice = NO_MOVE

    def __init__(self, question: Question, cards: tuple[Card, ...], harm: str, reason: str) -> None:
        super().__init__(question.view, question.opponent)
        self.cards, self._harm, self._reason = cards, harm, reason

    def situation(self) -> list[str]:
        cards = glued(spaced(sorted(self.cards)))
        return [f"Tutor: {cards} {self._harm}.", self._reason]

    def prompt(self) -> str:
        return "(p)lay it anyway, (t)hink again, (o)racle"

    def read(self, line: str) -> Move | None:
        if line in ("p", "play", "play it", "play anyway", "play it anyway", "anyway"):
            return self.cards
        if line in ("", "t", "think", "think again", "again", "undo"):
            return NO_MOVE
        raise CribError("type p to play it anyway, t to think again, or o to see the oracle")
