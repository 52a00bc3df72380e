# Deals for the sampled discard oracle. A block of deals lies side by side, a byte lane each, and
# every pass is a loop over the lanes that vectorises.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from crib.core.oracles.monte_carlo cimport BLOCK
from crib.core.players.throw_rule cimport ThrowRule, throw_with_flush
from crib.core.rules.cards cimport Cards, card_bit, highest_bit, lowest_bit, whole_suit
from crib.core.rules.multisets cimport pair_index, place_of
from crib.core.rules.rng cimport draw, random_word
from crib.core.rules.show cimport nobs_card
from crib.core.rules.tables cimport PAIRS, Tables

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

cdef struct BlockCards:
    uint8_t cards[7][BLOCK]  # the starter, then the opponent's cards
    uint8_t thrown[2][BLOCK]

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_discard_block)"""
    void discard_block_on "crib_discard_block_on"(int path, BlockJob* job)


cdef inline void deal_lanes(const BlockJob* job, int size, BlockCards* lanes) noexcept nogil:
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


cdef inline void throw_by_ranks(const ThrowRule* rule, BlockCards* lanes) noexcept nogil:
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


cdef inline void rethrow_flush(
    const DiscardQuery* query, BlockCards* lanes, Py_ssize_t lane, int suit
) noexcept nogil:
    cdef Cards hand = 0, thrown = card_bit(lanes.thrown[0][lane]) | card_bit(lanes.thrown[1][lane])
    cdef int i
    for i in range(6):
        hand |= card_bit(lanes.cards[1 + i][lane])
    thrown = throw_with_flush(query.tables, query.rule, hand, hand & whole_suit(suit), thrown)
    lanes.thrown[0][lane], lanes.thrown[1][lane] = lowest_bit(thrown), highest_bit(thrown)


cdef inline void rethrow_flushes(const DiscardQuery* query, BlockCards* lanes) noexcept nogil:
    # One hand in nine holds four of a suit. Gathering those in a bit mask, 64 lanes at a time,
    # spares a branch on every lane.
    cdef uint8_t flushes[BLOCK]  # 4 + the suit, or 0
    cdef uint8_t suit, alike, flush
    cdef uint64_t eight, mask
    cdef Py_ssize_t lane, group
    cdef int i
    for lane in range(BLOCK):
        flush = 0
        for suit in range(4):
            alike = 0
            for i in range(6):
                alike += <uint8_t>(lanes.cards[1 + i][lane] & 3) == suit
            flush = 4 + suit if alike >= 4 else flush
        flushes[lane] = flush
    for group in range(BLOCK // 64):
        mask = 0
        for i in range(8):
            memcpy(&eight, &flushes[64 * group + 8 * i], 8)
            # The product moves one bit of each byte, read little-endian, into the top byte.
            mask |= (eight >> 2 & 0x0101010101010101ULL) * 0x0102040810204080ULL >> 56 << 8 * i
        while mask:
            lane = 64 * group + lowest_bit(mask)
            rethrow_flush(query, lanes, lane, flushes[lane] & 3)
            mask &= mask - 1


cdef inline void discard_block "crib_discard_block"(void* argument) noexcept nogil:
    cdef const BlockJob* job = <BlockJob*>argument
    cdef uint16_t* outcomes = job.outcomes
    cdef BlockCards lanes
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
