"""Every hand of six that differs in its ranks or in the flushes that it could keep, as arrays."""

from __future__ import annotations

from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

import crib
from workshop.play import RANKS, Array

JACK = 10
TOTALS = 36  # as in core/hard/stakes.pxd
# The places in a sorted hand that each option throws, in the core's order, and those that it keeps.
THROWN = np.array([*combinations(range(6), 2)])
KEPT = np.array([[place for place in range(6) if place not in pair] for pair in THROWN])
_CHOOSE = np.array([[comb(n, k) for k in range(8)] for n in range(20)])


def multisets(size: int) -> Array:
    """Sorted ranks, in the order of their numbers."""
    return np.array(sorted(combinations_with_replacement(RANKS, size), key=lambda row: row[::-1]))


def number_of(ranks: Array) -> Array:
    places = np.arange(ranks.shape[-1])
    numbers: Array = _CHOOSE[np.sort(ranks) + places, places + 1].sum(axis=-1)
    return numbers


def copies_in(ranks: Array) -> Array:
    copies: Array = (ranks[..., None] == np.array(RANKS)).sum(axis=-2)
    return copies


def ways_to_deal(ranks: Array, suits: Array | int = 4) -> Array:
    ways: Array = _CHOOSE[suits, copies_in(ranks)].prod(axis=-1)
    return ways


KEEPS, PAIRS = multisets(4), multisets(2)


class Hands:
    """`cards` stands for each hand, and `keeps`, `pairs` and `flushes` have a column an option."""

    def __init__(self) -> None:
        ranks = multisets(6)
        ranks = ranks[ways_to_deal(ranks) > 0]
        repeats = np.tril(ranks[:, :, None] == ranks[:, None, :], -1).sum(axis=2)
        cards, ways = [4 * ranks + np.arange(6) % 4], [ways_to_deal(ranks)]
        for places in (some for size in (4, 5, 6) for some in combinations(range(6), size)):
            # These places hold the first suit, and the others any of the rest.
            others = [place for place in range(6) if place not in places]
            rows = np.flatnonzero(~repeats[:, places].any(axis=1))
            suits = np.zeros(6, int)
            suits[others] = range(1, 1 + len(others))
            cards.append(4 * ranks[rows] + suits)
            ways.append(4 * ways_to_deal(ranks[rows][:, others], 3))
            ways[0][rows] -= ways[-1]
        self.cards, self.chances = np.sort(np.vstack(cards)), np.hstack(ways) / comb(52, 6)
        kept = self.cards[:, KEPT]
        self.keeps, self.pairs = number_of(kept // 4), number_of(self.cards[:, THROWN] // 4)
        self.flushes = (kept % 4 == kept[..., :1] % 4).all(axis=-1)

    def chances_from(self, pack: Array) -> Array:
        """In proportion, if the pack has only so many cards of each rank."""
        ranks = self.cards // 4
        chances: Array = self.chances * ways_to_deal(ranks, pack) / ways_to_deal(ranks)
        return chances

    def row_of(self, cards: Array) -> tuple[int, Array]:
        """The hand that stands for these six cards, and the card for each of its places."""
        in_suit = np.bincount(cards % 4, minlength=4)
        is_suited = (cards % 4 == in_suit.argmax()) & (in_suit.max() >= 4)
        order = np.lexsort((~is_suited, cards // 4))
        return self._rows[(2 * (cards // 4) + is_suited)[order].tobytes()], cards[order]

    @cached_property
    def _rows(self) -> dict[bytes, int]:
        first_suit = self.cards % 4 == 0
        keys = 2 * (self.cards // 4) + (first_suit & (first_suit.sum(axis=1)[:, None] >= 4))
        return {key.tobytes(): row for row, key in enumerate(keys)}


@cache
def all_hands() -> Hands:
    return Hands()


@cache
def cribs() -> tuple[Array, Array]:
    """[starter's rank][one throw][the other]: the crib's points for its ranks, and the ways to deal
    both throws."""
    fours = np.concatenate(np.broadcast_arrays(PAIRS[:, None], PAIRS[None]), axis=-1)
    points, ways = np.zeros((2, len(RANKS), len(PAIRS), len(PAIRS)), int)
    for starter in RANKS:
        pack = 4 - (np.array(RANKS) == starter)
        first = copies_in(PAIRS)[:, None]
        ways[starter] = (
            _CHOOSE[pack, first] * _CHOOSE[np.maximum(pack - first, 0), copies_in(PAIRS)[None]]
        ).prod(axis=-1)
        points[starter] = rank_points(starter)[number_of(fours)]
    return points, ways


def rank_points(starter: int) -> Array:
    """By keep. Suits in turn make no flush, and nobs is taken off again."""
    fives = np.sort(np.column_stack([KEEPS, np.full(len(KEEPS), starter)]))
    cards = 4 * fives + np.arange(5) % 4
    is_possible = ways_to_deal(fives) > 0
    points = np.zeros(len(KEEPS), int)
    points[is_possible] = crib.score_many(cards[is_possible])
    points -= (cards[:, :4] == 4 * JACK + cards[:, 4:] % 4).any(axis=1) * is_possible
    return points
