# Card removal: two hands come from one pack, so each makes the other less likely.

from libc.string cimport memset

from crib.core.rules.cards cimport nibble
from crib.core.rules.tables cimport KEEPS, TRIPLES, Split, Tables
from crib.core.solver.public_play cimport hands_of


cdef inline float orders_left(
    const Tables* t, const float* left, int size, int hand
) noexcept nogil:
    # The ways to draw a hand's cards in one order, from a pack with so many of each tier.
    cdef const Split* cards
    cdef float ways = 1
    cdef int place
    for place in range(size):
        cards = &t.splits[size - 1][hand][place]
        ways *= left[cards.rank] - cards.repeats
    return ways


cdef inline void weigh_against_one(
    const Tables* t, const float* left, int my_tiers, int size, int tiers, const float* weights,
    float* totals,
) noexcept nogil:
    cdef float taken[13]
    cdef float ways, total = 0
    cdef int hand, place
    memset(taken, 0, sizeof(taken))
    for hand in range(hands_of(t, size, tiers)):
        if weights[hand]:
            ways = weights[hand] * orders_left(t, left, size, hand)
            total += ways
            for place in range(size):
                taken[t.splits[size - 1][hand][place].rank] += ways
    for hand in range(my_tiers):
        totals[hand] = total * left[hand] - taken[hand]


cdef inline void weigh_opposing_hands(
    const Tables* t, const float* left, int my_size, int my_tiers, int size, int tiers,
    float* parts, float* totals,
) noexcept nogil:
    # For each of my hands, the sum over the other's of its weight times the ways to draw both.
    # `parts` comes in with those weights, and has room for 2 * KEEPS.
    #
    # This is inclusion and exclusion over the cards that two hands share. Going down, each part of
    # a hand gathers the hands that contain it. Going up, each hand gathers its parts.
    cdef float* by_size[5]
    cdef float* below = parts + 2 * KEEPS - TRIPLES
    cdef const Split* card
    cdef int level, hand, place, shared
    cdef float weight, total, orders
    if my_size == 1:  # the commonest case: only my one card can be shared
        weigh_against_one(t, left, my_tiers, size, tiers, parts, totals)
        return
    by_size[size] = parts
    for level in range(size, 0, -1):
        by_size[level - 1] = by_size[level] + t.multisets[level]
        memset(by_size[level - 1], 0, t.multisets[level - 1] * sizeof(float))
        for hand in range(hands_of(t, level, tiers)):
            weight = by_size[level][hand] * (<float>1 / (size - level + 1))
            for place in range(level if weight else 0):
                card = &t.splits[level - 1][hand][place]
                by_size[level - 1][card.rest] += weight * (
                    left[card.rank] - nibble(t.multiset[level - 1][card.rest], card.rank)
                )
    totals[0] = by_size[0][0]
    for level in range(1, my_size + 1):
        for hand in range(hands_of(t, level - 1, my_tiers)):
            below[hand] = totals[hand] * (<float>1 / (my_size - level + 1))
        shared = hands_of(t, level, tiers) if level <= size else 0
        for hand in range(hands_of(t, level, my_tiers)):
            total, orders = 0, 1
            for place in range(level):
                card = &t.splits[level - 1][hand][place]
                total += below[card.rest]
                orders *= -1 - card.repeats
            totals[hand] = total + (orders * by_size[level][hand] if hand < shared else 0)
    for hand in range(hands_of(t, my_size, my_tiers)):
        totals[hand] *= orders_left(t, left, my_size, hand)
