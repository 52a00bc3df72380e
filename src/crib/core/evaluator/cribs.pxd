# What my own cards settle about the show: my hand, and the chance of each total in the crib.
#
# A weak keep hints at a good throw. So once the starter is known, the opponent's keeps are sorted
# by the crib that they suggest. Before that, the cribs are sorted by the starter's rank.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.evaluator.belief cimport Belief, Evidence, throws_beside
from crib.core.evaluator.fours cimport total_of
from crib.core.hard.model cimport Model
from crib.core.hard.stakes cimport BONUSES, TOTALS
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, count_suit, lowest_rank, nibble, one_of, ranks_of, sum_nibbles, whole_rank,
    whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards, index_of_ranks, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points, show_flush
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.solver.public_play cimport flip_all

cdef extern from "lanes.h" nogil:
    void add_scaled(float* row, float times, const float* a, int floats)
    float dot_rows(const float* a, const float* b)

cdef enum:
    SORTS = 13
    ROW = 96  # the pairs, in three rows of 32

cdef struct Counts:
    int hand[13]                       # by the starter's rank
    float bonuses[13][BONUSES]
    float cribs[SORTS][TOTALS]
    float at_least[SORTS][TOTALS + 1]  # the same, summed from the top
    int is_by_keep
    uint8_t sorts[KEEPS]               # if so


cdef inline int cards_in(Cards cards) noexcept nogil:
    return sum_nibbles(ranks_of(cards))


cdef inline float flush_chance(Cards threw, Cards starters, Cards unseen) noexcept nogil:
    # Of the crib, with starters of one rank.
    cdef int suit, n, ways, flushes = 0, deals = cards_in(starters), hidden = 2 if threw else 4
    for n in range(hidden):
        deals *= cards_in(unseen) - n
    for suit in range(4):
        ways = count_suit(starters, suit) * (not threw & ~whole_suit(suit))
        for n in range(hidden):
            ways *= count_suit(unseen & ~starters, suit) - n
        flushes += ways
    return <float>flushes / deals


cdef inline Ranks pool_beside(const Evidence* evidence, Cards starters) noexcept nogil:
    # The unseen cards, once one of these has been turned.
    cdef bint is_unseen = starters & evidence.unseen != 0
    return ranks_of(evidence.unseen) - is_unseen * one_of(lowest_rank(starters))


cdef inline void count_cribs(
    const Tables* t, const Evidence* evidence, const float* throws, Cards threw, Cards starters,
    Counts* counts, int sort,
) noexcept nogil:
    # From a weight for each pair that the opponent may have thrown, and starters of one rank. My
    # throw, if it is not told, is any two of the unseen cards.
    cdef Ranks pair, pool = pool_beside(evidence, starters)
    cdef float weight, nobs, own = 0, by_jack = 0, whole = 0
    cdef float flush = flush_chance(threw, starters, evidence.unseen)
    cdef float* cribs = counts.cribs[sort]
    cdef int suit, mine, theirs, points, jacks, first = index_of_cards(t, threw, 2) if threw else 0
    cdef int for_flush = flush_points(True, True, True)
    for suit in range(4):
        own += count_suit(starters, suit) * nobs_points(threw, suit)
        by_jack += count_suit(starters, suit) * nobs_points(evidence.unseen & ~starters, suit)
    own /= cards_in(starters)
    by_jack /= cards_in(starters) * max(nibble(pool, JACK), 1)
    for theirs in range(PAIRS):
        if not throws[theirs]:
            continue
        pair = t.multiset[2][theirs]
        for mine in range(first, first + 1 if threw else PAIRS):
            weight, jacks = throws[theirs], nibble(pair, JACK)
            if not threw:
                weight *= ways_to_hold(t, 2, mine, pool - pair)
                jacks += nibble(t.multiset[2][mine], JACK)
            nobs = min(own + by_jack * jacks, 1)
            points = t.show[t.joined[mine][theirs]][lowest_rank(starters)]
            cribs[points] += weight * (1 - nobs)
            cribs[points + 1] += weight * nobs
            whole += weight
    for points in range(TOTALS - 1 if whole else -1, -1, -1):
        cribs[points] *= (1 - flush) / whole
        if points >= for_flush:
            cribs[points] += cribs[points - for_flush] * flush / whole
        counts.at_least[sort][points] = counts.at_least[sort][points + 1] + cribs[points]


cdef inline void count_hands(
    const Tables* t, const Evidence* evidence, Cards kept, Counts* counts
) noexcept nogil:
    cdef Cards starters
    cdef int rank, suit, bonus
    memset(counts, 0, sizeof(Counts))
    for rank in range(13):
        starters = evidence.starters & whole_rank(rank)
        if not starters:
            continue
        counts.hand[rank] = t.show[index_of_cards(t, kept, 4)][rank]
        for suit in range(4):
            bonus = show_flush(kept, suit, False) + nobs_points(kept, suit)
            counts.bonuses[rank][bonus] += count_suit(starters, suit)
        for bonus in range(BONUSES):
            counts.bonuses[rank][bonus] /= cards_in(starters)


cdef inline void count_by_starter(
    const Tables* t, const Evidence* evidence, const Belief* belief, Cards kept, Cards threw,
    Counts* counts,
) noexcept nogil:
    cdef float throws[PAIRS]
    cdef Cards starters
    cdef Ranks pool
    cdef int rank, pair
    count_hands(t, evidence, kept, counts)
    for rank in range(13):
        starters = evidence.starters & whole_rank(rank)
        if not starters:
            continue
        pool = pool_beside(evidence, starters)
        for pair in range(PAIRS):
            throws[pair] = ways_to_hold(t, 2, pair, pool) * belief.throws[pair]
        count_cribs(t, evidence, throws, threw, starters, counts, rank)


cdef inline void count_by_keep(
    const Model* model, const Evidence* evidence, const Belief* belief, Cards kept, Cards threw,
    Counts* counts,
) noexcept nogil:
    # A sort is a whole number of points in the mean crib.
    cdef const Tables* t = model.tables
    cdef int hand, keep, pair, sort, them = 1 - evidence.me, rank = evidence.public.starter_rank
    cdef float by_sort[SORTS][ROW]
    cdef float throws[ROW]
    cdef float points[ROW]
    cdef float ones[ROW]
    cdef float mean, reach, whole
    cdef Ranks hidden
    count_hands(t, evidence, kept, counts)
    counts.is_by_keep = True
    memset(by_sort, 0, sizeof(by_sort))
    for pair in range(ROW):
        throws[pair], points[pair], ones[pair] = 0, 0, 1
    for pair in range(PAIRS):
        points[pair] = (
            t.show[t.joined[index_of_cards(t, threw, 2)][pair]][rank] if threw
            else model.cribs[them][pair][rank]
        )
    for hand in range(belief.size):
        reach, mean, whole = total_of(belief.reach[hand]), 0, 0
        if not reach:
            continue
        hidden = flip_all(t.multiset[evidence.public.state.held[them]][hand])
        keep = index_of_ranks(t, hidden + evidence.public.laid[them])
        throws_beside(model, evidence, belief, keep, throws)
        for pair in range(0, ROW, 32):
            mean += dot_rows(throws + pair, points + pair)
            whole += dot_rows(throws + pair, ones + pair)
        sort = counts.sorts[keep] = min(<int>(mean / whole + <float>0.5), <int>SORTS - 1)
        add_scaled(by_sort[sort], reach / whole, throws, ROW)
    for sort in range(SORTS):
        count_cribs(t, evidence, by_sort[sort], threw, evidence.starters, counts, sort)
