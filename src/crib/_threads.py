"""Shares work out, and gives the results in order. Close the generator to stop early."""

import mmap
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from math import inf
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar

from crib._interrupts import abandon_at

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 4
_SECONDS_BETWEEN_LOOKS = 0.1
# Address space for a thread's stack and the heap that glibc gives it, and some left for the work.
_ROOM_FOR_A_THREAD = 192 << 20


def on_threads(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], workers: int
) -> Generator[_Result, None, None]:
    """One worker is the calling thread itself."""
    if workers <= 1:
        yield from map(work, parts)
        return
    with thread_pool(workers) as submit:
        yield from in_order(partial(submit, work), parts, workers)


@contextmanager
def thread_pool(most: int) -> Iterator[Callable[..., Future[Any]]]:
    """Gives a pool's `submit`. Long work is abandoned when the block ends.

    The calling thread does the work if the system has no room for another, or if the host's main
    thread has ended, after which Python's pools take none.
    """
    abandoned, pool = Event(), None

    def submit(work: Callable[[_Part], _Result], part: _Part) -> Future[_Result]:
        with suppress(RuntimeError):
            if pool:
                return pool.submit(work, part)
        done: Future[_Result] = Future()
        done.set_result(work(part))
        return done

    with ExitStack() as stack:
        with suppress(RuntimeError):
            if size := _room_for(most):
                pool = futures.ThreadPoolExecutor(size, "crib", abandon_at, (abandoned,))
                stack.enter_context(pool)
        stack.callback(abandoned.set)
        yield submit


def _room_for(most: int) -> int:
    """How many threads can start. A pool that met the system's limit would fail."""
    started, is_counted = list[Thread](), Event()
    try:
        with suppress(OSError, MemoryError, RuntimeError):
            while len(started) < most:
                mmap.mmap(-1, _ROOM_FOR_A_THREAD, access=mmap.ACCESS_COPY).close()
                (thread := Thread(target=is_counted.wait)).start()
                started.append(thread)
    finally:
        is_counted.set()
    for thread in started:
        thread.join()
    return len(started)


def in_order(
    submit: Callable[[_Part], Future[_Result]],
    parts: Iterable[_Part],
    workers: int,
    deadline: float | None = None,
) -> Generator[_Result, None, None]:
    """Unlike `Executor.map`, this holds only a few parts at a time.

    No result but the first is awaited past `deadline`, which is a reading of `time.monotonic`.
    """
    queued: deque[Future[_Result]] = deque()
    waiting, until = iter(parts), inf
    try:
        while True:
            for part in islice(waiting, _QUEUED_PER_WORKER * workers - len(queued)):
                queued.append(submit(part))
                if queued[-1].done():
                    break  # it ran on this thread, so queueing more would only hold results back
            if not queued or not _ends_by(queued[0], until):
                return
            yield queued.popleft().result()
            until = inf if deadline is None else deadline
    finally:
        for future in queued:
            future.cancel()


def _ends_by(future: Future[_Result], deadline: float) -> bool:
    """It waits a little at a time, because on Windows Ctrl-C does not end a wait."""
    while not future.done() and (left := deadline - monotonic()) > 0:
        with suppress(TimeoutError):
            future.exception(min(left, _SECONDS_BETWEEN_LOOKS))
    return future.done()
