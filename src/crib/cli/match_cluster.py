"""A Dask cluster as a match's executor."""

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import Event, Thread
from typing import Any

from crib import CribError
from crib._errors import described, shown

_CONNECT_SECONDS = 5
_SECONDS_BETWEEN_LOOKS = 2


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise CribError("--scheduler needs Dask: install crib with its dask extra") from None
    is_over = Event()
    logging.disable()  # Dask logs tracebacks of what the match reports in a line
    try:
        with distributed.Client(address, timeout=_CONNECT_SECONDS) as client:
            Thread(target=_report_waits, args=(client, address, is_over), daemon=True).start()
            try:
                yield client.get_executor(pure=False)
            finally:
                is_over.set()
    except CribError:
        raise
    except Exception as error:
        raise CribError(f"the cluster at {shown(address)} failed: {described(error)}") from error
    finally:
        logging.disable(logging.NOTSET)


def _report_waits(client: Any, address: str, is_over: Event) -> None:
    """It is no error, for a cluster may start its workers only once there is work."""
    had_workers = True
    with suppress(Exception):  # the match itself reports a lost scheduler
        while not is_over.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                words = f"the cluster at {shown(address)} has no workers"
                print(f"crib: {words}. Waiting for one; Ctrl-C stops.", file=sys.stderr)
            had_workers = has_workers
            is_over.wait(_SECONDS_BETWEEN_LOOKS)
