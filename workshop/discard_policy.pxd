# Counts how often hard keeps and throws each set of ranks at a score, for the evaluator's belief.

from libc.math cimport sqrt
from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.hard.model cimport FLUSH_CODE, THROW_CODES, DiscardPolicy, Model
from crib.core.hard.throw cimport Throws
from crib.core.hard.throw_policy cimport choose_hard_throw, throw_policy
from crib.core.rules.cards cimport (
    Cards, Ranks, Seat, card_bit, count_suit, highest_rank, lowest_rank, nibble, one_of, one_suit,
)
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables

cdef enum:
    FLUSH_DEALS = 20000


cdef inline Cards in_mixed_suits(Ranks ranks) noexcept nogil:
    cdef Cards cards = 0
    cdef int suit = 0
    while ranks:
        cards |= card_bit(4 * lowest_rank(ranks) + suit % 4)
        ranks -= one_of(lowest_rank(ranks))
        suit += 1
    return cards


cdef inline int ways_to_deal(Ranks ranks) noexcept nogil:
    cdef int rank, copy, ways = 1
    for rank in range(13):
        for copy in range(nibble(ranks, rank)):
            ways = ways * (4 - copy) // (copy + 1)
    return ways


cdef inline uint8_t code_of(double chance) noexcept nogil:
    return <uint8_t>(255 * sqrt(min(chance, 1.0)) + 0.5)


cdef inline double flushes_kept(const Model* model, Seat seat, const int* needs) noexcept nogil:
    # The share of the sets of four of a suit that are kept.
    cdef int number, suit, cards, offered = 0, kept = 0
    cdef Deal deal
    cdef Cards hand, thrown
    for number in range(FLUSH_DEALS):
        deal_cards(0, number, &deal)
        hand = deal.hands[0]
        for suit in range(4):
            cards = count_suit(hand, suit)
            if cards >= 4:
                offered += 1 if cards == 4 else 5 if cards == 5 else 15
                thrown = choose_hard_throw(model, hand, seat, needs, <double>number / FLUSH_DEALS)
                kept += one_suit(hand ^ thrown)
    return <double>kept / offered


cdef inline void count_discards(
    const Model* model, Seat seat, const int* needs, DiscardPolicy* discards
) noexcept nogil:
    # Each six ranks arise once, as their lowest four and their highest two.
    cdef const Tables* t = model.tables
    cdef double keeps[KEEPS]
    cdef double throws[PAIRS]
    cdef int keep, pair, ways, option
    cdef Throws policy
    cdef Cards hand, thrown
    memset(keeps, 0, sizeof(keeps))
    memset(throws, 0, sizeof(throws))
    for keep in range(KEEPS):
        for pair in range(PAIRS):
            if lowest_rank(t.multiset[2][pair]) < highest_rank(t.multiset[4][keep]):
                continue
            ways = ways_to_deal(t.multiset[4][keep] + t.multiset[2][pair])
            if not ways:
                continue
            hand = in_mixed_suits(t.multiset[4][keep] + t.multiset[2][pair])
            throw_policy(model, hand, seat, needs, &policy)
            for option in range(policy.size):
                thrown = policy.options[option].thrown
                keeps[index_of_cards(t, hand ^ thrown, 4)] += ways * policy.policy[option]
                throws[index_of_cards(t, thrown, 2)] += ways * policy.policy[option]
    # Four given cards are in C(48, 2) hands, and two in C(50, 4).
    for keep in range(KEEPS):
        discards.codes[keep] = code_of(keeps[keep] / (1128.0 * ways_to_deal(t.multiset[4][keep])))
    for pair in range(PAIRS):
        ways = ways_to_deal(t.multiset[2][pair])
        discards.codes[THROW_CODES + pair] = code_of(throws[pair] / (230300.0 * ways))
    discards.codes[<int>FLUSH_CODE] = code_of(flushes_kept(model, seat, needs))
