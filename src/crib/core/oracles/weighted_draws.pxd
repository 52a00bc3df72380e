# How often each of some weighted items comes up in so many independent draws.
#
# If the number of draws were itself a Poisson variable, each item's count would be an independent
# one, which a single random word settles. So a little fewer than all the draws are made that way,
# and the rest one by one. Together the counts are distributed just as if all were made one by one.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from crib.core.rules.rng cimport fraction, key_of, random_word
from crib.core.rules.tables cimport KEEPS

cdef enum:
    HEAVIEST = 256          # the ways to hold four different ranks
    ROUND = 1 << 16         # the draws made at a time, which bounds a Poisson variable's table
    REACH = 9 * 256 + 16    # see tabulate_poisson
    ROUNDS_BETWEEN_SIGNALS = 64

cdef struct Draws:
    int size
    double weight_to[KEEPS]          # the sum of the weights up to each item
    short first[HEAVIEST + 1]        # the items of each weight, as a list that ends in -1
    short following[KEEPS]
    double chance_to[2 * REACH + 1]  # the same sums for one Poisson variable, in any unit
    uint32_t drawn[KEEPS]            # in this round


cdef inline Py_ssize_t pick(const double* sums, Py_ssize_t size, uint64_t word) noexcept nogil:
    # A binary search with a mask, since no processor predicts its turns.
    cdef double point = fraction(word) * sums[size - 1]
    cdef Py_ssize_t half, low = 0
    while size > 1:
        half = size >> 1
        low += half & -<Py_ssize_t>(sums[low + half - 1] <= point)
        size -= half
    return low


cdef inline int tabulate_poisson(double mean, double* chance_to, int* least) noexcept nogil:
    # Returns the table's size. Counts beyond its reach are too rare for any word to pick.
    cdef int n, mode = <int>mean, reach = <int>(9 * sqrt(mean)) + 16, below = min(mode, reach)
    cdef double chance = 1
    chance_to[below] = 1
    for n in range(below):
        chance *= (mode - n) / mean
        chance_to[below - n - 1] = chance
    chance = 1
    for n in range(1, reach + 1):
        chance *= mean / (mode + n)
        chance_to[below + n] = chance
    for n in range(below + reach):
        chance_to[n + 1] += chance_to[n]
    least[0] = mode - below
    return below + reach + 1


cdef inline int draw_about(Draws* draws, double mean, uint64_t key) noexcept nogil:
    # Makes a Poisson number of draws, and returns it.
    cdef int weight, item, size, least, total = 0
    memset(draws.drawn, 0, sizeof(draws.drawn))
    for weight in range(1, HEAVIEST + 1):
        item = draws.first[weight]
        if item < 0 or mean <= 0:
            continue
        size = tabulate_poisson(
            mean * weight / draws.weight_to[draws.size - 1], draws.chance_to, &least
        )
        while item >= 0:
            draws.drawn[item] = least + pick(draws.chance_to, size, random_word(key, item))
            total += draws.drawn[item]
            item = draws.following[item]
    return total


cdef inline void draw_round(Draws* draws, int wanted, uint64_t key) noexcept nogil:
    cdef int n, made = wanted + 1
    while made > wanted:  # one try in about forty makes too many
        key = key_of(key)
        made = draw_about(draws, wanted - 2 * sqrt(wanted), key)
    for n in range(made, wanted):
        draws.drawn[pick(draws.weight_to, draws.size, random_word(key, KEEPS + n))] += 1


cdef inline int draw_by_weight(
    uint32_t* counts, int size, uint64_t seed, uint64_t samples
) except -1 nogil:
    # Replaces each item's weight by how often it was drawn. Some weight must be above 0.
    cdef Draws* draws = <Draws*>malloc(sizeof(Draws))
    cdef uint64_t number
    cdef int item, total = 0
    if not draws:
        raise MemoryError
    draws.size = size
    memset(draws.first, -1, sizeof(draws.first))
    for item in range(size):
        total += counts[item]
        draws.weight_to[item], draws.following[item] = total, draws.first[counts[item]]
        draws.first[counts[item]] = item
        counts[item] = 0
    try:
        for number in range((samples + ROUND - 1) // ROUND):
            draw_round(
                draws, <int>min(samples - number * ROUND, <uint64_t>ROUND),
                random_word(key_of(seed), number),
            )
            for item in range(size):
                counts[item] += draws.drawn[item]
            if (number + 1) % ROUNDS_BETWEEN_SIGNALS == 0:
                with gil:
                    PyErr_CheckSignals()
    finally:
        free(draws)
    return 0
