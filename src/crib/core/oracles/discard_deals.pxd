# Deals for the sampled discard oracle. A block of deals lies side by side, a byte lane each, and
# every pass is a loop over the lanes that vectorises.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from crib.core.cards cimport Cards, card_bit, highest_bit, lowest_bit
from crib.core.multisets cimport pair_index, place_of
from crib.core.oracles.monte_carlo cimport BLOCK
from crib.core.rng cimport draw, random_word
from crib.core.show cimport nobs_card
from crib.core.tables cimport PAIRS, Tables
from crib.core.throw_rule cimport ThrowRule, four_of_a_suit, throw_with_flush

cdef enum:
    # An outcome is (suits * 52 + starter) * PAIRS + the ranks thrown. `suits` has these bits:
    ALL_ONE_SUIT = 1
    THREW_NOBS = 2
    DISCARD_OUTCOMES = 4 * 52 * PAIRS

cdef struct DiscardQuery:
    const Tables* tables
    const ThrowRule* rule  # the opponent's, or NULL for any two cards
    uint8_t mine[6]        # ascending

cdef struct BlockJob:
    const DiscardQuery* query
    uint64_t key
    uint64_t first
    uint16_t* outcomes

cdef struct Lanes:
    uint8_t cards[7][BLOCK]  # the starter, then the opponent's cards
    uint8_t thrown[2][BLOCK]

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_discard_block)"""
    void discard_block_on "crib_discard_block_on"(int path, BlockJob* job)


cdef inline void deal_lanes(const BlockJob* job, int size, Lanes* lanes) noexcept nogil:
    # Draws each card's place among those left, then steps it past every card taken before it.
    # Unlike a shuffle, that needs no pack in memory.
    cdef uint64_t digits[BLOCK]
    cdef uint8_t mine[6]
    cdef uint8_t cards[7]
    cdef uint64_t word, packed, key = job.key, first = job.first
    cdef Py_ssize_t lane
    cdef int card, earlier
    for card in range(6):
        mine[card] = job.query.mine[card]
    for lane in range(BLOCK):
        word, packed = random_word(key, first + lane), 0
        for card in range(size):
            packed |= <uint64_t>draw(&word, 46 - card) << 8 * card
        digits[lane] = packed
    for lane in range(BLOCK):
        for card in range(size):
            lanes.cards[card][lane] = <uint8_t>(digits[lane] >> 8 * card)
    for lane in range(BLOCK):
        for card in range(size):
            cards[card] = lanes.cards[card][lane]
        for earlier in range(size - 2, -1, -1):
            for card in range(size):
                if card > earlier:
                    cards[card] += cards[card] >= cards[earlier]
        for card in range(size):
            for earlier in range(6):
                cards[card] += cards[card] >= mine[earlier]
            lanes.cards[card][lane] = cards[card]


cdef inline void order(uint8_t* ranks, int low, int high) noexcept nogil:
    ranks[low], ranks[high] = min(ranks[low], ranks[high]), max(ranks[low], ranks[high])


cdef inline void throw_by_ranks(const ThrowRule* rule, Lanes* lanes) noexcept nogil:
    cdef uint16_t sixes[BLOCK]
    cdef uint8_t best[BLOCK]
    cdef uint8_t ranks[6]
    cdef uint8_t first, last, card
    cdef Py_ssize_t lane
    cdef int i, _rounds
    for lane in range(BLOCK):
        for i in range(6):
            ranks[i] = lanes.cards[1 + i][lane] >> 2
        for _rounds in range(3):  # a sorting network: six rounds of neighbours
            order(ranks, 0, 1)
            order(ranks, 2, 3)
            order(ranks, 4, 5)
            order(ranks, 1, 2)
            order(ranks, 3, 4)
        sixes[lane] = (
            place_of(0, ranks[0]) + place_of(1, ranks[1]) + place_of(2, ranks[2])
            + place_of(3, ranks[3]) + place_of(4, ranks[4]) + place_of(5, ranks[5])
        )
    for lane in range(BLOCK):
        best[lane] = rule.best[sixes[lane]]
    # The cards lie in random order, so the first of one rank and the last of the other are an
    # even choice among throws that differ only in suits.
    for lane in range(BLOCK):
        first = last = 0
        for i in range(6):
            card = lanes.cards[6 - i][lane]
            first = card if <uint8_t>(card >> 2) == <uint8_t>(best[lane] & 15) else first
            card = lanes.cards[1 + i][lane]
            last = card if <uint8_t>(card >> 2) == <uint8_t>(best[lane] >> 4) else last
        lanes.thrown[0][lane], lanes.thrown[1][lane] = first, last


cdef inline void rethrow_flushes(const DiscardQuery* query, Lanes* lanes) noexcept nogil:
    # One hand in nine holds four of a suit. Listing those first spares a branch on every lane.
    cdef uint8_t has_flush[BLOCK]
    cdef uint16_t listed[BLOCK]
    cdef uint8_t suit, alike, most
    cdef Cards hand, thrown
    cdef Py_ssize_t lane, entry, flushes = 0
    cdef int i
    for lane in range(BLOCK):
        most = 0
        for suit in range(4):
            alike = 0
            for i in range(6):
                alike += <uint8_t>(lanes.cards[1 + i][lane] & 3) == suit
            most |= alike
        has_flush[lane] = most >> 2
    for lane in range(BLOCK):
        listed[flushes] = <uint16_t>lane
        flushes += has_flush[lane]
    for entry in range(flushes):
        lane, hand = listed[entry], 0
        for i in range(6):
            hand |= card_bit(lanes.cards[1 + i][lane])
        thrown = card_bit(lanes.thrown[0][lane]) | card_bit(lanes.thrown[1][lane])
        thrown = throw_with_flush(query.tables, query.rule, hand, four_of_a_suit(hand), thrown)
        lanes.thrown[0][lane], lanes.thrown[1][lane] = lowest_bit(thrown), highest_bit(thrown)


cdef inline void discard_block "crib_discard_block"(void* argument) noexcept nogil:
    cdef const BlockJob* job = <BlockJob*>argument
    cdef uint16_t* outcomes = job.outcomes
    cdef Lanes lanes
    cdef uint8_t a, b, starter, jack, suits
    cdef Py_ssize_t lane
    if job.query.rule:
        deal_lanes(job, 7, &lanes)
        throw_by_ranks(job.query.rule, &lanes)
        rethrow_flushes(job.query, &lanes)
    else:
        deal_lanes(job, 3, &lanes)
        for lane in range(BLOCK):
            a, b = lanes.cards[1][lane], lanes.cards[2][lane]
            lanes.thrown[0][lane], lanes.thrown[1][lane] = min(a, b), max(a, b)
    for lane in range(BLOCK):
        a, b, starter = lanes.thrown[0][lane], lanes.thrown[1][lane], lanes.cards[0][lane]
        jack = <uint8_t>nobs_card(starter)
        suits = (
            ALL_ONE_SUIT * (<uint8_t>((a ^ starter) | (b ^ starter)) & 3 == 0)
            + THREW_NOBS * ((a == jack) | (b == jack))
        )
        outcomes[lane] = <uint8_t>(suits * 52 + starter) * PAIRS + pair_index(a >> 2, b >> 2)


cdef inline void deal_discards(
    const void* query, uint64_t key, uint64_t first, uint16_t* outcomes
) noexcept nogil:
    cdef BlockJob job = BlockJob(<const DiscardQuery*>query, key, first, outcomes)
    discard_block_on(job.query.tables.path, &job)
