# Fills the parts of a Model that follow from its file.

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from crib.core.hard.model cimport (
    CACHE_LINE, REGIONS, THROW_CODES, DiscardPolicy, Model, odds_from, part_number,
)
from crib.core.hard.quantised cimport Quantised, quantise
from crib.core.players.throw_rule cimport best_by_ranks, fill_best_throws
from crib.core.rules.cards cimport EVERY_RANK, JACK, Rank, Ranks, Seat, nibble, one_of
from crib.core.rules.multisets cimport index_of_ranks, next_multiset, ways_to_hold
from crib.core.rules.tables cimport KEEPS, PAIRS, SIXES, Tables
from crib.core.solver.public_play cimport DEALER, PONE

cdef enum:
    WORTH = 1000  # of a point, in a ThrowRule


cdef inline float mean_show(const Tables* t, int keep, Rank starter_rank) noexcept nogil:
    # With the chance of nobs.
    return t.show[keep][starter_rank] + (
        nibble(t.multiset[4][keep], JACK) * (starter_rank != JACK) / <float>4
    )


cdef inline float over_starters(const float* by_starter, Ranks unseen) noexcept nogil:
    cdef float total = 0
    cdef int rank, cards = 0
    for rank in range(13):
        total += nibble(unseen, rank) * by_starter[rank]
        cards += nibble(unseen, rank)
    return total / cards


cdef inline void mean_with(
    const Tables* t, Ranks known, int size, const DiscardPolicy* discards, bint is_crib,
    float* by_starter,
) noexcept nogil:
    # The mean show of four cards, `size` of which are kept or thrown by these discards.
    cdef Ranks pool = 4 * EVERY_RANK - known
    cdef double totals[13]
    cdef double weights[13]
    cdef double weight
    cdef int rest, keep, rank
    memset(totals, 0, sizeof(totals))
    memset(weights, 0, sizeof(weights))
    for rest in range(t.multisets[size]):
        weight = ways_to_hold(t, size, rest, pool)
        if not weight:
            continue
        keep = index_of_ranks(t, known + t.multiset[size][rest])
        weight *= odds_from(discards.codes[THROW_CODES + rest if is_crib else keep])
        for rank in range(13):
            weights[rank] += weight * (4 - nibble(t.multiset[4][keep], rank))
            totals[rank] += (
                weight * (4 - nibble(t.multiset[4][keep], rank)) * mean_show(t, keep, rank)
            )
    for rank in range(13):
        by_starter[rank] = totals[rank] / weights[rank]


cdef inline void mark_best_throws(Model* model, Seat seat) noexcept nogil:
    cdef const Tables* t = model.tables
    cdef int[7] ranks = [0, 0, 0, 0, 0, 0, 13]
    cdef int six, place
    cdef Ranks hand, thrown
    memset(model.is_best[seat], 0, sizeof(model.is_best[seat]))
    for six in range(SIXES):
        hand, thrown = 0, best_by_ranks(&model.rules[seat], six)
        for place in range(6):
            hand += one_of(ranks[place])
        model.is_best[seat][index_of_ranks(t, hand - thrown)][index_of_ranks(t, thrown)] = True
        next_multiset(ranks)


cdef inline void derive_rule(Model* model, Seat seat) noexcept nogil:
    cdef const Tables* t = model.tables
    cdef float shows[13]
    cdef int keep, pair, rank
    for keep in range(KEEPS):
        for rank in range(13):
            shows[rank] = mean_show(t, keep, rank)
        model.rules[seat].keep_value[keep] = <int>(WORTH * (
            over_starters(shows, 4 * EVERY_RANK - t.multiset[4][keep])
            + model.learnt.pegging[seat][keep]
        ))
    for pair in range(PAIRS):
        model.rules[seat].pair_value[pair] = <int>(
            (WORTH if seat == DEALER else -WORTH)
            * over_starters(model.cribs[seat][pair], 4 * EVERY_RANK - t.multiset[2][pair])
        )
    model.rules[seat].flush_value = WORTH * (4 * 46 + 9) // 46  # the starter matches 9 times in 46
    fill_best_throws(t, &model.rules[seat])
    mark_best_throws(model, seat)


cdef inline void derive_means(Model* model) noexcept nogil:
    cdef const Tables* t = model.tables
    cdef const DiscardPolicy* discards = model.learnt.discards[REGIONS - 1][REGIONS - 1]
    cdef int seat, size, index, rank
    cdef float weight, total = 0
    cdef Ranks known
    model.quantised = <Quantised*>(<uintptr_t>&model.room + (-<uintptr_t>&model.room) % CACHE_LINE)
    quantise(model.learnt.lay_network, model.quantised)
    for seat in range(2):
        for size in range(4):
            for index in range(t.multisets[size]):
                known = t.multiset[size][index]
                mean_with(
                    t, known, 4 - size, &discards[seat], False,
                    model.hands[seat][part_number(t, known)],
                )
        for index in range(PAIRS):
            known = t.multiset[2][index]
            mean_with(t, known, 2, &discards[1 - seat], True, model.cribs[seat][index])
        derive_rule(model, seat)
    memset(model.any_crib, 0, sizeof(model.any_crib))
    for index in range(PAIRS):
        weight = odds_from(discards[PONE].codes[THROW_CODES + index])
        weight *= ways_to_hold(t, 2, index, 4 * EVERY_RANK)
        total += weight
        for rank in range(13):
            model.any_crib[rank] += weight * model.cribs[PONE][index][rank]
    for rank in range(13):
        model.any_crib[rank] /= total
