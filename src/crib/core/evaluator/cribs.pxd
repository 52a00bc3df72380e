# The chance of each total in the crib, once the starter's rank is known.
#
# A weak keep hints at a good throw. So the opponent's keeps are sorted by the crib that they
# suggest, and each sort is a whole number of points in the mean crib.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.evaluator.belief cimport Belief, Evidence, hidden_ranks, keep_of
from crib.core.evaluator.fours cimport total_of
from crib.core.hard.model cimport PAIR_ROW, Model
from crib.core.hard.stakes cimport TOTALS
from crib.core.rules.cards cimport (
    JACK, Cards, Rank, Ranks, count_suit, is_subset, lowest_rank, nibble, one_of, ranks_of,
    sum_nibbles, whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport PAIRS, Tables
from crib.core.solver.payoff cimport PEGGING

cdef extern from "lanes.h" nogil:
    void add_scaled(float* row, float times, const float* a, int floats)
    float dot_rows(const float* a, const float* b)

cdef extern from *:
    const float NOT_BEST "0.1f"  # the weight of a throw that is not the best for points

cdef enum:
    SORTS = 13
    LINE = PEGGING + TOTALS  # more than a seat can gain from the play and its hand

cdef struct Cribs:
    float shares[SORTS]          # of the belief
    float totals[SORTS][TOTALS]  # the chance of each

cdef struct Sorting:
    const Model* model
    const Evidence* evidence
    Belief* belief                 # out: each keep's place
    float points[PAIR_ROW]         # in the crib, for each pair that the opponent may have thrown
    float throws[SORTS][PAIR_ROW]  # out: the chance of each sort and pair

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_sort_keeps)"""
    void sort_keeps_on "crib_sort_keeps_on"(int path, Sorting* job)


cdef inline int cards_in(Cards cards) noexcept nogil:
    return sum_nibbles(ranks_of(cards))


cdef inline void count_pairs(Ranks pool, float* ways) noexcept nogil:
    # The ways to hold each pair of ranks. A whole vector is written for each top rank, and the
    # next rank's pairs overwrite its end.
    cdef float copies[16]
    cdef int low, high
    for high in range(16):
        copies[high] = nibble(pool, high)
    for high in range(13):
        for low in range(16):
            ways[low] = copies[low] * copies[high]
        ways[high] = copies[high] * (copies[high] - 1) / 2
        ways += high + 1


cdef inline void sort_keeps "crib_sort_keeps"(void* argument) noexcept nogil:
    cdef Sorting* job = <Sorting*>argument
    cdef const Tables* t = job.model.tables
    cdef const Evidence* evidence = job.evidence
    cdef Belief* belief = job.belief
    cdef const uint8_t* is_best
    cdef float ways[PAIR_ROW]
    cdef float throws[PAIR_ROW]
    cdef float ones[PAIR_ROW]
    cdef float mean, reach, whole
    cdef int hand, keep, pair, sort
    cdef Ranks hidden
    for pair in range(PAIR_ROW):
        throws[pair], ones[pair] = 0, 1
    for hand in range(belief.size):
        reach, mean, whole = total_of(belief.reach[hand]), 0, 0
        if not reach:
            continue
        hidden = hidden_ranks(t, evidence, hand)
        keep = keep_of(t, evidence, hidden)
        is_best = job.model.is_best[1 - evidence.me][keep]
        count_pairs(ranks_of(evidence.unseen) - hidden, ways)
        for pair in range(PAIRS):
            throws[pair] = ways[pair] * (
                is_best[pair] * belief.if_best[pair] + NOT_BEST * belief.throws[pair]
            )
        for pair in range(0, PAIR_ROW, 32):
            mean += dot_rows(throws + pair, job.points + pair)
            whole += dot_rows(throws + pair, ones + pair)
        sort = min(<int>(mean / whole + <float>0.5), <int>SORTS - 1)
        belief.keeps[keep].place = LINE * sort + belief.keeps[keep].show
        add_scaled(job.throws[sort], reach / whole, throws, PAIR_ROW)


cdef inline float flush_chance(Cards threw, Cards starters, Cards unseen) noexcept nogil:
    cdef int suit, n, ways, flushes = 0, deals = cards_in(starters), hidden = 2 if threw else 4
    for n in range(hidden):
        deals *= cards_in(unseen) - n
    for suit in range(4):
        ways = count_suit(starters, suit) * is_subset(threw, whole_suit(suit))
        for n in range(hidden):
            ways *= count_suit(unseen & ~starters, suit) - n
        flushes += ways
    return <float>flushes / deals


cdef inline void count_totals(
    const Tables* t, const Evidence* evidence, const float* throws, Cards threw, float* totals
) noexcept nogil:
    # From a weight for each pair that the opponent may have thrown. My throw, if it is not told,
    # is any two of the unseen cards.
    cdef Cards starters = evidence.starters
    cdef Rank rank = lowest_rank(starters)
    cdef int is_unseen = starters & evidence.unseen != 0
    cdef Ranks pair, pool = ranks_of(evidence.unseen) - is_unseen * one_of(rank)
    cdef float weight, nobs, own = 0, by_jack = 0, whole = 0
    cdef float flush = flush_chance(threw, starters, evidence.unseen)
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
            points = t.show[t.joined[mine][theirs]][rank]
            totals[points] += weight * (1 - nobs)
            totals[points + 1] += weight * nobs
            whole += weight
    for points in range(TOTALS - 1, -1, -1):
        totals[points] *= (1 - flush) / whole
        if points >= for_flush:
            totals[points] += totals[points - for_flush] * flush / whole


cdef inline void count_cribs(
    const Model* model, const Evidence* evidence, Belief* belief, Cards threw, Cribs* cribs
) noexcept nogil:
    # Also gives each keep its place, by its sort and its show.
    cdef const Tables* t = model.tables
    cdef int pair, sort, rank = evidence.public.starter_rank
    cdef Sorting job
    memset(&job, 0, sizeof(job))
    memset(cribs, 0, sizeof(Cribs))
    job.model, job.evidence, job.belief = model, evidence, belief
    for pair in range(PAIRS):
        job.points[pair] = (
            t.show[t.joined[index_of_cards(t, threw, 2)][pair]][rank] if threw
            else model.cribs[1 - evidence.me][pair][rank]
        )
    sort_keeps_on(t.path, &job)
    for sort in range(SORTS):
        for pair in range(PAIRS):
            cribs.shares[sort] += job.throws[sort][pair]
        if cribs.shares[sort]:
            count_totals(t, evidence, job.throws[sort], threw, cribs.totals[sort])
