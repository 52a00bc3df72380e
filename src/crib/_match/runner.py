"""Runs a match: cuts it into batches of pairs, shares them out, and adds them up in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from time import perf_counter

from crib import _core
from crib._cards import PACK
from crib._checks import (
    check_flag,
    check_integer,
    check_scores,
    check_seed,
    check_target,
    check_workers,
)
from crib._errors import CribError, shown
from crib._match.entrants import Entrant
from crib._match.results import MatchResult, Tally
from crib._players.protocol import Player
from crib._threads import on_executor, on_threads

GAMES = 10_000
MOST_GAMES = 10**12

# About a tenth of a second's work, which is how long a Ctrl-C may have to wait for the core.
_LARGEST_BATCH = {"random": 20_000, "medium": 20_000, "easy": 5_000, "oneply": 5_000, "hard": 4}
_LARGEST_PYTHON_BATCH = 100
_EXECUTOR_WORKERS = 64  # assumed, since an executor does not tell its size

Counts = dict[str, object]


def match(
    first: str | Player,
    second: str | Player,
    games: int = GAMES,
    *,
    seed: int | None = None,
    workers: int | None = None,
    target: int = 121,
    scores: tuple[int, int] = (0, 0),
    sequential: bool = False,
    executor: Executor | None = None,
    progress: Callable[[MatchResult], object] | None = None,
) -> MatchResult:
    """Plays pairs of games on the same deals with the seats swapped. Odd `games` are rounded up.

    `scores` are the first dealer's and the first pone's at the start of each game. With
    `sequential`, the match ends as soon as one player is clearly stronger. `progress` is called
    with the result so far. The result does not depend on `workers` or `executor`.
    """
    entrants = Entrant(first), Entrant(second)
    pairs = (check_integer("games", games, 1, MOST_GAMES) + 1) // 2
    seed, target = check_seed(seed), check_target(target)
    scores = check_scores(scores, target)
    stops_early = check_flag("sequential", sequential)
    if workers is None and executor is not None:
        workers = _EXECUTOR_WORKERS
    workers = check_workers(workers)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise CribError(f"executor must be a concurrent.futures executor, not {shown(executor)}")
    if progress is not None and not callable(progress):
        raise CribError(f"progress must be a function, not {shown(progress)}")

    play = partial(_play_batch, entrants, seed, target, scores)
    batches = _batches(pairs, min(map(_largest_batch, entrants)))
    if executor is not None:
        played = on_executor(play, batches, executor, workers)
    else:
        # Threads would not speed a Python player up, and would shuffle any state that it keeps.
        are_builtin = all(entrant.is_builtin for entrant in entrants)
        played = on_threads(play, batches, workers if are_builtin else 1)

    tally, began = Tally(entrants, seed, target, scores), perf_counter()
    with closing(played):
        for counts in played:
            tally.add(counts)
            if progress is not None:
                progress(tally.result(perf_counter() - began))
            if stops_early and tally.stronger():
                break
    return tally.result(perf_counter() - began)


def _largest_batch(entrant: Entrant) -> int:
    return _LARGEST_BATCH[entrant.name] if entrant.is_builtin else _LARGEST_PYTHON_BATCH


def _batches(pairs: int, largest: int) -> Iterator[range]:
    """The sequential test looks after each batch, so their sizes must not depend on the workers.

    They start small, so that a short match is shared out too and a clear one ends soon.
    """
    start = 0
    while start < pairs:
        size = min(largest, max(1, largest // 40, start // 16))
        yield range(start, min(start + size, pairs))
        start += size


def _play_batch(
    entrants: tuple[Entrant, Entrant], seed: int, target: int, scores: tuple[int, int], batch: range
) -> Counts:
    first, second = (entrant.for_core(side, seed) for side, entrant in enumerate(entrants))
    return _core.play_pairs(PACK, first, second, seed, batch.start, len(batch), target, *scores)
