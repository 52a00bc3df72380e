"""Positions where the choice matters and the answer is clear: hard's own, and a person's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, permutations
from typing import Any, NamedTuple

from crib import _core
from crib._cards import PACK, Card, ranks_of
from crib._drills.answers import CHOICES, Answer, due_times
from crib._errors import CribError
from crib._game.game import Game, make_move
from crib._game.view import View
from crib._oracle.advising import MARGINS, consult
from crib._oracle.query import Query
from crib._oracle.reasons import ENDGAME_POINTS
from crib._players import move_of, player
from crib._records.record import ME, Record
from crib._review.choices import CLEAR, Choice, drill_of, is_real_choice
from crib._review.summary import Summary, own_choices

PHASES = {"throw": "discard", "lay": "play"}
# For one puzzle: the games searched, and the positions judged in each.
_MOST_GAMES, _TRIES = 80, 2
# The ways to give every suit another's place.
_SWAPS = [
    order for order in permutations(range(4)) if all(old != new for old, new in enumerate(order))
]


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
        best = ranks_of(self.options[0].cards)
        return all(
            ranks_of(one.cards) == best if one.tied else self.choice(one.cards).is_clearly_wrong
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
            for game, is_plain in _choices(seed, start)
            if (game.phase == PHASES[kind] if is_by_phase else drill_of(game.view(ME)) == kind)
            and not (is_subtle and attempt < _MOST_GAMES // 4 and is_plain)
        ]
        order = sorted(range(len(found)), key=lambda place: _core.random_number(seed, place + 1))
        for place in order[:_TRIES]:
            if (puzzle := Puzzle(found[place])).is_clear:
                return puzzle
    raise CribError(f"no {kind} at those scores was found to have one clear answer: try others")


def _choices(seed: int, start: dict[str, Any]) -> Iterator[tuple[Game, bool]]:
    """Seat 0's real choices in hard's game against itself, and whether medium agrees with each."""
    game, hard = Game(seed, **start), player("hard", seed=seed)
    dealer = game.dealer
    while game.turn is not None and not (start and game.dealer != dealer):
        move = move_of(hard, game.view(game.turn))
        if game.turn == ME and is_real_choice(game.view(ME)):
            yield game.copy(), ranks_of(move_of(player("medium"), game.view(ME))) == ranks_of(move)
        make_move(game, move)


class Mistake(NamedTuple):
    """The person's real choice `number`, from 0, among those of that phase in the game at `row`."""

    row: int
    phase: str
    number: int
    cost: float

    @property
    def name(self) -> str:
        return f"{self.row} {self.phase} {self.number}"


def due_mistakes(
    summaries: Mapping[int, Summary], answers: Sequence[Answer], kind: str | None, now: float
) -> list[Mistake]:
    """Those that may be clear and of that kind, costliest first."""
    found = [
        Mistake(row, phase, number, cost)
        for row, game in summaries.items()
        for phase, costs in (("discard", game.get("throw_costs")), ("play", game.get("lay_costs")))
        if phase == PHASES.get(kind or "", phase)
        for number, cost in enumerate(costs or ())
        if cost >= CLEAR * MARGINS[phase] and _may_ask(game, f"{phase} {number}", kind)
    ]
    waiting = {name for name, due in due_times(answers).items() if due > now}
    return sorted([one for one in found if one.name not in waiting], key=lambda one: -one.cost)


def _may_ask(game: Summary, choice: str, kind: str | None) -> bool:
    """An earlier release's summary does not say, so only judging the position can tell."""
    if "drills" not in game:
        return True
    return choice in game["drills"] and kind in (None, game["drills"][choice])


def puzzle_from(mistake: Mistake, record: Record, kind: str | None, seed: int) -> Puzzle | None:
    """The position with its suits changed, if this release too finds the choice clearly wrong."""
    swap = _SWAPS[_core.random_number(seed, mistake.number) % len(_SWAPS)]

    def changed(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(PACK[4 * card.rank + swap[card.suit]] for card in cards)

    for turn in own_choices(record.game, mistake.phase)[mistake.number :][:1]:
        view = turn.view
        if kind not in (None, drill_of(view)):
            break
        cards = {name: changed(getattr(view, name)) for name in ("hand", "kept", "threw", "played")}
        starter = view.starter and changed([view.starter])
        rest = {name: getattr(view, name) for name in ("dealer", "scores", "target")}
        disguised = View.from_dict({**cards, **rest, "starter": starter})
        puzzle = Puzzle(Game.from_view(disguised, seed), mistake.name)
        return puzzle if puzzle.choice(changed(turn.cards)).is_clearly_wrong else None
    return None
