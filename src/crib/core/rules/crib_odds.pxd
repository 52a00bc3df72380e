# Exact figures for a throw. A mean is a sum of parts, so all that matters about the rest of the
# crib is how often it has each three ranks, how often it is of one suit, and how often it has nobs.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from crib.core.rules.cards cimport (
    JACK, Cards, Rank, Ranks, count_suit, highest_rank, lowest_bit, lowest_rank, nibble, one_suit,
    ranks_of,
)
from crib.core.rules.multisets cimport index_of_cards, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport PAIRS, Tables

cdef struct CribOdds:
    uint32_t ranks[PAIRS][16]  # deals, by the opponent's two ranks and the starter's
    int parts                  # of a deal, which tied throws share; the rest are counted in these
    double suited[4]           # deals where those three cards are all of this suit
    double nobs                # deals where the opponent threw the jack of the starter's suit
    double starters[4]         # deals, by the starter's suit
    double deals

cdef extern from "tallies.h" nogil:
    void add_points(uint32_t* total, const uint32_t* times, const unsigned char* points)


cdef inline int hand_total(const Tables* t, Cards kept, Cards unseen) noexcept nogil:
    # The show of the kept cards, summed over every unseen starter.
    cdef const unsigned char* show = t.show[index_of_cards(t, kept, 4)]
    cdef Ranks starters = ranks_of(unseen)
    cdef Rank rank
    cdef int suit, total = 0
    for rank in range(13):
        total += nibble(starters, rank) * show[rank]
    if one_suit(kept) or nibble(kept, JACK):
        for suit in range(4):
            total += count_suit(unseen, suit) * (
                flush_points(one_suit(kept), suit == lowest_bit(kept) & 3, False)
                + nobs_points(kept, suit)
            )
    return total


cdef inline double crib_total(const Tables* t, const CribOdds* odds, Cards thrown) noexcept nogil:
    # The crib with these two cards, summed over the deals.
    cdef const unsigned short* cribs = t.joined[index_of_cards(t, thrown, 2)]
    cdef uint32_t by_starter[16]  # enough for 29 points in 4 of 46 of the most deals sampled
    cdef double total = odds.nobs
    cdef int pair, rank, suit
    memset(by_starter, 0, sizeof(by_starter))
    for pair in range(PAIRS):
        add_points(by_starter, odds.ranks[pair], t.show[cribs[pair]])
    for rank in range(13):
        total += <double>by_starter[rank] * odds.parts
    for suit in range(4):
        total += odds.starters[suit] * nobs_points(thrown, suit)
    return total + odds.suited[lowest_bit(thrown) & 3] * flush_points(one_suit(thrown), True, True)


cdef inline int starters_beside(Ranks pair, Ranks unseen, Rank rank) noexcept nogil:
    return nibble(unseen, rank) - nibble(pair, rank)


cdef inline void infer_suits(const Tables* t, Cards unseen, CribOdds* odds) noexcept nogil:
    # Fills in what follows `parts`, for an opponent that pays no heed to suits: any three cards
    # are then as likely as any others of the same ranks.
    cdef Ranks pool = ranks_of(unseen), two
    cdef int pair, low, high, rank, other, suit, ways, shared, cards = 0
    cdef double deals, each
    cdef double by_suits[16]
    memset(by_suits, 0, sizeof(by_suits))
    odds.deals = odds.nobs = 0
    for pair in range(PAIRS):
        two = t.multiset[2][pair]
        low, high, ways = lowest_rank(two), highest_rank(two), ways_to_hold(t, 2, pair, pool)
        shared = nibble(unseen, low) & nibble(unseen, high) if low != high else 0
        for rank in range(13):
            if not odds.ranks[pair][rank]:
                continue
            deals = <double>odds.ranks[pair][rank] * odds.parts
            odds.deals += deals
            each = deals / (ways * starters_beside(two, pool, rank))
            if rank != low and rank != high:
                by_suits[shared & nibble(unseen, rank)] += each
            if nibble(two, JACK) and rank != JACK:
                other = low + high - JACK
                odds.nobs += each * (nibble(pool, other) - (other == JACK) - (other == rank)) * (
                    ranks_of(nibble(unseen, JACK) & nibble(unseen, rank))
                )
    for suit in range(4):
        cards += count_suit(unseen, suit)
    for suit in range(4):
        odds.starters[suit] = odds.deals * count_suit(unseen, suit) / cards
        odds.suited[suit] = 0
        for shared in range(16):
            odds.suited[suit] += by_suits[shared] * (shared >> suit & 1)


cdef inline void odds_against_unknown(const Tables* t, Cards unseen, CribOdds* odds) noexcept nogil:
    cdef uint32_t pool[16]
    cdef uint32_t ways
    cdef int low, high, rank, suit, alike, cards = 0, pair = 0
    for rank in range(16):
        pool[rank] = nibble(ranks_of(unseen), rank)
    for high in range(13):
        for low in range(high + 1):
            ways = pool[low] * pool[high] if low != high else pool[low] * (pool[low] - 1) // 2
            for rank in range(16):
                odds.ranks[pair][rank] = ways * pool[rank]
            odds.ranks[pair][low] -= ways
            odds.ranks[pair][high] -= ways
            pair += 1
    for suit in range(4):
        cards += count_suit(unseen, suit)
    odds.deals = cards * (cards - 1) * (cards - 2) // 2
    odds.parts, odds.nobs = 1, 0
    for suit in range(4):
        alike = count_suit(unseen, suit)
        odds.starters[suit] = alike * (cards - 1) * (cards - 2) // 2
        odds.suited[suit] = alike * (alike - 1) * (alike - 2) // 2
        odds.nobs += nobs_points(unseen, suit) * (alike - 1) * (cards - 2)
