"""Finds positions in hard's own games where the choice matters and the answer is clear."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from crib import _core
from crib._cards import Card
from crib._drills.answers import CHOICES
from crib._errors import CribError
from crib._game.game import Game, make_move
from crib._oracle.endgame_reasons import ENDGAME_POINTS
from crib._oracle.ranking import margin_at
from crib._oracle.results import Option
from crib._players.builtin import BuiltinPlayer, player
from crib._records.record import ME
from crib._review.choices import is_real_choice, judge

# A loss of so many of the oracle's margins is more than its own error can explain.
CLEAR = 3
PHASES = {"throw": "discard", "lay": "play"}
# For one puzzle: the games searched, and the positions judged in each.
_MOST_GAMES, _TRIES = 80, 2


@dataclass(frozen=True)
class Puzzle:
    """A game that awaits seat 0's choice, and the options, best first."""

    game: Game
    options: tuple[Option, ...]
    mistake: str | None = None

    @classmethod
    def of(cls, game: Game, mistake: str | None = None) -> Puzzle:
        return cls(game, judge(game.view(ME)), mistake)

    def option(self, cards: Iterable[Card]) -> Option:
        return next(option for option in self.options if {*option.cards} == {*cards})

    def cost(self, option: Option) -> float:
        lost = (self.options[0].win or 0) - (option.win or 0)
        return 0.0 if option.tied else round(max(0.0, lost), 6)

    def is_clearly_wrong(self, option: Option) -> bool:
        game, best = self.game, self.options[0].win or 0
        # In an endgame a lay's lead is as uncertain as a throw's, which has the wider margin.
        phase = "discard" if kind_of(game) == "endgame" else game.phase
        return self.cost(option) >= CLEAR * margin_at(phase, game.target - max(game.scores), best)

    @property
    def is_clear(self) -> bool:
        """Whether one choice, give or take its suits, beats all the others."""
        best = _ranks(self.options[0].cards)
        return all(
            _ranks(option.cards) == best if option.tied else self.is_clearly_wrong(option)
            for option in self.options
        )


def kind_of(game: Game) -> str:
    if game.target - max(game.scores) <= ENDGAME_POINTS:
        return "endgame"
    return "throw" if game.phase == "discard" else "lay"


def puzzles(seed: int, kind: str | None, start: dict[str, Any]) -> Iterator[Puzzle]:
    """The kinds take turns, unless one is asked for.

    `start` holds any scores and dealer for `Game`, and the positions are then from that one deal.
    """
    kinds = [kind] if kind else [*PHASES] if start else CHOICES
    for number in count():
        yield _find(_core.random_number(seed, number), kinds[number % len(kinds)], start)


def _find(key: int, kind: str, start: dict[str, Any]) -> Puzzle:
    # Most clear choices are plain ones, so half the puzzles are to be ones that medium misses.
    is_subtle = key % 2
    for attempt in range(_MOST_GAMES):
        seed = _core.random_number(key, attempt)
        found = [
            game
            for game, move in _choices(seed, start)
            if (game.phase == PHASES.get(kind, game.phase) if start else kind_of(game) == kind)
            and not (is_subtle and attempt < _MOST_GAMES // 4 and _medium_agrees(game, move))
        ]
        order = sorted(range(len(found)), key=lambda place: _core.random_number(seed, place + 1))
        for place in order[:_TRIES]:
            if (puzzle := Puzzle.of(found[place])).is_clear:
                return puzzle
    raise CribError(f"no {kind} at those scores was found to have one clear answer: try others")


def _choices(seed: int, start: dict[str, Any]) -> Iterator[tuple[Game, tuple[Card, ...]]]:
    """Seat 0's real choices in a game of hard against itself, each with the cards that it chose."""
    game, hard = Game(seed, **start), player("hard", seed=seed)
    dealer = game.dealer
    while game.turn is not None and not (start and game.dealer != dealer):
        move = _move(game, hard)
        if game.turn == ME and is_real_choice(game):
            yield game.copy(), move
        make_move(game, move)


def _move(game: Game, mover: BuiltinPlayer) -> tuple[Card, ...]:
    view = game.view(game.turn or 0)
    return mover.discard(view) if game.phase == "discard" else (mover.play(view),)


def _medium_agrees(game: Game, move: tuple[Card, ...]) -> bool:
    return _ranks(_move(game, player("medium"))) == _ranks(move)


def _ranks(cards: Iterable[Card]) -> list[int]:
    return sorted(card.rank for card in cards)
