# The leaves of the tree: each seat holds one card, or one seat holds none.
#
# What is left of the play is then an Ending, of which there are few. A leaf has a block with the
# ending's number for every hand. Millions of leaves share a few thousand blocks, which are found by
# the part of the pile that can still score, and then by content.
#
#   one card each    [seat valued][the other's tier][its own tier, of 16]
#   one seat alone   [hand], laid in the order that pegs most

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from crib.core.rules.cards cimport (
    Rank, Ranks, RankSet, Tier, lowest_rank, nibble, one_of, ranks_present, size_of,
)
from crib.core.rules.last_cards cimport LastCards, last_cards
from crib.core.rules.play cimport Play, lay_rank, live_pile, pass_turn_between
from crib.core.rules.rng cimport scramble
from crib.core.rules.tables cimport TRIPLES, Tables
from crib.core.solver.public_play cimport DEALER, PONE, PublicPlay, flip, flip_all

cdef enum:
    MATRIX = 13 * 16
    # These three have room for the whole tree.
    ENDINGS = 128
    SLOTS = 1 << 18
    BLOCK_BYTES = 1 << 23
    BEST_ORDER = -1

cdef struct Ending:
    # Points in the order that they fall.
    uint8_t first   # to the seat that has just laid
    uint8_t reply   # to the other
    uint8_t last    # to the first again

cdef struct Leaves:
    int size
    Ending endings[ENDINGS]
    uint8_t numbers[16][48][16]  # of each Ending, plus one; a card pegs 15 at most, with its go
    uint32_t used
    uint64_t keys[SLOTS]
    uint32_t places[SLOTS]  # in `blocks`, where 0 is no block
    uint8_t blocks[BLOCK_BYTES]


cdef inline int peg_alone(const Tables* t, Play play, Ranks hand, int order) noexcept nogil:
    # What the seat on turn pegs when the other has no cards. Each `order` from 0 to 11 picks one
    # way to lay them, as often as a random choice of ranks would.
    cdef RankSet legal = ranks_present(hand) & t.fits[play.count]
    cdef int choice, rank, points, most = 0, choices = size_of(legal)
    cdef Play after
    for choice in range(choices):
        rank, after = lowest_rank(legal), play
        legal &= legal - 1
        if order == BEST_ORDER or order % choices == choice:
            points = lay_rank(t, &after, rank)
            points += pass_turn_between(t, &after, hand - one_of(rank), 0)
            points += peg_alone(
                t, after, hand - one_of(rank), order if order == BEST_ORDER else order // choices
            )
            most = max(most, points)
    return most


cdef inline Ending end_alone(const Tables* t, Play play, Ranks other, int order) noexcept nogil:
    # Just after a seat's last card.
    cdef int go = pass_turn_between(t, &play, 0, other)
    return Ending(go, peg_alone(t, play, other, order), 0)


cdef inline Ending end_together(LastCards last, Rank rank) noexcept nogil:
    # Of those that the seat that has just laid foresees, the one where the other holds that rank.
    cdef int same = nibble(last.mine, rank), other = nibble(last.theirs, rank)
    return Ending(same, other, 0) if nibble(last.i_peg_first, rank) else Ending(0, other, same)


cdef inline void peg_ending(Ending ending, int* same_needs, int* other_needs) noexcept nogil:
    # It stops when a seat is out.
    same_needs[0] -= ending.first
    other_needs[0] -= ending.reply * (same_needs[0] > 0)
    same_needs[0] -= ending.last * (other_needs[0] > 0)


cdef inline uint8_t number_of(Leaves* leaves, Ending ending) noexcept nogil:
    cdef uint8_t* number = &leaves.numbers[ending.first][ending.reply][ending.last]
    if not number[0]:
        leaves.endings[leaves.size] = ending
        number[0] = leaves.size = leaves.size + 1
    return number[0] - 1


cdef inline int fill_block(
    const Tables* t, Leaves* leaves, const PublicPlay* state, uint8_t* block
) noexcept nogil:
    # Returns its size.
    cdef int same, other, number, seat = state.play.turn, held = state.held[1 - seat]
    cdef LastCards last
    if not state.held[seat]:
        for other in range(t.multisets[held]):
            block[other] = number_of(
                leaves, end_alone(t, state.play, flip_all(t.multiset[held][other]), BEST_ORDER)
            )
        return t.multisets[held]
    memset(block, 0, 2 * MATRIX)
    for same in range(13):
        last = last_cards(t, state.play, True, one_of(flip(same)))
        for other in range(13):
            number = number_of(leaves, end_together(last, flip(other)))
            block[seat * MATRIX + 16 * other + same] = number
            block[(1 - seat) * MATRIX + 16 * same + other] = number
    return 2 * MATRIX


cdef inline uint32_t* place_for(Leaves* leaves, uint64_t key) noexcept nogil:
    cdef uint64_t slot = scramble(key) % SLOTS
    while leaves.places[slot] and leaves.keys[slot] != key:
        slot = (slot + 1) % SLOTS
    leaves.keys[slot] = key
    return &leaves.places[slot]


cdef inline uint32_t find_block(
    const Tables* t, Leaves* leaves, PublicPlay state, Tier tier
) noexcept nogil:
    # For what follows this card, its own points aside.
    cdef uint8_t block[TRIPLES]
    cdef uint32_t* place
    cdef uint32_t* twin
    cdef uint64_t content = 0
    cdef int n, size
    lay_rank(t, &state.play, flip(tier))
    state.held[state.play.turn] -= 1
    state.play.pile = live_pile(&state.play, state.held[PONE] + state.held[DEALER])
    place = place_for(
        leaves,
        <uint64_t>state.play.pile << 16 | state.play.count << 8 | state.held[PONE] << 4
        | state.held[DEALER] << 1 | state.play.turn,
    )
    if not place[0]:
        size = fill_block(t, leaves, &state, block)
        for n in range(size):
            content = scramble(content + block[n] + 1)
        place[0] = 1  # holds the slot while the twin is looked for
        twin = place_for(leaves, content)
        if not twin[0]:
            twin[0] = leaves.used + 16
            memcpy(leaves.blocks + twin[0], block, size)
            leaves.used += size
        place[0] = twin[0]
    return place[0]
