"""What every game of a match shares."""

from __future__ import annotations

from typing import NamedTuple

from crib._checks import check_scores, check_seed, check_target


class Terms(NamedTuple):
    seed: int
    target: int
    scores: tuple[int, int]  # the first dealer's and the first pone's


def check_terms(seed: object, target: object, scores: object) -> Terms:
    winning = check_target(target)
    return Terms(check_seed(seed), winning, check_scores(scores, winning))
