"""Cuts a match into batches of pairs, shares them out, and adds them up in order."""

import pickle
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent import futures
from contextlib import closing
from copy import deepcopy
from functools import partial
from itertools import combinations, tee
from math import comb, inf
from pkgutil import resolve_name
from time import monotonic, perf_counter
from typing import Any

from crib._checks import check_integer, check_seconds, check_workers
from crib._errors import CribError, described, shown
from crib._match.batches import play_batch
from crib._match.entrants import Entrant
from crib._match.program import Programs
from crib._match.record_folder import RecordFolder
from crib._match.results import MatchResult, Played, Tally, Terms
from crib._threads import in_order, thread_pool
from crib._version import __version__

MOST_GAMES = 10**12
# In pairs, about a tenth of a second's work, which is how long a Ctrl-C may wait for the core.
_LARGEST_BATCH = {
    "random": 20_000,
    "medium": 20_000,
    "easy": 5_000,
    "oneply": 5_000,
    "hard": 50,
    "expert": 1,
}
_LARGEST_PYTHON_BATCH = 100
_EXECUTOR_WORKERS = 64  # assumed, since an executor does not tell its size
# A cluster's scheduler unpickles each task, and a worker that cannot shuts down. So a task names
# only the standard library, and the match is opened inside it, once the release is known to fit.
_SEALED_TASK = "loads(match)(pairs) if (own := find('crib:__version__')) == release else own"


class Schedule:
    """A match between every two entrants, all on the same deals and all equally far along."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        terms: Terms,
        games: int,
        workers: int | None,
        executor: futures.Executor | None,
        seconds: float | None,
        within: float | None = None,
    ) -> None:
        self._entrants, self._terms, self._executor = entrants, terms, executor
        self._pairs = (check_integer("games", games, 1, MOST_GAMES) + 1) // 2
        if workers is None and executor is not None:
            workers = _EXECUTOR_WORKERS
        self._workers = check_workers(workers)
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise CribError(
                f"executor must be a concurrent.futures executor, not {shown(executor)}"
            )
        self._deadline = inf if seconds is None else monotonic() + check_seconds("seconds", seconds)
        self.tallies = [Tally(two, terms, within) for two in combinations(entrants, 2)]
        self._began = perf_counter()

    def results(self) -> tuple[MatchResult, ...]:
        seconds = perf_counter() - self._began
        return tuple(tally.result(seconds) for tally in self.tallies)

    def play(self, records: object) -> Generator[tuple[list[Played], bool], None, None]:
        """Each batch once it is tallied, and whether it ends a stage. Close this to stop early."""
        folder = None if records is None else RecordFolder(records, len(self._entrants))
        cuts, to_send = tee(self._cut_up())
        share_out = self._play_here if self._executor is None else self._play_elsewhere
        with closing(share_out(pairs for pairs, _ in to_send)) as batches:
            for played, (_, ends_stage) in zip(batches, cuts, strict=False):
                if folder is not None:
                    folder.save([one.records for one in played])
                for tally, one in zip(self.tallies, played, strict=True):
                    tally.add(one)
                yield played, ends_stage
                if monotonic() >= self._deadline:
                    return

    def _cut_up(self) -> Iterator[tuple[range, bool]]:
        """The sequential test looks after each stage, so their sizes depend on the players alone.

        They start small, so that a short match is shared out too and a clear one ends soon.
        """
        sizes = (
            _LARGEST_BATCH[one.name.partition(":")[0]] if one.is_builtin else _LARGEST_PYTHON_BATCH
            for one in self._entrants
        )
        largest = max(1, min(sizes) // comb(len(self._entrants), 2))
        start, step = 0, self._slow_batch() or largest
        while start < self._pairs:
            end = min(self._pairs, start + min(largest, max(1, largest // 40, start // 16)))
            for first in range(start, end, step):
                yield range(first, min(first + step, end)), first + step >= end
            start = end

    def _slow_batch(self) -> int | None:
        """Slow games go a few pairs at a time, so that little is lost when the match stops."""
        if self._terms.effort:
            return 1
        if self._terms.is_recorded:
            return 1 if self._executor is None else _LARGEST_PYTHON_BATCH
        is_timed = self._deadline < inf
        is_slow = any(one.program or (is_timed and not one.is_builtin) for one in self._entrants)
        return 1 if is_slow and self._executor is None else None

    def _play_here(self, batches: Iterator[range]) -> Generator[list[Played], None, None]:
        has_programs = any(one.program for one in self._entrants)
        # Threads would not speed a Python player up, and would shuffle any state that it keeps.
        has_objects = any(one.outsider is not None for one in self._entrants)
        # A program may be waiting on something else, but the core gains nothing past the cores.
        workers = self._workers if has_programs else min(self._workers, check_workers())
        workers = check_workers(workers, self._terms.effort)
        programs = Programs()
        play = partial(play_batch, self._entrants, self._terms, programs=programs)
        if has_objects or (workers == 1 and not has_programs):
            with closing(programs):
                yield from map(play, batches)
        else:
            # The programs end before the pool does, which frees any thread that awaits one.
            with thread_pool(play, workers) as submit, closing(programs):
                yield from in_order(submit, batches, workers, self._deadline)

    def _play_elsewhere(self, batches: Iterator[range]) -> Generator[list[Played], None, None]:
        submit = _sender(self._executor, partial(play_batch, self._entrants, self._terms))
        with closing(in_order(submit, batches, self._workers, self._deadline)) as answers:
            for answer in answers:
                if isinstance(answer, str):
                    raise CribError(f"a worker has crib {answer}, but the match has {__version__}")
                yield answer


def _sender(executor: Any, play: Callable[[range], object]) -> Callable[[range], Any]:
    """Each batch gets its own copy of the players."""
    if isinstance(executor, futures.ThreadPoolExecutor):
        return lambda pairs: executor.submit(_copied(deepcopy, play), pairs)
    if isinstance(executor, futures.ProcessPoolExecutor):  # it runs this very installation
        _copied(pickle.dumps, play)  # or the pool would raise pickle's own error, later
        return lambda pairs: executor.submit(play, pairs)
    from cloudpickle import dumps  # as on Dask, a class from a script or a notebook goes whole

    names = {"loads": pickle.loads, "find": resolve_name, "release": __version__}
    names["match"] = _copied(dumps, play)
    return lambda pairs: executor.submit(eval, _SEALED_TASK, names | {"pairs": pairs})


def _copied(copy: Callable[[Any], Any], play: object) -> Any:
    try:
        return copy(play)
    except Exception as error:
        raise CribError(f"an executor needs players that pickle: {described(error)}") from error
