# What a solve holds in memory, and the strategies that can be read from it.

from libc.math cimport fabsf
from libc.stdint cimport uint8_t, uint32_t

from crib.core.rules.tables cimport KEEPS, Split, Tables
from crib.core.solver.endings cimport Endings, find_ending
from crib.core.solver.solution cimport pack_shares, unpack_shares
from crib.core.solver.spot cimport Spot, go_at, hands_at, hands_stuck, lay_at, too_high
from crib.core.solver.tree cimport (
    NODES, Node, go_child, has_choice, lay_child, lays_into_ending,
)

cdef enum:
    # These two follow from the rules, and lay_out counts them.
    CELLS = 62156690
    LEAVES = 5236621

cdef enum:
    # How a seat lays during a pass.
    LEARNING  # by its regrets, which the pass updates
    AVERAGE   # by the average of that so far, which nears the equilibrium
    PACKED    # by Solver.solution
    EVENLY    # each of its legal ranks equally often
    BEST      # the best response; only for the seat being valued

cdef struct Cell:
    # One card of one hand at one node.
    float regret
    float average

cdef struct Places:
    uint32_t cell
    uint32_t leaf

cdef struct Solver:
    const Tables* tables
    const uint8_t* solution
    Node nodes[NODES]
    Places places[NODES]
    uint32_t leaves[LEAVES]  # each one's block in `endings`
    Endings endings
    Cell cells[CELLS]

cdef struct Choice:
    # A node's cells, as all its hands share them.
    const Node* node
    const Spot* spot
    Cell* cells
    int size
    int high
    int stuck


cdef inline void lay_out(
    Solver* solver, uint32_t number, const Spot* spot, Places* free
) noexcept nogil:
    # Gives each node its cells and its leaves.
    cdef const Tables* t = solver.tables
    cdef int kind, seat = spot.play.turn, high = too_high(t, spot)
    cdef Spot after
    solver.places[number] = free[0]
    if has_choice(spot):
        free.cell += spot.held[seat] * (hands_at(t, spot, seat) - hands_stuck(t, spot))
    for kind in range(high, spot.kinds[seat]):
        if lays_into_ending(spot):
            solver.leaves[free.leaf] = find_ending(t, &solver.endings, spot[0], kind)
            free.leaf += 1
        else:
            after = spot[0]
            lay_at(t, &after, kind)
            lay_out(solver, lay_child(&solver.nodes[number], high, kind), &after, free)
    if high:
        after = spot[0]
        go_at(t, &after)
        lay_out(solver, go_child(&solver.nodes[number]), &after, free)


cdef inline Choice choice_at(Solver* solver, uint32_t number, const Spot* spot) noexcept nogil:
    return Choice(
        &solver.nodes[number], spot, &solver.cells[solver.places[number].cell],
        spot.held[spot.play.turn], too_high(solver.tables, spot), hands_stuck(solver.tables, spot),
    )


cdef inline Cell* cells_of(const Choice* choice, int size, int hand) noexcept nogil:
    return choice.cells + size * (hand - choice.stuck)


cdef inline bint may_lay(const Split* card, int high) noexcept nogil:
    # The first card of a kind stands for all of them.
    return (card.repeats == 0) & (card.rank >= high)


cdef inline void shares_of(
    const Solver* solver, const Choice* choice, int size, int hand, int how, float* shares
) noexcept nogil:
    # How often each card is laid. Callers make `size` and `how` constants where they can.
    cdef const Cell* cells = cells_of(choice, size, hand)
    cdef float total = 0
    cdef int place, blank, even
    if how == PACKED:
        unpack_shares(solver.tables, solver.solution, choice.node, choice.spot, hand, shares)
        return
    for place in range(size):
        shares[place] = (
            cells[place].average if how == AVERAGE
            else 0 if how == EVENLY
            else (cells[place].regret + fabsf(cells[place].regret)) / 2
        )
        total += shares[place]
    # With nothing to go on, the legal cards share alike. No processor would predict a branch here.
    blank = <int>(total < <float>1e-30)
    for place in range(size):
        even = blank & may_lay(&solver.tables.splits[size - 1][hand][place], choice.high)
        shares[place] += even
        total += even
    total = 1 / total
    for place in range(size):
        shares[place] *= total


cdef inline void pack_below(
    Solver* solver, uint32_t number, const Spot* spot, uint8_t* solution
) noexcept nogil:
    cdef const Tables* t = solver.tables
    cdef Choice choice = choice_at(solver, number, spot)
    cdef float shares[4]
    cdef int hand, kind
    cdef Spot after
    if has_choice(spot):
        for hand in range(choice.stuck, hands_at(t, spot, spot.play.turn)):
            shares_of(solver, &choice, choice.size, hand, AVERAGE, shares)
            pack_shares(t, solution, choice.node, spot, hand, shares)
    if choice.high:
        after = spot[0]
        go_at(t, &after)
        pack_below(solver, go_child(choice.node), &after, solution)
    if not lays_into_ending(spot):
        for kind in range(choice.high, spot.kinds[spot.play.turn]):
            after = spot[0]
            lay_at(t, &after, kind)
            pack_below(solver, lay_child(choice.node, choice.high, kind), &after, solution)
