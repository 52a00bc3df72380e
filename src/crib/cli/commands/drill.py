"""Deals one decision, or one hand to count, at a time, and explains each answer."""

import datetime
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain

from crib import CribError
from crib._checks import check_integer, check_seed
from crib._drills.answers import COUNT, KINDS, due_times
from crib._drills.counting import hands
from crib._drills.mistakes import Mistake, due_mistakes, puzzle_from
from crib._drills.puzzles import Puzzle, puzzles
from crib.cli.flags import starred_scores, whole_number
from crib.cli.game.quiz import HOW_TO_COUNT, Quiz
from crib.cli.game.screen import Screen
from crib.cli.store import Store

_ROUNDS, _MOST_ROUNDS = 10, 1000
_FRESH_SEEDS = 1_000_000  # short enough to read out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--kind",
        type=str.lower,
        choices=KINDS,
        help="only this kind (default a throw, a lay and an endgame in turn)",
    )
    add("--mine", action="store_true", help="your own mistakes, costliest first")
    add(
        "--rounds",
        type=whole_number,
        default=_ROUNDS,
        metavar="N",
        help=f"positions to ask (default {_ROUNDS})",
    )
    add("--seed", type=whole_number, metavar="N", help="give everybody the same quiz")
    add(
        "--scores",
        type=starred_scores,
        metavar="MINE-THEIRS",
        help="deal every position at these scores; a star marks the dealer",
    )
    add("--plain", action="store_true", help="no colour or symbols")


def run(arguments: Namespace) -> int:
    size = check_integer("--rounds", arguments.rounds, 1, _MOST_ROUNDS)
    seed = check_seed(arguments.seed)
    if arguments.seed is None:
        seed %= _FRESH_SEEDS
    if arguments.kind == COUNT and (arguments.mine or arguments.scores is not None):
        flag = "--mine" if arguments.mine else "--scores"
        raise CribError(f"a counting drill deals hands of its own, so leave out {flag}")
    start = {}
    if (scores := arguments.scores) is not None:
        if arguments.mine:
            raise CribError("your own mistakes keep their scores, so leave out --scores")
        start = {"scores": scores, "dealer": scores.dealer}
    screen = Screen(plain=arguments.plain, pauses=True)
    store = Store()
    quiz = Quiz(screen, store)
    if arguments.kind == COUNT and arguments.seed is not None:
        title = f"A counting drill, the same for everybody with seed {seed}."
        return quiz.run(title, hands(seed, None), size, HOW_TO_COUNT)
    if arguments.kind == COUNT:
        return quiz.run("A counting drill.", hands(seed, quiz.history), size, HOW_TO_COUNT)
    if not arguments.mine:
        title = f"A drill against Hard, seed {seed}."
        return quiz.run(title, puzzles(seed, arguments.kind, start), size)
    due = due_mistakes(store.summaries(), store.answers(), arguments.kind, time.time())
    own = _own_puzzles(store, due, arguments.kind, seed)
    if first := next(own, None):
        title = "A drill on your own mistakes, with the suits changed."
        return quiz.run(title, chain([first], own), min(size, len(due)))
    screen.say(_why_none(store, arguments.kind))
    return 0


def _own_puzzles(store: Store, due: list[Mistake], kind: str | None, seed: int) -> Iterator[Puzzle]:
    """Each is judged only when its turn comes, so nobody knows beforehand how many there are."""
    for mistake in due:
        saved = store.game(mistake.row)
        if puzzle := saved and puzzle_from(mistake, saved.record, kind, seed):
            yield puzzle


def _why_none(store: Store, kind: str | None) -> str:
    answers = [answer for answer in store.answers() if kind in (None, answer.kind)]
    if later := [due for due in due_times(answers).values() if due > time.time()]:
        when = datetime.datetime.fromtimestamp(min(later))
        return f"None of your mistakes is due. The next comes back on {when:%Y-%m-%d at %H:%M}."
    return (
        f"Your finished games hold no clear {f'{kind} ' if kind else ''}mistake. "
        "Run crib to play one, or crib drill for other positions."
    )
