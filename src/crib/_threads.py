"""Shares work out, and gives the results in order. Close the generator to stop early."""

from __future__ import annotations

import mmap
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from functools import partial
from itertools import islice
from queue import SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

from crib._interrupts import abandon_at

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 4
# Address space for a thread's stack and the heap that glibc gives it, and some left for the work.
_ROOM_FOR_A_THREAD = 192 << 20


class Threads(Executor):
    """Up to `most` threads: as many as the system has room for, or else the calling thread."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.abandoned = Event()
        self._threads: list[Thread] = []
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future: Future[_Result] = Future()
        if len(self._threads) < self._most:
            self._add_thread()
        if self._threads:
            self._jobs.put(partial(_settle, future, partial(fn, *args, **kwargs)))
        else:
            future.set_result(fn(*args, **kwargs))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in range(self._most):
            self._jobs.put(None)
        for thread in self._threads if wait else ():
            thread.join()

    def _add_thread(self) -> None:
        thread = Thread(target=self._serve, daemon=True)
        try:
            mmap.mmap(-1, _ROOM_FOR_A_THREAD, access=mmap.ACCESS_COPY).close()
            thread.start()
        except (OSError, MemoryError, RuntimeError):
            self._most = len(self._threads)
        else:
            self._threads.append(thread)

    def _serve(self) -> None:
        abandon_at(self.abandoned)
        while job := self._jobs.get():
            job()


def _settle(future: Future[_Result], job: Callable[[], _Result]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)


def on_threads(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], workers: int
) -> Generator[_Result, None, None]:
    """One worker is the calling thread itself."""
    if workers <= 1:
        yield from map(work, parts)
        return
    with Threads(workers) as pool:
        try:
            yield from on_executor(work, parts, pool, workers)
        finally:
            pool.abandoned.set()


def on_executor(
    work: Callable[[_Part], _Result],
    parts: Iterable[_Part],
    executor: Executor,
    workers: int,
    deadline: float | None = None,
) -> Generator[_Result, None, None]:
    """Unlike `Executor.map`, this holds only a few parts at a time.

    No result but the first is awaited past `deadline`, which is a reading of `time.monotonic`.
    """
    queued: deque[Future[_Result]] = deque()
    waiting, patience = iter(parts), None
    try:
        while True:
            for part in islice(waiting, _QUEUED_PER_WORKER * workers - len(queued)):
                queued.append(executor.submit(work, part))
                if queued[-1].done():
                    break  # it ran on this thread, so queueing more would only hold results back
            if not queued:
                return
            try:
                queued[0].exception(patience)
            except TimeoutError:
                return
            yield queued.popleft().result()
            patience = None if deadline is None else max(0.0, deadline - monotonic())
    finally:
        for future in queued:
            future.cancel()
