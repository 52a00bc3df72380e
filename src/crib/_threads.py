"""Shares work out, and gives the results in order. Close the generator to stop early."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf
from threading import Event
from time import monotonic
from typing import TypeVar

from crib._interrupts import abandon_at

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 4
_SECONDS_BETWEEN_LOOKS = 0.1


def on_threads(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], workers: int
) -> Generator[_Result, None, None]:
    """One worker is the calling thread itself."""
    if workers <= 1:
        yield from map(work, parts)
        return
    with thread_pool(work, workers) as submit:
        yield from in_order(submit, parts, workers)


@contextmanager
def thread_pool(
    work: Callable[[_Part], _Result], workers: int
) -> Iterator[Callable[[_Part], Future[_Result]]]:
    """Gives the function that submits a part. Long work is abandoned when the block ends."""

    def submit(part: _Part) -> Future[_Result]:
        try:
            return pool.submit(work, part)
        except RuntimeError as error:
            if "can't start" in str(error):
                raise MemoryError("there is no room for another thread") from error
            raise

    abandoned = Event()
    with futures.ThreadPoolExecutor(workers, "crib", abandon_at, (abandoned,)) as pool:
        try:
            yield submit
        finally:
            abandoned.set()


def in_order(
    submit: Callable[[_Part], Future[_Result]],
    parts: Iterable[_Part],
    workers: int,
    deadline: float = inf,
) -> Generator[_Result, None, None]:
    """Unlike `Executor.map`, this holds only a few parts at a time.

    No result but the first is awaited past `deadline`, which is a reading of `time.monotonic`.
    """
    queued: deque[Future[_Result]] = deque()
    waiting, until = iter(parts), inf
    try:
        while True:
            queued.extend(map(submit, islice(waiting, _QUEUED_PER_WORKER * workers - len(queued))))
            if not queued or not _ends_by(queued[0], until):
                return
            yield queued.popleft().result()
            until = deadline
    finally:
        for future in queued:
            future.cancel()


def _ends_by(future: Future[_Result], deadline: float) -> bool:
    """It waits a little at a time, because on Windows Ctrl-C does not end a wait."""
    while not future.done() and (left := deadline - monotonic()) > 0:
        with suppress(TimeoutError):
            future.exception(min(left, _SECONDS_BETWEEN_LOOKS))
    return future.done()
