# The leaves of the tree: each seat holds one card, or one seat holds none.
#
# What an ending pays pone, for every hand, is a block of floats. Millions of leaves share a few
# thousand blocks, which are found by the part of the pile that can still score, then by content.
#
#   one card each    [seat valued][the other's kind][its own kind, 16 lanes], as paid to that seat
#   one seat alone   [hand] when it lays in the best order, then [hand] when it lays at random

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from crib.core.rules.cards cimport Ranks, RankSet, lowest_rank, one_of, ranks_present
from crib.core.rules.play cimport Play, lay_rank, live_pile, pass_turn_between
from crib.core.rules.rng cimport scramble
from crib.core.rules.tables cimport TRIPLES, Tables
from crib.core.solver.spot cimport DEALER, PONE, Spot, flip, flip_all

cdef enum:
    MATRIX = 13 * 16
    SLOTS = 1 << 18
    ENDING_FLOATS = 1 << 26  # room for every block if no two were alike; the rest is never touched

cdef struct Endings:
    float stakes[2]
    uint32_t used
    uint64_t keys[SLOTS]
    uint32_t places[SLOTS]  # in `floats`, where 0 is no block
    float floats[ENDING_FLOATS]


cdef inline float worth_to_pone(const float* stakes, int seat, int points) noexcept nogil:
    return points * (stakes[PONE] if seat == PONE else -stakes[DEALER])


cdef inline float finish(
    const Tables* t, const float* stakes, Play play, Ranks same, Ranks other, bint at_random
) noexcept nogil:
    # What the rest pays pone, just after a card from the hand that is now `same`.
    cdef int rank, seat = play.turn, choices = 0
    cdef float paid = worth_to_pone(stakes, seat, pass_turn_between(t, &play, same, other))
    cdef float value, total = 0, best = 0, sign = 1 if play.turn == PONE else -1
    cdef RankSet legal
    cdef Play after
    if play.turn != seat:
        same, other = other, same
    legal = ranks_present(same) & t.fits[play.count]
    while legal:
        rank, after = lowest_rank(legal), play
        value = worth_to_pone(stakes, play.turn, lay_rank(t, &after, rank))
        value += finish(t, stakes, after, same - one_of(rank), other, at_random)
        best = value if not choices or sign * value > sign * best else best
        total += value
        choices += 1
        legal &= legal - 1
    return paid + (total / choices if at_random and choices else best)


cdef inline int fill_block(
    const Tables* t, const float* stakes, const Spot* spot, float* block
) noexcept nogil:
    # Returns its size.
    cdef int same, other, hands, at_random, seat = spot.play.turn, held = spot.held[1 - seat]
    cdef float paid
    if not spot.held[seat]:
        hands = t.multisets[held]
        for at_random in range(2):
            for other in range(hands):
                block[at_random * hands + other] = finish(
                    t, stakes, spot.play, 0, flip_all(t.multiset[held][other]), at_random
                )
        return 2 * hands
    memset(block, 0, 2 * MATRIX * sizeof(float))
    for same in range(13):
        for other in range(13):
            paid = finish(t, stakes, spot.play, one_of(flip(same)), one_of(flip(other)), False)
            block[seat * MATRIX + 16 * other + same] = paid if seat == PONE else -paid
            block[(1 - seat) * MATRIX + 16 * same + other] = -paid if seat == PONE else paid
    return 2 * MATRIX


cdef inline uint32_t* place_for(Endings* endings, uint64_t key) noexcept nogil:
    cdef uint64_t slot = scramble(key) % SLOTS
    while endings.places[slot] and endings.keys[slot] != key:
        slot = (slot + 1) % SLOTS
    endings.keys[slot] = key
    return &endings.places[slot]


cdef inline uint32_t find_ending(
    const Tables* t, Endings* endings, Spot spot, int kind
) noexcept nogil:
    # The block for what follows this card, its own points aside.
    cdef float block[2 * TRIPLES]
    cdef uint32_t* place
    cdef uint32_t* twin
    cdef uint32_t word
    cdef uint64_t content = 0
    cdef int n, size
    lay_rank(t, &spot.play, flip(kind))
    spot.held[spot.play.turn] -= 1
    spot.play.pile = live_pile(&spot.play, spot.held[PONE] + spot.held[DEALER])
    place = place_for(
        endings,
        <uint64_t>spot.play.pile << 16 | spot.play.count << 8 | spot.held[PONE] << 4
        | spot.held[DEALER] << 1 | spot.play.turn,
    )
    if not place[0]:
        size = fill_block(t, endings.stakes, &spot, block)
        for n in range(size):
            memcpy(&word, &block[n], sizeof(word))
            content = scramble(content + word + 1)
        place[0] = 1  # holds the slot while the twin is looked for
        twin = place_for(endings, content)
        if not twin[0]:
            twin[0] = endings.used + 16
            memcpy(endings.floats + twin[0], block, size * sizeof(float))
            endings.used += size
        place[0] = twin[0]
    return place[0]
