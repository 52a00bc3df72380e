"""Finds positions in hard's own games where the choice matters and the answer is clear."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from crib import _core
from crib._cards import Card
from crib._drills.answers import CHOICES
from crib._errors import CribError
from crib._game.game import Game, make_move
from crib._oracle.advising import consult
from crib._oracle.query import Query
from crib._oracle.reasons import ENDGAME_POINTS
from crib._players.builtin import BuiltinPlayer, player
from crib._records.record import ME
from crib._review.choices import Choice, drill_of, is_real_choice

PHASES = {"throw": "discard", "lay": "play"}
# For one puzzle: the games searched, and the positions judged in each.
_MOST_GAMES, _TRIES = 80, 2


class Puzzle:
    """A game that awaits seat 0's choice, and the options, best first."""

    def __init__(self, game: Game, mistake: str | None = None) -> None:
        self.game, self.mistake, self._view = game, mistake, game.view(ME)
        self.kind, self._advice = drill_of(self._view), consult(self._view, Query())
        self.options = self._advice.options

    def choice(self, cards: tuple[Card, ...]) -> Choice:
        return Choice(self._view, self._advice, cards)

    @property
    def is_clear(self) -> bool:
        """Whether one choice, give or take its suits, beats all the others."""
        best = _ranks(self.options[0].cards)
        return all(
            _ranks(one.cards) == best if one.tied else self.choice(one.cards).is_clearly_wrong
            for one in self.options
        )


def puzzles(seed: int, kind: str | None, start: dict[str, Any]) -> Iterator[Puzzle]:
    """The kinds take turns, unless one is asked for.

    `start` holds any scores and dealer for `Game`, and the positions are then from that one deal.
    """
    game = Game(0, **start)
    if start and kind == "endgame" != drill_of(game.view(ME)):
        raise CribError(
            f"an endgame needs a score of {game.target - ENDGAME_POINTS} or more: "
            "raise one of --scores, or leave out --kind"
        )
    turns = cycle([kind] if kind else PHASES if start else CHOICES)
    return (_find(_core.random_number(seed, n), turn, start) for n, turn in enumerate(turns))


def _find(key: int, kind: str, start: dict[str, Any]) -> Puzzle:
    # Most clear choices are plain ones, so half the puzzles are to be ones that medium misses.
    is_subtle, is_by_phase = key % 2, start and kind in PHASES
    for attempt in range(_MOST_GAMES):
        seed = _core.random_number(key, attempt)
        found = [
            game
            for game, move in _choices(seed, start)
            if (game.phase == PHASES[kind] if is_by_phase else drill_of(game.view(ME)) == kind)
            and not (is_subtle and attempt < _MOST_GAMES // 4 and _medium_agrees(game, move))
        ]
        order = sorted(range(len(found)), key=lambda place: _core.random_number(seed, place + 1))
        for place in order[:_TRIES]:
            if (puzzle := Puzzle(found[place])).is_clear:
                return puzzle
    raise CribError(f"no {kind} at those scores was found to have one clear answer: try others")


def _choices(seed: int, start: dict[str, Any]) -> Iterator[tuple[Game, tuple[Card, ...]]]:
    """Seat 0's real choices in a game of hard against itself, each with the cards that it chose."""
    game, hard = Game(seed, **start), player("hard", seed=seed)
    dealer = game.dealer
    while game.turn is not None and not (start and game.dealer != dealer):
        move = _move(game, hard)
        if game.turn == ME and is_real_choice(game.view(ME)):
            yield game.copy(), move
        make_move(game, move)


def _move(game: Game, mover: BuiltinPlayer) -> tuple[Card, ...]:
    view = game.view(game.turn or 0)
    return mover.discard(view) if game.phase == "discard" else (mover.play(view),)


def _medium_agrees(game: Game, move: tuple[Card, ...]) -> bool:
    return _ranks(_move(game, player("medium"))) == _ranks(move)


def _ranks(cards: Iterable[Card]) -> list[int]:
    return sorted(card.rank for card in cards)
