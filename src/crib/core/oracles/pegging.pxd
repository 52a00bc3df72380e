# The pegging oracle: for each legal card, the mean of my points minus the opponent's.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from crib.core.oracles.monte_carlo cimport (
    BLOCK, Moments, add_outcome, count_outcomes, margin_of, mean_of,
)
from crib.core.oracles.playouts cimport Playouts, play_out
from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    EVERY_RANK, Ranks, RankSet, lowest_rank, one_of, ranks_of, ranks_present,
)
from crib.core.rules.history cimport History, TheirLay
from crib.core.rules.multisets cimport ways_to_hold
from crib.core.rules.rng cimport random_word
from crib.core.rules.tables cimport KEEPS, Tables

cdef struct LayFigures:
    # By rank.
    double mean[13]
    double margin[13]

cdef struct Survivors:
    # Every hidden hand that fits the evidence, as the index of its ranks.
    uint16_t* hands
    uint64_t size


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


cdef inline void draw_survivors(
    const void* query, uint64_t key, uint64_t first, uint16_t* outcomes
) noexcept nogil:
    # The same distribution as dealing until a hand fits, at a cost that ignores how few do.
    cdef Survivors survivors = (<const Survivors*>query)[0]
    cdef Py_ssize_t lane
    for lane in range(BLOCK):
        outcomes[lane] = survivors.hands[
            (random_word(key, first + lane) >> 20) * survivors.size >> 44
        ]


cdef inline int resample(
    uint32_t* counts, int kinds, uint64_t seed, uint64_t samples
) except -1 nogil:
    # Replaces how many hands there are of each kind by how many were drawn.
    cdef Survivors survivors = Survivors(NULL, 0)
    cdef uint16_t* filled
    cdef Py_ssize_t kind, copy
    for kind in range(kinds):
        survivors.size += counts[kind]
    survivors.hands = filled = <uint16_t*>malloc(survivors.size * sizeof(uint16_t))
    if not filled:
        raise MemoryError
    for kind in range(kinds):
        for copy in range(<Py_ssize_t>counts[kind]):
            filled[copy] = <uint16_t>kind
        filled += counts[kind]
        counts[kind] = 0
    try:
        count_outcomes(draw_survivors, &survivors, seed, samples, counts)
    finally:
        free(survivors.hands)
    return 0


cdef inline int count_hidden_hands(
    const Tables* t, const History* history, RankSet possible, uint64_t seed, uint64_t samples,
    uint32_t* counts,
) except -1 nogil:
    # By the index of their ranks: all that fit, or as many as are sampled.
    cdef int kind, hidden = 4 - history.laid
    cdef Ranks pool = history.unseen & 15 * possible
    for kind in range(t.multisets[hidden]):
        counts[kind] = ways_to_hold(t, hidden, kind, pool)
    return resample(counts, t.multisets[hidden], seed, samples) if samples else 0


cdef inline int value_lays(
    const Tables* t, const History* history, RankSet possible, uint64_t seed, uint64_t samples,
    LayFigures* figures,
) except -1 nogil:
    # Exact when `samples` is 0. Some hidden hand must fit `possible`.
    cdef short values[4][KEEPS]
    cdef short by_option[4]
    cdef uint32_t counts[KEEPS]
    cdef int ranks[4]
    cdef Moments moments
    cdef int hidden = 4 - history.laid, options = 0, kind, option
    cdef Ranks pool = history.unseen & 15 * possible
    cdef RankSet legal = ranks_present(history.hand) & t.fits[history.now.count]
    cdef Playouts walk = Playouts(t, hidden, NULL)
    memset(values, 0, sizeof(values))
    memset(&moments, 0, sizeof(moments))
    while legal:
        ranks[options], walk.values = lowest_rank(legal), values[options]
        play_out(&walk, history.now, ranks_of(history.hand), pool, ranks[options])
        legal &= legal - 1
        options += 1
    count_hidden_hands(t, history, possible, seed, samples, counts)
    for kind in range(t.multisets[hidden]):
        for option in range(4):
            by_option[option] = values[option][kind]
        add_outcome(&moments, by_option, 4, counts[kind])
    for option in range(options):
        figures.mean[ranks[option]] = mean_of(&moments, option)
        figures.margin[ranks[option]] = margin_of(&moments, option) if samples else 0
    return 0
