# The public tree: a node for each PublicPlay, up to where nothing hidden bears on a choice.
#
# A node's children lie together: the go, if there can be one, and then each tier that fits.

from libc.stdint cimport uint32_t

from crib.core.rules.cards cimport Tier, value_of
from crib.core.rules.tables cimport Tables
from crib.core.solver.public_play cimport (
    PublicPlay, flip, go_at, hands_at, hands_stuck, lay_at, opening_state, too_high,
)

cdef enum:
    # These two follow from the rules: grow_tree returns the counts.
    NODES = 800664
    SOLUTION_BYTES = 79566971 // 8 + 3  # and room to read three bytes at once

cdef struct Node:
    uint32_t children
    uint32_t bit  # where its policy begins in a packed solution


cdef inline bint has_choice(const PublicPlay* state) noexcept nogil:
    return state.held[state.play.turn] > 1


cdef inline bint is_ending(const PublicPlay* state) noexcept nogil:
    return min(state.held[0], state.held[1]) == 0 or max(state.held[0], state.held[1]) == 1


cdef inline bint lays_into_ending(const PublicPlay* state) noexcept nogil:
    cdef PublicPlay after = state[0]
    after.held[after.play.turn] -= 1
    return is_ending(&after)


cdef inline int share_bits(const PublicPlay* state) noexcept nogil:
    # Against a last card there is little to hide, and those are nine choices in ten.
    return 2 if state.held[1 - state.play.turn] == 1 else 5


cdef inline int hand_bits(const PublicPlay* state) noexcept nogil:
    return share_bits(state) * (state.held[state.play.turn] - 1)


cdef inline uint32_t go_child(const Node* node) noexcept nogil:
    return node.children


cdef inline uint32_t lay_child(const Node* node, int high, Tier tier) noexcept nogil:
    return node.children + (high > 0) + tier - high


cdef inline Node moved(Node node, Node by) noexcept nogil:
    return Node(node.children + by.children, node.bit + by.bit)


cdef inline void copy_sibling(Node* nodes, uint32_t number, Node* free) noexcept nogil:
    # Gives a node a tree like that of the node before it, which was the last to be grown.
    cdef Node first = nodes[number - 1]
    cdef Node size = Node(free.children - first.children, free.bit - first.bit)
    cdef uint32_t n
    nodes[number] = free[0]
    for n in range(size.children):
        nodes[free.children + n] = moved(nodes[first.children + n], size)
    free[0] = moved(free[0], size)


cdef inline void grow_below(
    const Tables* t, Node* nodes, uint32_t number, const PublicPlay* state, Node* free
) noexcept nogil:
    # `free` holds the first node and the first bit that are not yet taken.
    cdef Tier tier
    cdef int high = too_high(t, state)
    cdef int tiers = high if lays_into_ending(state) else state.tiers[state.play.turn]
    cdef Node node = free[0]
    cdef PublicPlay after
    nodes[number] = node
    free.children = lay_child(&node, high, tiers)
    free.bit += hand_bits(state) * (hands_at(t, state, state.play.turn) - hands_stuck(t, state))
    if high:
        after = state[0]
        go_at(t, &after)
        grow_below(t, nodes, go_child(&node), &after, free)
    for tier in range(high, tiers):
        if tier > high and value_of(flip(tier)) == value_of(flip(tier - 1)):  # ten-cards go alike
            copy_sibling(nodes, lay_child(&node, high, tier), free)
            continue
        after = state[0]
        lay_at(t, &after, tier)
        grow_below(t, nodes, lay_child(&node, high, tier), &after, free)


cdef inline Node grow_tree(const Tables* t, Node* nodes) noexcept nogil:
    cdef PublicPlay state = opening_state()
    cdef Node free = Node(1, 0)
    grow_below(t, nodes, 0, &state, &free)
    return free
