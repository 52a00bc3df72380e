# Deals for the sampled discard oracle. A block of deals lies side by side, a byte lane each, and
# every pass is a loop over the lanes that vectorises.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from crib.core.oracles.monte_carlo cimport BLOCK
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.multisets cimport pair_index, place_of
from crib.core.rules.rng cimport random_half, random_word
from crib.core.rules.show cimport nobs_card
from crib.core.rules.tables cimport PAIRS, SIXES, Tables

cdef enum:
    # An outcome is (suits * 52 + starter) * PAIRS + the ranks thrown. `suits` has these bits:
    ALL_ONE_SUIT = 1
    THREW_NOBS = 2
    MISDEAL = 4 * 52 * PAIRS  # no outcome: see draw_two
    DISCARD_OUTCOMES = MISDEAL + 1

cdef struct DiscardQuery:
    const Tables* tables
    const ThrowRule* rule  # the opponent's, or NULL for any two cards
    uint8_t mine[6]        # ascending

cdef struct BlockJob:
    const DiscardQuery* query
    uint64_t key
    uint64_t first
    uint16_t* outcomes

cdef union BlockWords:
    uint32_t halves[4][BLOCK >> 1]
    uint16_t quarters[4][BLOCK]  # a deal has one of each row

cdef struct BlockCards:
    int8_t cards[7][BLOCK]  # the starter, then the opponent's cards; signed bytes compare quickest
    uint8_t thrown[2][BLOCK]
    uint16_t misdealt[BLOCK]  # every bit, or none

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_discard_block)"""
    void discard_block_on "crib_discard_block_on"(int path, BlockJob* job)


cdef inline uint16_t draw_one(uint16_t* bits, uint16_t below) noexcept nogil:
    # As rng.pxd's draw, since vectors multiply 16 bits far quicker than 64.
    cdef uint16_t drawn = <uint16_t>(<uint32_t>bits[0] * below >> 16)
    bits[0] = <uint16_t>(<int16_t>bits[0] * <int16_t>below)  # signed, or gcc shares a wide product
    return drawn


cdef inline uint16_t draw_two(
    uint16_t bits, int one, int other, BlockCards* lanes, Py_ssize_t lane
) noexcept nogil:
    # These cards' places among those left. So few bits do not divide evenly among the places, and
    # the surplus (about one deal in a hundred) is a misdeal, by Lemire's test.
    cdef uint16_t ways = 46 - one
    lanes.cards[one][lane] = <int8_t>draw_one(&bits, 46 - one)
    if other != one:
        lanes.cards[other][lane] = <int8_t>draw_one(&bits, 46 - other)
        ways *= 46 - other
    return 0xFFFF if bits < <uint16_t>(0x10000 % ways) else 0


cdef inline void draw_places(const BlockJob* job, BlockCards* lanes) noexcept nogil:
    cdef BlockWords words
    cdef uint64_t key
    cdef Py_ssize_t lane, row
    cdef int half
    for row in range(4):
        key = random_word(job.key, job.first + row)
        for half in range(BLOCK // 2):
            words.halves[row][half] = random_half(key, half)
    for lane in range(BLOCK):  # paired to leave the least surplus
        lanes.misdealt[lane] = (
            draw_two(words.quarters[0][lane], 0, 3, lanes, lane)
            | draw_two(words.quarters[1][lane], 1, 2, lanes, lane)
            | draw_two(words.quarters[2][lane], 4, 5, lanes, lane)
            | draw_two(words.quarters[3][lane], 6, 6, lanes, lane)
        )


cdef inline void deal_lanes(const BlockJob* job, int size, BlockCards* lanes) noexcept nogil:
    # Steps each place past every card taken before it. Unlike a shuffle, that needs no pack.
    cdef int8_t mine[6]
    cdef int8_t cards[7]
    cdef Py_ssize_t lane
    cdef int card, earlier
    for card in range(6):
        mine[card] = job.query.mine[card] - 1
    draw_places(job, lanes)
    for lane in range(BLOCK):
        for card in range(size):
            cards[card] = lanes.cards[card][lane]
        for earlier in range(size - 2, -1, -1):
            for card in range(size):
                if card > earlier:
                    cards[card] += cards[card] > <int8_t>(cards[earlier] - 1)
        for card in range(size):
            for earlier in range(6):
                cards[card] += cards[card] > mine[earlier]
            lanes.cards[card][lane] = cards[card]


cdef inline uint8_t all_if(bint condition) noexcept nogil:
    # A mask, where a choice would become a branch.
    return <uint8_t>-condition


cdef inline void order(int8_t* cards, int low, int high) noexcept nogil:
    cdef int8_t swap = (cards[low] ^ cards[high]) & all_if(cards[low] > <int8_t>(cards[high] | 3))
    cards[low] ^= swap
    cards[high] ^= swap


cdef inline void sort_by_rank(BlockCards* lanes) noexcept nogil:
    # Suits play no part, so cards of one rank stay in random order, and a throw by places is an
    # even choice among throws that differ only in suits.
    cdef int8_t cards[6]
    cdef Py_ssize_t lane
    cdef int place
    for lane in range(BLOCK):
        for place in range(6):
            cards[place] = lanes.cards[1 + place][lane]
        for place in range(2):  # a sorting network: each three, and then a merge
            order(cards, 3 * place, 3 * place + 1)
            order(cards, 3 * place + 1, 3 * place + 2)
            order(cards, 3 * place, 3 * place + 1)
        for place in range(3):
            order(cards, place, place + 3)
        order(cards, 2, 3)
        order(cards, 1, 2)
        order(cards, 3, 4)
        for place in range(6):
            lanes.cards[1 + place][lane] = cards[place]


cdef inline uint8_t suited_places(const BlockCards* lanes, Py_ssize_t lane) noexcept nogil:
    # A suit that four of the six share wins the vote on each of its two bits.
    cdef int8_t odd = 0, upper = 0, alike = 0, suit
    cdef uint8_t places = 0
    cdef int place
    for place in range(6):
        odd += lanes.cards[1 + place][lane] & 1
        upper += lanes.cards[1 + place][lane] & 2
    suit = (odd > 3) + 2 * (upper > 6)
    for place in range(6):
        alike += <int8_t>(lanes.cards[1 + place][lane] & 3) == suit
        places |= 1 << place if <int8_t>(lanes.cards[1 + place][lane] & 3) == suit else 0
    return places if alike > 3 else 0


cdef inline void throw_lanes(const ThrowRule* rule, BlockCards* lanes) noexcept nogil:
    cdef const uint8_t* table = &rule.places[0][0]
    cdef uint32_t entries[BLOCK]
    cdef uint8_t places[BLOCK]
    cdef uint16_t six
    cdef uint8_t low, high, card
    cdef Py_ssize_t lane, part
    cdef int place
    sort_by_rank(lanes)
    for lane in range(BLOCK):
        six = 0
        for place in range(6):
            six += place_of(place, <uint8_t>lanes.cards[1 + place][lane] >> 2)
        entries[lane] = suited_places(lanes, lane) * <uint32_t>SIXES + six
    for part in range(BLOCK // 16):
        for lane in range(16):  # few enough to be unrolled
            places[16 * part + lane] = table[entries[16 * part + lane]]
    for lane in range(BLOCK):
        low = high = 0
        for place in range(6):
            card = lanes.cards[1 + place][lane]
            low |= card & all_if(<uint8_t>(places[lane] & 0x0F) == place) if place < 5 else 0
            high |= card & all_if(<uint8_t>(places[lane] & 0xF0) == place << 4) if place else 0
        lanes.thrown[0][lane], lanes.thrown[1][lane] = low, high


cdef inline void discard_block "crib_discard_block"(void* argument) noexcept nogil:
    cdef const BlockJob* job = <BlockJob*>argument
    cdef uint16_t* outcomes = job.outcomes
    cdef BlockCards lanes
    cdef uint8_t a, b, starter, jack, suits
    cdef uint16_t outcome
    cdef Py_ssize_t lane
    if job.query.rule:
        deal_lanes(job, 7, &lanes)
        throw_lanes(job.query.rule, &lanes)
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
        outcome = <uint8_t>(suits * 52 + starter) * PAIRS + pair_index(a >> 2, b >> 2)
        outcomes[lane] = min(<uint16_t>(outcome | lanes.misdealt[lane]), <uint16_t>MISDEAL)


cdef inline void deal_discards(
    const void* query, uint64_t key, uint64_t first, uint16_t* outcomes
) noexcept nogil:
    cdef BlockJob job = BlockJob(<const DiscardQuery*>query, key, first, outcomes)
    discard_block_on(job.query.tables.path, &job)
