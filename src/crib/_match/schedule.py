"""Shares a match's batches out, and adds them up in order."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from itertools import combinations
from time import monotonic, perf_counter

from crib._checks import check_flag, check_integer, check_seconds, check_workers
from crib._errors import CribError, shown
from crib._hard_model import HARD_VERSION
from crib._match.batches import LARGEST_PYTHON_BATCH, Batch, Played, Wanted, cut_up, play_batch
from crib._match.entrants import Entrant
from crib._match.program import Programs
from crib._match.record_folder import RecordFolder
from crib._match.results import MatchResult, Tally
from crib._match.terms import MOST_GAMES, Terms
from crib._threads import in_order, thread_pool
from crib._version import __version__

_EXECUTOR_WORKERS = 64  # assumed, since an executor does not tell its size
_JUDGED_AT_ONCE = 5  # pairs
_RELEASE = f"crib {__version__} with hard {HARD_VERSION}"


def _play_elsewhere(
    release: str, play: Callable[[Batch], tuple[Batch, list[Played]]], batch: Batch
) -> tuple[Batch, list[Played]]:
    if release != _RELEASE:
        raise CribError(f"a worker has {_RELEASE}, but the match needs {release}")
    return play(batch)


class Schedule:
    """A match between every two entrants, all on the same deals and all equally far along."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        terms: Terms,
        games: int,
        workers: int | None,
        executor: Executor | None,
        seconds: float | None,
        records: object,
        errors: object = False,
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
        self._seconds = None if seconds is None else check_seconds("seconds", seconds)
        self._wanted = Wanted(records is not None, check_flag("errors", errors))
        self._folder = None if records is None else RecordFolder(records)
        self.tallies = [Tally(two, terms, within) for two in combinations(entrants, 2)]
        self._began = perf_counter()

    def results(self) -> tuple[MatchResult, ...]:
        seconds = perf_counter() - self._began
        return tuple(tally.result(seconds) for tally in self.tallies)

    def play(self) -> Generator[tuple[Batch, list[Played]], None, None]:
        """Each batch, once it is tallied. Close the generator to stop early."""
        deadline = None if self._seconds is None else monotonic() + self._seconds
        with ExitStack() as stack:
            for batch, played in stack.enter_context(closing(self._share_out(stack, deadline))):
                self._save_records(played)
                for tally, one in zip(self.tallies, played, strict=True):
                    tally.add(one)
                yield batch, played
                if deadline is not None and monotonic() >= deadline:
                    return

    def _share_out(
        self, stack: ExitStack, deadline: float | None
    ) -> Generator[tuple[Batch, list[Played]], None, None]:
        play = partial(play_batch, self._entrants, self._terms, self._wanted)
        cut = partial(cut_up, self._pairs, self._entrants)
        if self._executor is not None:
            recorded = LARGEST_PYTHON_BATCH if self._wanted.records else None
            batches = cut(_JUDGED_AT_ONCE if self._wanted.errors else recorded)
            work = partial(_play_elsewhere, _RELEASE, partial(play, None))
            return in_order(partial(self._executor.submit, work), batches, self._workers, deadline)

        has_programs = any(entrant.program for entrant in self._entrants)
        has_objects = any(entrant.outsider is not None for entrant in self._entrants)
        # Slow games go a pair at a time, so that little is lost when the match stops.
        is_slow = has_programs or any(self._wanted) or (has_objects and deadline is not None)
        # A program may be waiting on something else, but the core gains nothing past the cores.
        workers = self._workers if has_programs else min(self._workers, check_workers(None))
        # Threads would not speed a Python player up, and would shuffle any state that it keeps.
        is_shared = not has_objects and (workers > 1 or has_programs)
        submit = stack.enter_context(thread_pool(workers if is_shared else 0))
        # They end before the pool does, which frees any thread that awaits one.
        programs = stack.enter_context(closing(Programs()))
        batches = cut(1 if is_slow else None)
        return in_order(partial(submit, partial(play, programs)), batches, workers, deadline)

    def _save_records(self, played: list[Played]) -> None:
        if self._folder is None:
            return
        places = combinations(range(1, len(self._entrants) + 1), 2)
        for (first, second), one in zip(places, played, strict=True):
            for number, text in one.records.items():
                self._folder.save(number, f"-{first}v{second}" if len(played) > 1 else "", text)
