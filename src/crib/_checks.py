"""Checks for the arguments that are not cards."""

import os
from collections.abc import Sequence
from numbers import Real

from crib._errors import CribError, shown

TARGETS = (61, 121)
EFFORTS, EFFORT = ("quick", "normal", "deep"), "normal"
_MOST_SECONDS = 10**6
_MOST_DEEP_THREADS = 3  # each may take 550 MB


def _is_bool(value: object) -> bool:
    """Python's or NumPy's, which older NumPy would let pass for an integer."""
    return type(value).__name__ in ("bool", "bool_")


def as_integer(value: object) -> int | None:
    """The value of a Python or NumPy integer, and None for anything else, True included."""
    if type(value) is int:
        return value
    if _is_bool(value) or not hasattr(value, "__index__"):
        return None
    try:
        return int(value.__index__())
    except TypeError:  # an array has the method whatever its shape
        return None


def check_integer(name: str, value: object, least: int, most: int) -> int:
    number = value if type(value) is int else as_integer(value)
    if number is None or not least <= number <= most:
        given = shown(value if number is None else number)
        raise CribError(f"{name} must be a whole number from {least:,} to {most:,}, not {given}")
    return number


def check_flag(name: str, value: object) -> bool:
    if value is True or value is False:
        return value
    if _is_bool(value) or as_integer(value) in (0, 1):
        return bool(value)
    raise CribError(f"{name} must be true or false, not {shown(value)}")


def check_dealer(value: object) -> bool:
    """A number is refused: `Game.dealer` is a seat, and seat 0 would pass for false."""
    if value is not True and value is not False and as_integer(value) in (0, 1):
        raise CribError(
            f"dealer is whether you deal, not a seat such as {value}: "
            "give true or false, as in dealer=game.dealer == seat"
        )
    return check_flag("dealer", value)


def check_choice(name: str, value: object, choices: Sequence[str]) -> str:
    if type(value) is str and value in choices:
        return value
    choice = value.strip().lower() if isinstance(value, str) else None
    if choice is None or choice not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise CribError(f"{name} must be {listed}, not {shown(value)}")
    return choice


def check_seed(seed: object) -> int:
    """The seed, or a fresh one of 53 bits, the most that every JSON reader keeps."""
    if seed is None:
        return int.from_bytes(os.urandom(7)) >> 3
    return check_integer("seed", seed, 0, 2**64 - 1)


def check_target(target: object) -> int:
    number = as_integer(target)
    if number is None or number not in TARGETS:
        raise CribError(f"a game is to 61 or 121, not {shown(target)}")
    return number


def check_scores(scores: object, target: int, may_be_over: bool = False) -> tuple[int, int]:
    pair = scores.__array__().tolist() if hasattr(scores, "__array__") else scores
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise CribError("scores must be a pair of numbers, such as (95, 102)")
    name, most = f"a score in a game to {target}", target if may_be_over else target - 1
    return check_integer(name, pair[0], 0, most), check_integer(name, pair[1], 0, most)


def check_standing(scores: object, target: object) -> tuple[int, int, int]:
    """My score, theirs and the target."""
    end = check_target(target)
    return *check_scores(scores, end), end


def check_effort(effort: object) -> str:
    return check_choice("effort", effort, EFFORTS)


def check_seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < value <= _MOST_SECONDS:  # type: ignore[operator]
        raise CribError(f"{name} must be above 0 and at most {_MOST_SECONDS:,}, not {shown(value)}")
    return float(value)


def check_workers(workers: object = None, effort: str | None = None) -> int:
    """How many may work at once at that effort, by default one for each core that may be used."""
    if workers is None:
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
        threads = len(cores) if cores else os.cpu_count() or 1
    else:
        threads = check_integer("workers", workers, 1, 1024)
    return min(threads, _MOST_DEEP_THREADS) if effort == "deep" else threads
