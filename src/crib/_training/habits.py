"""Learns how to peg and what to keep, for points, by playing against earlier habits."""

from __future__ import annotations

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np

from crib import _core
from crib._training.tables import (
    COURSES,
    KEEPS,
    LEARNT,
    PRACTICE,
    RACE,
    RACE_DEALS,
    REST_SIZES,
    TICKS,
    Array,
    model_of,
    pone_gets_there_first,
)
from crib._training.work import each_of, key_for, tally_deals

# A lay that is worth this many points less than another is e times less likely.
SLOPPINESS = 0.3
# A round's lays count this much less after each later round, whose opponent is better.
MEMORY = 0.7
# A lay seen this many times is believed half way, against the mean of those like it.
DOUBT = 30
WORTH_TO_A_POINT = 1000
# Four for the flush, and the starter matches it 9 times in 46.
FLUSH_POINTS = 4 + 9 / 46


def knowing_nothing() -> Array:
    learnt = np.zeros((), LEARNT)
    learnt["sharpness"] = round(np.exp(1 / (TICKS * SLOPPINESS)), 9)
    learnt["flush_worth"] = round(FLUSH_POINTS * WORTH_TO_A_POINT)
    return learnt


def practise(learnt: Array, memory: Array, step: int, deals: int) -> None:
    """One round. `memory` holds the lays' totals and times from the rounds before."""
    tally = tally_deals(_core.practise_deals, model_of(learnt), PRACTICE, step, deals)
    memory *= MEMORY
    memory += [tally["lays"]["total"], tally["lays"]["times"]]
    by_size = np.split(memory, np.cumsum(REST_SIZES)[:-1], axis=2)
    worths = np.concatenate([_smoothed(*part) for part in by_size], axis=1)
    learnt["lay_worth"] = np.clip(worths.round(), -128, 127)

    cribs = tally["cribs"]["total"] / np.maximum(tally["cribs"]["times"], 1)
    learnt["pair_worth"] = (cribs * [[-WORTH_TO_A_POINT], [WORTH_TO_A_POINT]]).round()
    # Counting each once more than it was seen leaves no keep and no throw impossible.
    learnt["keep_odds"] = (tally["keeps"] + 1) / deals / _ways(4)
    learnt["throw_odds"] = (tally["cribs"]["times"] + 1) / deals / _ways(2)
    learnt["flush_rate"] = tally["flushes"] / deals


def race_keeps(learnt: Array, step: int) -> None:
    """Tables each keep's pegging, and values the keep as its hand plus that pegging."""
    model = model_of(learnt)
    points = np.arange(COURSES["ends"].shape[0])

    def race(part: int) -> None:
        dealer, keep = divmod(part, KEEPS)
        course = np.zeros(1, COURSES)
        # Every keep meets the same luck, which sharpens the differences between them.
        shows = _core.race_a_keep(
            model, key_for(step, 0), bool(dealer), keep, course.view(np.uint8)
        )
        ends = course[0]["ends"]
        pone_pegs_more = (ends * (points[:, None] - points)).sum()
        total = shows + (-pone_pegs_more if dealer else pone_pegs_more)
        learnt["keep_worth"][dealer, keep] = round(total * WORTH_TO_A_POINT / RACE_DEALS)
        edges = np.arange(RACE)  # the last row and column take all that is beyond them
        pegged = np.add.reduceat(np.add.reduceat(ends, edges, axis=0), edges, axis=1)
        learnt["races"]["pegged"][dealer, keep] = pegged
        learnt["races"]["pone_out"][dealer, keep] = pone_gets_there_first(course[0])[:RACE, :RACE]

    each_of(2 * KEEPS, race)


def _smoothed(totals: Array, times: Array) -> Array:
    """Means by pile and rest of the hand, drawn towards a sum of one effect for each."""
    by_pile = totals.sum(axis=1, keepdims=True) / (times.sum(axis=1, keepdims=True) + 1)
    by_rest = (totals - times * by_pile).sum(axis=0) / (times.sum(axis=0) + DOUBT)
    met = times.any(axis=1, keepdims=True)
    means: Array = (totals + DOUBT * (by_pile + by_rest)) / (times + DOUBT) * met
    return means


def _ways(size: int) -> Array:
    """How many sets of cards have each multiset of ranks, in the core's order."""
    multisets = sorted(combinations_with_replacement(range(13), size), key=lambda r: r[::-1])
    return np.array([prod(comb(4, n) for n in Counter(ranks).values()) for ranks in multisets])
