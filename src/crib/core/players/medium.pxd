# The medium player, fixed for good: the oracle's figures are defined by it.

from libc.stdint cimport uint64_t

from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport (
    FIVE, RankSet, highest_rank, lowest_rank, one_of, ranks_present, value_of,
)
from crib.core.rules.play cimport Play, points_by_rank
from crib.core.rules.show cimport flush_points, rank_points
from crib.core.rules.tables cimport KEEPS, NO_STARTER, PAIRS, Tables


cdef inline void set_medium_values(const Tables* t, ThrowRule* rule, bint dealer) noexcept nogil:
    cdef int keep, pair, low, high, estimate
    for keep in range(KEEPS):
        rule.keep_value[keep] = t.show[keep][NO_STARTER]
    for pair in range(PAIRS):
        low, high = lowest_rank(t.multiset[2][pair]), highest_rank(t.multiset[2][pair])
        estimate = (
            rank_points(t.multiset[2][pair]) + (low == FIVE) + (high == FIVE) + (high - low == 1)
        )
        rule.pair_value[pair] = estimate if dealer else -estimate
    rule.flush_value = flush_points(True, False, False)


cdef inline RankSet prefer(RankSet choices, uint64_t wanted) noexcept nogil:
    return choices & wanted if choices & wanted else choices


cdef inline int medium_choice(RankSet legal, uint64_t points, RankSet safe) noexcept nogil:
    cdef RankSet scoring = legal & ranks_present(points)
    cdef int bit
    if scoring & scoring - 1:
        # Narrowing by each bit of their points, highest first, leaves those that score most.
        for bit in range(3, -1, -1):
            scoring = prefer(scoring, points >> bit)
    # A mask, since no processor predicts whether a card scores.
    return highest_rank(scoring | prefer(legal, safe) & -<RankSet>(scoring == 0))


cdef inline int medium_lay(const Tables* t, const Play* play, uint64_t hand) noexcept nogil:
    # The rank to lay from a hand, as cards or as ranks, that has one that fits.
    return medium_choice(
        ranks_present(hand) & t.fits[play.count], points_by_rank(t, play), t.safe[play.count]
    )


cdef inline void fill_medium(Tables* t) noexcept nogil:
    cdef int count, rank
    for count in range(32):
        for rank in range(13):
            if count + value_of(rank) not in (5, 10, 21):
                t.safe[count] |= one_of(rank)
