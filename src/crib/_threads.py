"""Shares work out, and gives the results in order. Close the generator to stop early."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 4


def on_threads(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], workers: int
) -> Generator[_Result, None, None]:
    """One worker is the calling thread itself."""
    if workers <= 1:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(workers) as pool:
        yield from on_executor(work, parts, pool, workers)


def on_executor(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], executor: Executor, workers: int
) -> Generator[_Result, None, None]:
    """Unlike `Executor.map`, this holds only a few parts at a time."""
    queued: deque[Future[_Result]] = deque()
    try:
        for part in parts:
            queued.append(executor.submit(work, part))
            if len(queued) >= _QUEUED_PER_WORKER * workers:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        for future in queued:
            future.cancel()
