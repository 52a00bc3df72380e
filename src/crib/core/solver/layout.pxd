# The part of the tree that a play can reach from its root before a seat pegs out: where each node's
# cells are, and what each leaf pays. Plays that differ only in their starter can share one.

from libc.stdint cimport uint32_t

from crib.core.rules.cards cimport Seat, Tier, nibble
from crib.core.rules.play cimport points_by_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.leaves cimport ENDINGS, Ending, Leaves, find_block, peg_ending
from crib.core.solver.payoff cimport PEGGING, Payoff
from crib.core.solver.polling cimport Poller, add_work
from crib.core.solver.public_play cimport (
    DEALER, PONE, PublicPlay, flip, go_at, hands_at, hands_stuck, lay_at, too_high,
)
from crib.core.solver.tree cimport NODES, Node, go_child, has_choice, lay_child, lays_into_ending

cdef enum:
    LEAVES = 5236621  # in the whole tree

cdef struct Places:
    uint32_t cell
    uint32_t leaf

cdef struct Entry:
    # A place in the payoff's table. Where the mask is 0, the keeps make no difference.
    int place
    int mask

cdef struct Stage:
    # A node, and what has happened since the root.
    uint32_t number
    PublicPlay state
    int pegged[2]
    int laid[2]  # each seat's cards so far, numbered as a hand; those before the root too

cdef struct Layout:
    const Tables* tables
    const Node* nodes
    Stage root
    int needs[2]
    Places used
    Places places[NODES]
    uint32_t blocks[LEAVES]
    Leaves leaves
    Entry entries[2][PEGGING][PEGGING][ENDINGS]  # [who has just laid][pone's pegging][the dealer's]


cdef inline bint has_pegged_out(const Layout* layout, const Stage* stage) noexcept nogil:
    return stage.pegged[stage.state.last] >= layout.needs[stage.state.last]


cdef inline void step_by_go(const Layout* layout, Stage* stage) noexcept nogil:
    stage.number = go_child(&layout.nodes[stage.number])
    stage.pegged[stage.state.last] += go_at(layout.tables, &stage.state)


cdef inline void step_by_lay(const Layout* layout, Stage* stage, Tier tier) noexcept nogil:
    # A lay into an ending leaves the number and the pile alone, and any go to the Ending.
    cdef const Tables* t = layout.tables
    cdef PublicPlay* state = &stage.state
    cdef Seat seat = state.play.turn
    stage.laid[seat] = t.grown[4 - state.held[seat]][tier][stage.laid[seat]]
    if lays_into_ending(state):
        stage.pegged[seat] += nibble(points_by_rank(t, &state.play), flip(tier))
        state.held[seat] -= 1
        state.last = seat
    else:
        stage.number = lay_child(&layout.nodes[stage.number], too_high(t, state), tier)
        stage.pegged[seat] += lay_at(t, state, tier)


cdef inline int lay_out(Layout* layout, const Stage* stage, Poller* poller) except -1 nogil:
    # Gives each node its cells and its leaves, as far as the play can go.
    cdef const Tables* t = layout.tables
    cdef const PublicPlay* state = &stage.state
    cdef Tier tier
    cdef int seat = state.play.turn, high = too_high(t, state)
    cdef Stage after
    if has_pegged_out(layout, stage):
        return 0
    add_work(poller, 200)
    layout.places[stage.number] = layout.used
    if has_choice(state):
        layout.used.cell += state.held[seat] * (hands_at(t, state, seat) - hands_stuck(t, state))
    for tier in range(high, state.tiers[seat]):
        after = stage[0]
        step_by_lay(layout, &after, tier)
        if not lays_into_ending(state):
            lay_out(layout, &after, poller)
            continue
        if not has_pegged_out(layout, &after):
            layout.blocks[layout.used.leaf] = find_block(t, &layout.leaves, state[0], tier)
        layout.used.leaf += 1
    if high:
        after = stage[0]
        step_by_go(layout, &after)
        lay_out(layout, &after, poller)
    return 0


cdef inline Entry entry_for(
    const Payoff* payoff, Seat seat, const int* before, Ending ending
) noexcept nogil:
    # `seat` has just laid.
    cdef int left[2]
    cdef int pone, dealer
    left[PONE] = payoff.needs[PONE] - before[PONE]
    left[DEALER] = payoff.needs[DEALER] - before[DEALER]
    peg_ending(ending, &left[seat], &left[1 - seat])
    pone, dealer = payoff.needs[PONE] - left[PONE], payoff.needs[DEALER] - left[DEALER]
    if left[PONE] <= 0:
        return Entry(payoff.pegged_out[<int>PONE][dealer], 0)
    if left[DEALER] <= 0:
        return Entry(payoff.pegged_out[<int>DEALER][pone], 0)
    return Entry(payoff.pegged[pone][dealer], -1)


cdef inline void list_entries(Layout* layout, const Payoff* payoff) noexcept nogil:
    cdef int pegged[2]
    cdef int seat, pone, dealer, number
    for seat in range(2):
        for pone in range(layout.needs[PONE]):
            for dealer in range(layout.needs[DEALER]):
                pegged[PONE], pegged[DEALER] = pone, dealer
                for number in range(layout.leaves.size):
                    layout.entries[seat][pone][dealer][number] = entry_for(
                        payoff, seat, pegged, layout.leaves.endings[number]
                    )


cdef inline int open_layout(
    Layout* layout, const Tables* t, const Node* nodes, Stage root, const Payoff* payoff,
    Poller* poller,
) except -1 nogil:
    # It starts as zeros. It then serves any payoff that differs only in its keeps and its table.
    layout.tables, layout.nodes, layout.root = t, nodes, root
    layout.needs[PONE], layout.needs[DEALER] = payoff.needs[PONE], payoff.needs[DEALER]
    lay_out(layout, &layout.root, poller)
    list_entries(layout, payoff)
    return 0
