"""A match's terms, with their defaults and checks."""

from numbers import Real
from typing import NamedTuple, cast

from crib._checks import check_scores, check_seed, check_target
from crib._errors import CribError, shown

GAMES, MOST_GAMES, MOVE_SECONDS = 10_000, 10**12, 10.0
_NARROWEST = 1e-6


class Terms(NamedTuple):
    seed: int
    target: int
    scores: tuple[int, int]  # the first dealer's and the first pone's


def check_terms(seed: object, target: object, scores: object) -> Terms:
    winning = check_target(target)
    return Terms(check_seed(seed), winning, check_scores(scores, winning))


def check_within(within: object) -> float:
    is_number = isinstance(within, Real) and not isinstance(within, bool)
    if not is_number or not _NARROWEST <= (gap := cast(float, within)) < 0.5:
        raise CribError(
            f"within must be a share of the games from {_NARROWEST:.6f} to under 0.5, "
            f"such as 0.005, not {shown(within)}"
        )
    return float(gap)


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise CribError(f"progress must be a function, not {shown(progress)}")
