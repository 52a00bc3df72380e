"""Ctrl-C reaches only the main thread. This passes it on to long work on the others."""

from threading import Event, local

_worker = local()


class Abandoned(Exception):
    """Nobody awaits this thread's work any more."""


def abandon_at(signal: Event) -> None:
    _worker.signal = signal


def stop_if_abandoned() -> None:
    if hasattr(_worker, "signal") and _worker.signal.is_set():
        raise Abandoned
