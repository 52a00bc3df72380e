# Sampling. An oracle counts how often each outcome is dealt, and then values each different outcome
# once, for every option. So all options meet the same deals, and memory does not grow with them.
# The pegging oracle knows each outcome's chance, so it takes its counts from weighted_draws.pxd.

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport sqrt
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from crib.core.rules.rng cimport key_of

cdef enum:
    BLOCK = 512
    OPTIONS = 16
    BLOCKS_BETWEEN_SIGNALS = 4096  # a few hundredths of a second at most
    WIDEST_GAP = 60  # between two deals: two shows of 29, or a seat's pegging and the other's
    FEW_DEALS = 30

# Fills outcomes[0:BLOCK] from the words numbered first to first + BLOCK of the key's stream.
ctypedef void (*DealBlock)(
    const void* query, uint64_t key, uint64_t first, uint16_t* outcomes
) noexcept nogil

cdef struct Moments:
    # Whole numbers, which doubles hold exactly up to the limit on samples.
    double deals
    double sums[OPTIONS]
    double squares[OPTIONS]


cdef inline int count_outcomes(
    DealBlock deal_block, const void* query, uint64_t seed, uint64_t samples, uint32_t* counts
) except -1 nogil:
    cdef uint16_t outcomes[BLOCK]
    cdef uint64_t key = key_of(seed), done = 0
    cdef Py_ssize_t size, part, deal
    while done < samples:
        deal_block(query, key, done, outcomes)
        size = <Py_ssize_t>min(samples - done, <uint64_t>BLOCK)
        for part in range(size // 8):
            for deal in range(8):  # few enough to be unrolled
                counts[outcomes[8 * part + deal]] += 1
        for deal in range(size & -8, size):
            counts[outcomes[deal]] += 1
        done += BLOCK
        if done % (BLOCK * BLOCKS_BETWEEN_SIGNALS) == 0:
            with gil:
                PyErr_CheckSignals()
    return 0


cdef inline double mean_of(const Moments* moments, int option) noexcept nogil:
    return moments.sums[option] / moments.deals


cdef inline double margin_of(const Moments* moments, int option) noexcept nogil:
    # 1.96 standard errors, or Student's t of them for a few deals (to within 1%).
    cdef double mean = mean_of(moments, option), errors = 1.96, x
    cdef double variance = moments.squares[option] / moments.deals - mean * mean
    if variance <= 0:
        # Deals that all agree say nothing of the spread: 3 in so many could differ by any amount.
        return WIDEST_GAP * min(1.0, 3 / moments.deals)
    if moments.deals < FEW_DEALS:
        x = 1 / (moments.deals - 1)
        errors += x * (2.37 + x * (2.82 + x * (2.56 + x * 3)))
    return errors * sqrt(variance / (moments.deals - 1))
