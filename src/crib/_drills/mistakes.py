"""Turns the mistakes in a person's finished games into puzzles."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from crib import _core
from crib._cards import PACK, Card
from crib._drills.answers import Answer, due_times
from crib._drills.puzzles import PHASES, Puzzle
from crib._game.game import Game
from crib._game.view import View
from crib._oracle.advising import MARGINS
from crib._records.record import Record
from crib._records.summary import Summary
from crib._review.choices import CLEAR, drill_of
from crib._review.summarise import own_choices

# The ways to give every suit another's place.
_SWAPS = [
    order for order in permutations(range(4)) if all(old != new for old, new in enumerate(order))
]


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
