# The pegging oracle: for each legal card, the mean of my points minus the opponent's.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from crib.core.oracles.monte_carlo cimport FEW_DEALS, Moments, margin_of, mean_of
from crib.core.oracles.playouts cimport (
    SHORT_HANDS, Pegged, Playouts, Tablebase, first_of_size, my_lead, play_out,
)
from crib.core.oracles.weighted_draws cimport draw_by_weight
from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    EVERY_RANK, Rank, Ranks, RankSet, lowest_rank, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.history cimport History, TheirLay
from crib.core.rules.tables cimport KEEPS, Tables

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_sum_values)"""
    void sum_values_on "crib_sum_values_on"(int path, void* job)

cdef struct LayFigures:
    # By rank.
    double mean[13]
    double margin[13]

cdef struct HiddenHands:
    # By the index of their ranks.
    int size
    uint32_t counts[KEEPS]
    Pegged values[KEEPS]           # of one lay
    Moments moments                # of my lead in those, as its first option
    uint32_t shorter[SHORT_HANDS]  # the counts of fewer cards, on the way


cdef inline RankSet ranks_medium_could_hold(const Tables* t, const History* history) noexcept nogil:
    # Each card that medium laid rules out the ranks that it would have preferred. Returns none
    # if it went on to lay one of those.
    cdef RankSet possible = history.possible, not_preferred = EVERY_RANK
    cdef const TheirLay* lay
    cdef int n, rank
    for n in range(history.laid):
        lay = &history.lays[n]
        if not not_preferred & one_of(lay.rank):
            return 0
        for rank in range(13):
            if medium_lay(t, &lay.before, one_of(rank) | one_of(lay.rank)) != lay.rank:
                not_preferred &= ~one_of(rank)
    return possible & not_preferred


cdef inline void count_by_ranks(Ranks pool, int hidden, HiddenHands* found) noexcept nogil:
    # ways_to_hold for every index at once. Indices go by the top rank and then by its copies, so
    # each rank adds to the list of each size the shorter lists so far, times its own ways.
    cdef uint32_t* lists[5]
    cdef int listed[5]
    cdef int rank, size, copies, ways
    cdef Py_ssize_t n
    memset(listed, 0, sizeof(listed))
    for size in range(hidden):
        lists[size] = &found.shorter[first_of_size(size)]
    lists[hidden] = found.counts
    listed[0] = lists[0][0] = 1
    for rank in range(13):
        for size in range(hidden, 0, -1):
            ways = 1
            for copies in range(1, size + 1):
                ways = ways * (nibble(pool, rank) - copies + 1) // copies
                for n in range(listed[size - copies]):
                    lists[size][listed[size] + n] = ways * lists[size - copies][n]
                listed[size] += listed[size - copies]
    found.size = listed[hidden]


cdef inline int count_hidden_hands(
    const History* history, RankSet possible, uint64_t seed, uint64_t samples, HiddenHands* found
) except -1 nogil:
    # All that fit, or as many as are sampled. Drawing from those that fit is the same as dealing
    # until a hand does, at a cost that ignores how few do.
    count_by_ranks(history.unseen & 15 * possible, 4 - history.laid, found)
    return draw_by_weight(found.counts, found.size, seed, samples) if samples else 0


cdef inline void sum_values "crib_sum_values"(void* given) noexcept nogil:
    cdef HiddenHands* hands = <HiddenHands*>given
    cdef int64_t total = 0, squares = 0
    cdef int32_t deals = 0, value
    cdef Py_ssize_t index
    for index in range(hands.size):
        value = my_lead(hands.values[index])
        deals += hands.counts[index]
        total += <int64_t><int32_t>hands.counts[index] * value
        squares += <int64_t><int32_t>hands.counts[index] * (value * value)
    hands.moments.deals, hands.moments.sums[0], hands.moments.squares[0] = deals, total, squares


cdef inline bint is_certain(const Playouts* walk, Ranks pool, double value) noexcept nogil:
    # Whether every hand from the pool gives this value.
    cdef const Ranks* hands = walk.tables.multiset[walk.hidden]
    cdef int index
    for index in range(walk.tables.multisets[walk.hidden]):
        if my_lead(walk.values[index]) != value and not (pool - hands[index]) & 8 * EVERY_RANK:
            return False
    return True


cdef inline int value_lays(
    const Tables* t, const Tablebase* tablebase, const History* history, RankSet possible,
    uint64_t seed, uint64_t samples, LayFigures* figures,
) except -1 nogil:
    # Exact when `samples` is 0. Some hidden hand must fit `possible`, and the tablebase be ready.
    cdef HiddenHands* hands = <HiddenHands*>calloc(1, sizeof(HiddenHands))
    cdef Ranks pool = history.unseen & 15 * possible
    cdef RankSet legal = ranks_present(history.hand) & t.fits[history.now.count]
    cdef Playouts walk
    cdef Rank rank
    if not hands:
        raise MemoryError
    try:
        count_hidden_hands(history, possible, seed, samples, hands)
        walk = Playouts(t, tablebase, 4 - history.laid, &hands.values[0])
        while legal:
            rank = lowest_rank(legal)
            play_out(&walk, history.now, ranks_of(history.hand), pool, rank)
            sum_values_on(t.path, hands)
            figures.mean[rank] = mean_of(&hands.moments, 0)
            figures.margin[rank] = margin_of(&hands.moments, 0) if samples else 0
            if samples >= FEW_DEALS and is_certain(&walk, pool, figures.mean[rank]):
                figures.margin[rank] = 0
            legal &= legal - 1
    finally:
        free(hands)
    return 0
