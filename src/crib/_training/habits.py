"""Learns how to peg and what to keep, for points, by playing against earlier habits."""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np

from crib import _core
from crib._training.tables import (
    KEEPS,
    LEARNT,
    PRACTICE_TALLY,
    RACE,
    RACE_DEALS,
    REST_SIZES,
    SCORE_TALLY,
    STYLES,
    TICKS,
    Array,
    model_of,
    pone_gets_there_first,
)
from crib._training.work import each_of, key_for, tally_deals

# A lay that is worth this many points less than another is e times less likely.
SLOPPINESS = 0.3
# A round's lays count this much less after each later round, whose opponent is better.
MEMORY = 0.8
# A lay seen this many times is believed half way, against the mean of those like it.
DOUBT = 20
# The share of an opponent's throws taken to be at random, which leaves no keep impossible.
RANDOM_THROWS = 1 / 32
STYLE_ROUNDS = 4
WORTH_TO_A_POINT = 1000
# Four for the flush, and the starter matches it 9 times in 46.
FLUSH_POINTS = 4 + 9 / 46


def knowing_nothing() -> Array:
    learnt = np.zeros((), LEARNT)
    learnt["sharpness"] = round(np.exp(1 / (TICKS * SLOPPINESS)), 9)
    learnt["for_mine"], learnt["for_theirs"] = STYLES[0]
    learnt["flush_worth"] = round(FLUSH_POINTS * WORTH_TO_A_POINT)
    return learnt


def practise(learnt: Array, memory: Array, step: int, deals: int) -> None:
    """One round against itself. `memory` holds the lays' totals and times from earlier rounds."""
    model = model_of(learnt)
    tally = tally_deals(partial(_core.practise_deals, model, model), PRACTICE_TALLY, step, deals)
    _learn_lays(learnt, memory, tally)
    cribs = tally["cribs"]["total"] / np.maximum(tally["cribs"]["times"], 1)
    learnt["pair_worth"] = (cribs * [[-WORTH_TO_A_POINT], [WORTH_TO_A_POINT]]).round()
    throws = tally["throws"].sum(axis=1, keepdims=True)
    learnt["keep_odds"] = _odds(tally["keeps"] / throws, _ways(4))
    learnt["throw_odds"] = _odds(tally["throws"] / throws, _ways(2))
    learnt["flush_rate"] = tally["flushes"] / throws[:, 0]


def race_keeps(learnt: Array, step: int) -> None:
    """Tables each keep's pegging, and values the keep as its hand plus that pegging."""
    learnt["keep_worth"] = (_race(learnt, learnt, 0, step) * WORTH_TO_A_POINT).round()


def race_in_style(learnt: Array, style: int, step: int, deals: int) -> None:
    """Learns to peg in another style against the usual habits, and tables each keep's pegging."""
    styled, memory, usual = (
        learnt.copy(),
        np.zeros((2, *LEARNT["lay_worth"].shape)),
        model_of(learnt),
    )
    styled["for_mine"], styled["for_theirs"] = STYLES[style]
    for round_ in range(STYLE_ROUNDS):
        play = partial(_core.practise_deals, model_of(styled), usual)
        tally = tally_deals(
            play, PRACTICE_TALLY, 1000 * step + round_, max(1, deals // STYLE_ROUNDS)
        )
        _learn_lays(styled, memory, tally)
    _race(learnt, styled, style, step)


def _race(learnt: Array, styled: Array, style: int, step: int) -> Array:
    """Fills one style's races, and returns each keep's mean hand plus net pegging."""
    models = model_of(styled), model_of(learnt)
    points = np.arange(SCORE_TALLY["ends"].shape[0])

    def race(part: int) -> float:
        dealer, keep = divmod(part, KEEPS)
        scored = np.zeros(1, SCORE_TALLY)
        # Every keep meets the same luck, which sharpens the differences between them.
        shows = _core.race_a_keep(*models, key_for(step, 0), bool(dealer), keep, scored.view("u1"))
        ends, table = scored[0]["ends"], learnt["races"][style, dealer, keep]
        edges = np.arange(RACE)  # the last row and column take all that is beyond them
        table["pegged"] = np.add.reduceat(np.add.reduceat(ends, edges, axis=0), edges, axis=1)
        table["pone_out"] = pone_gets_there_first(scored[0])[:RACE, :RACE]
        pone_pegs_more = int((ends * (points[:, None] - points)).sum())
        return (shows + (-pone_pegs_more if dealer else pone_pegs_more)) / RACE_DEALS

    return np.reshape(each_of(2 * KEEPS, race), (2, KEEPS))


def _learn_lays(learnt: Array, memory: Array, tally: Array) -> None:
    memory *= MEMORY
    memory += [tally["lays"]["total"], tally["lays"]["times"]]
    by_size = np.split(memory, np.cumsum(REST_SIZES)[:-1], axis=2)
    worths = np.concatenate([_smoothed(*part) for part in by_size], axis=1)
    learnt["lay_worth"] = np.clip(worths.round(), -128, 127)


def _smoothed(totals: Array, times: Array) -> Array:
    """Means by pile and rest of the hand, drawn towards a sum of one effect for each."""
    by_pile = totals.sum(axis=1, keepdims=True) / (times.sum(axis=1, keepdims=True) + 1)
    by_rest = (totals - times * by_pile).sum(axis=0) / (times.sum(axis=0) + DOUBT)
    met = times.any(axis=1, keepdims=True)
    means: Array = (totals + DOUBT * (by_pile + by_rest)) / (times + DOUBT) * met
    return means


def _odds(shares: Array, ways: Array) -> Array:
    """The chance of one set of cards, allowing that some throws are made at random."""
    odds: Array = (1 - RANDOM_THROWS) * shares / ways + RANDOM_THROWS / ways.sum()
    return odds


def _ways(size: int) -> Array:
    """How many sets of cards have each multiset of ranks, in the core's order."""
    multisets = sorted(combinations_with_replacement(range(13), size), key=lambda r: r[::-1])
    return np.array([prod(comb(4, n) for n in Counter(ranks).values()) for ranks in multisets])
