# The pegging oracle: for each legal card, the mean of my points minus the opponent's.

from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from crib.core.oracles.monte_carlo cimport FEW_DEALS, Moments, margin_of, mean_of
from crib.core.oracles.playouts cimport Endings, Playouts, play_out
from crib.core.oracles.weighted_draws cimport draw_by_weight
from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    EVERY_RANK, Ranks, RankSet, lowest_rank, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.history cimport History, TheirLay
from crib.core.rules.tables cimport KEEPS, TRIPLES, Tables

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_sum_values)"""
    void sum_values_on "crib_sum_values_on"(int path, void* job)

cdef struct LayFigures:
    # By rank.
    double mean[13]
    double margin[13]

cdef struct SumJob:
    # By the index of the hidden ranks.
    const uint32_t* counts
    const int8_t* values
    int kinds
    Moments* moments  # out, as its first option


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


cdef inline void count_by_ranks(Ranks pool, int hidden, uint32_t* counts) noexcept nogil:
    # ways_to_hold for every index at once. Indices go by the top rank and then by its copies, so
    # each rank adds to the list of each size the shorter lists so far, times its own ways.
    cdef uint32_t shorter[4][TRIPLES]
    cdef uint32_t* hands
    cdef int listed[5]
    cdef int rank, size, copies, ways
    cdef Py_ssize_t n
    memset(listed, 0, sizeof(listed))
    listed[0] = shorter[0][0] = counts[0] = 1
    for rank in range(13):
        for size in range(hidden, 0, -1):
            ways = 1
            for copies in range(1, size + 1):
                ways = ways * (nibble(pool, rank) - copies + 1) // copies
                hands = (counts if size == hidden else &shorter[size][0]) + listed[size]
                for n in range(listed[size - copies]):
                    hands[n] = ways * shorter[size - copies][n]
                listed[size] += listed[size - copies]


cdef inline int count_hidden_hands(
    const Tables* t, const History* history, RankSet possible, uint64_t seed, uint64_t samples,
    uint32_t* counts,
) except -1 nogil:
    # By the index of their ranks: all that fit, or as many as are sampled. Drawing from those that
    # fit is the same as dealing until a hand does, at a cost that ignores how few do.
    cdef int hidden = 4 - history.laid
    count_by_ranks(history.unseen & 15 * possible, hidden, counts)
    return draw_by_weight(t, counts, t.multisets[hidden], seed, samples) if samples else 0


cdef inline void sum_values "crib_sum_values"(void* given) noexcept nogil:
    cdef SumJob job = (<SumJob*>given)[0]
    cdef int64_t total = 0, squares = 0
    cdef int32_t deals = 0, value
    cdef Py_ssize_t kind
    for kind in range(job.kinds):
        value = job.values[kind]
        deals += job.counts[kind]
        total += <int64_t><int32_t>job.counts[kind] * value
        squares += <int64_t><int32_t>job.counts[kind] * (value * value)
    job.moments.deals, job.moments.sums[0], job.moments.squares[0] = deals, total, squares


cdef inline bint is_certain(
    const Tables* t, Ranks pool, int hidden, const int8_t* values, double value
) noexcept nogil:
    # Whether every hand from the pool gives this value.
    cdef int kind
    for kind in range(t.multisets[hidden]):
        if values[kind] != value and not pool - t.multiset[hidden][kind] & 8 * EVERY_RANK:
            return False
    return True


cdef inline int value_lays(
    const Tables* t, const Endings* endings, const History* history, RankSet possible,
    uint64_t seed, uint64_t samples, LayFigures* figures,
) except -1 nogil:
    # Exact when `samples` is 0. Some hidden hand must fit `possible`, and the endings be ready.
    cdef int8_t values[KEEPS]
    cdef uint32_t counts[KEEPS]
    cdef Moments moments
    cdef int rank, hidden = 4 - history.laid
    cdef Ranks pool = history.unseen & 15 * possible
    cdef RankSet legal = ranks_present(history.hand) & t.fits[history.now.count]
    cdef Playouts walk = Playouts(t, endings, hidden, &values[0])
    cdef SumJob job = SumJob(&counts[0], &values[0], t.multisets[hidden], &moments)
    memset(values, 0, sizeof(values))
    count_hidden_hands(t, history, possible, seed, samples, counts)
    while legal:
        rank = lowest_rank(legal)
        play_out(&walk, history.now, ranks_of(history.hand), pool, rank)
        sum_values_on(t.path, &job)
        figures.mean[rank] = mean_of(&moments, 0)
        figures.margin[rank] = margin_of(&moments, 0) if samples else 0
        if samples >= FEW_DEALS and is_certain(t, pool, hidden, values, figures.mean[rank]):
            figures.margin[rank] = 0
        legal &= legal - 1
    return 0
