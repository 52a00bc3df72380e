# A strategy for both seats, packed in a few bits for each choice.
#
# A hand's cards are in the order of their tiers. Each but the last has a field for its share, out
# of the field's largest value, and the last card has the rest.

from libc.stdint cimport uint8_t

from crib.core.rules.tables cimport Tables
from crib.core.solver.public_play cimport PublicPlay, hands_stuck
from crib.core.solver.tree cimport Node, hand_bits, share_bits

cdef struct Fields:
    # A node's part of a solution.
    int bit       # where hand 0 would begin
    int bits      # for a share
    int whole
    float step


cdef inline Fields fields_at(
    const Tables* t, const Node* node, const PublicPlay* state
) noexcept nogil:
    cdef int bits = share_bits(state), whole = (1 << bits) - 1
    return Fields(
        node.bit - hand_bits(state) * hands_stuck(t, state), bits, whole, <float>1 / whole
    )


cdef inline void unpack_fields(
    const uint8_t* solution, Fields fields, int size, int hand, int* shares
) noexcept nogil:
    # Out of `fields.whole`.
    cdef int place, bit = fields.bit + fields.bits * (size - 1) * hand
    cdef const uint8_t* start = solution + (bit >> 3)
    cdef int packed = (start[0] | start[1] << 8 | (start[2] << 16 if size > 2 else 0)) >> (bit & 7)
    shares[size - 1] = fields.whole
    for place in range(size - 1):
        shares[place] = packed & fields.whole
        shares[size - 1] -= shares[place]
        packed >>= fields.bits


cdef inline void unpack_policy(
    const uint8_t* solution, Fields fields, int size, int hand, float* policy
) noexcept nogil:
    cdef int shares[4]
    cdef int place
    unpack_fields(solution, fields, size, hand, shares)
    for place in range(size):
        policy[place] = shares[place] * fields.step
