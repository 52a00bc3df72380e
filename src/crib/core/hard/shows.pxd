# What the cards that a seat cannot see will score in the show, as a chance for each total.

from libc.string cimport memset

from crib.core.hard.model cimport Model
from crib.core.rules.cards cimport (
    Cards, Ranks, count_cards, count_suit, nibble, one_suit, whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables

cdef enum:
    TOTALS = 32

cdef struct Chances:
    float of[TOTALS]


cdef inline void add_maybe(Chances* chances, int points, float chance) noexcept nogil:
    # Adds points that come with this chance, whatever else is scored. What would pass the last
    # total stays where it is, so the chances still add up to 1.
    cdef float moved[2 * TOTALS]
    cdef int total
    if chance == 0:
        return
    for total in range(TOTALS):
        moved[total] = 0
        moved[TOTALS + total] = chances.of[total] * (chance if total < TOTALS - points else 0)
    for total in range(TOTALS):
        chances.of[total] += moved[TOTALS - points + total] - moved[TOTALS + total]


cdef inline void normalise(Chances* chances) noexcept nogil:
    cdef float whole = 0
    cdef int total
    for total in range(TOTALS):
        whole += chances.of[total]
    for total in range(TOTALS):
        chances.of[total] /= whole


cdef inline int pack_size(Cards cards) noexcept nogil:
    return count_suit(cards, 0) + count_suit(cards, 1) + count_suit(cards, 2) + count_suit(cards, 3)


cdef inline void weigh_throws(
    const Tables* t, const Model* model, Ranks unseen, bint they_deal, float* weights
) noexcept nogil:
    cdef int pair
    for pair in range(PAIRS):
        weights[pair] = model.learnt.throw_odds[they_deal][pair] * ways_to_hold(t, 2, pair, unseen)


cdef inline void crib_by_ranks(
    const Tables* t, const float* weights, Cards thrown, int starter_rank, Chances* crib
) noexcept nogil:
    cdef const unsigned short* cribs = t.joined[index_of_cards(t, thrown, 2)]
    cdef int pair
    memset(crib, 0, sizeof(Chances))
    for pair in range(PAIRS):
        crib.of[t.show[cribs[pair]][starter_rank]] += weights[pair]
    normalise(crib)


cdef inline void add_crib_suits(
    Chances* crib, Cards thrown, int starter, Cards unseen
) noexcept nogil:
    cdef float cards = pack_size(unseen), suited = count_suit(unseen, starter & 3)
    add_maybe(crib, 1, nobs_points(thrown, starter) + nobs_points(unseen, starter) * 2 / cards)
    if not thrown & ~whole_suit(starter & 3):
        add_maybe(crib, flush_points(True, True, True), suited * (suited - 1) / cards / (cards - 1))


cdef inline void add_hand_suits(
    const Model* model, Chances* hand, bint they_deal, Cards shown, int starter, Cards unseen
) noexcept nogil:
    # The opponent's flush and nobs, given the cards that it has laid.
    cdef int _card, laid = count_cards(shown)
    cdef float flush = model.learnt.flush_rate[they_deal], by_luck = 1 - flush
    cdef bint five = shown != 0 and not shown & ~whole_suit(starter & 3)
    add_maybe(
        hand, 1,
        nobs_points(shown, starter)
        + nobs_points(unseen, starter) * (4 - laid) / <float>pack_size(unseen),
    )
    if shown and not one_suit(shown):
        return
    for _card in range(1, laid):
        by_luck = by_luck / 5 if laid < 4 else 0
    add_maybe(hand, flush_points(True, five, False), flush / (flush + by_luck))


cdef inline void hands_by_ranks(
    const Tables* t, const Model* model, Ranks unseen, bint they_deal, Chances* hands
) noexcept nogil:
    # The opponent's hand before any of it is seen, for each rank that the starter can have.
    cdef Ranks four
    cdef float weight
    cdef int keep, rank
    memset(hands, 0, 13 * sizeof(Chances))
    for keep in range(KEEPS):
        four = t.multiset[4][keep]
        weight = model.learnt.keep_odds[they_deal][keep] * ways_to_hold(t, 4, keep, unseen)
        for rank in range(13):
            hands[rank].of[t.show[keep][rank]] += weight * nibble(unseen - four, rank)
    for rank in range(13):
        if nibble(unseen, rank):
            normalise(&hands[rank])
