# A strategy for both seats, packed in a few bits for each choice.
#
# A hand's cards are in the order of their kinds. Each but the last has a field for its share, out
# of the field's largest value, and the last card has the rest.

from libc.stdint cimport uint8_t, uint32_t

from crib.core.rules.tables cimport Tables
from crib.core.solver.spot cimport Spot, hands_stuck
from crib.core.solver.tree cimport Node, hand_bits, share_bits


cdef inline uint32_t first_bit(
    const Tables* t, const Node* node, const Spot* spot, int hand
) noexcept nogil:
    return node.bit + hand_bits(spot) * (hand - hands_stuck(t, spot))


cdef inline void unpack_shares(
    const Tables* t, const uint8_t* solution, const Node* node, const Spot* spot, int hand,
    float* shares,
) noexcept nogil:
    cdef uint32_t bit = first_bit(t, node, spot, hand)
    cdef const uint8_t* start = solution + (bit >> 3)
    cdef int fields = (start[0] | start[1] << 8 | start[2] << 16) >> (bit & 7)
    cdef int place, bits = share_bits(spot), last = spot.held[spot.play.turn] - 1
    cdef int whole = (1 << bits) - 1, rest = whole
    for place in range(last):
        shares[place] = <float>(fields & whole) / whole
        rest -= fields & whole
        fields >>= bits
    shares[last] = <float>rest / whole


cdef inline void pack_shares(
    const Tables* t, uint8_t* solution, const Node* node, const Spot* spot, int hand,
    const float* shares,
) noexcept nogil:
    # Each step goes to the card that is owed most. `solution` starts as zeros.
    cdef uint32_t bit = first_bit(t, node, spot, hand)
    cdef int place, most, _step, bits = share_bits(spot), size = spot.held[spot.play.turn]
    cdef int whole = (1 << bits) - 1, fields = 0
    cdef float owed[4]
    for place in range(size):
        owed[place] = shares[place] * whole
    for _step in range(whole):
        most = 0
        for place in range(1, size):
            most = place if owed[place] > owed[most] else most
        owed[most] -= 1
        fields += (most < size - 1) << bits * most
    for place in range(3):
        solution[(bit >> 3) + place] |= <uint8_t>(fields << (bit & 7) >> 8 * place)
