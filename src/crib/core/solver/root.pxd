# A pass from the opening lead, in three steps, so that threads can share the thirteen leads.

from libc.string cimport memset

from crib.core.rules.tables cimport KEEPS, Split
from crib.core.solver.passes cimport (
    SPARE, Moves, Pass, Reach, Visit, close_moves, open_moves, orders_left, visit_lay,
)
from crib.core.solver.spot cimport opening_spot

cdef struct Root:
    Pass run
    Visit at
    Moves moves
    float weights[2][KEEPS]  # by seat and hand: each one's weight over the orders of its cards
    float deals[2][KEEPS]    # the sum of what a value is weighted by
    Reach reach[KEEPS]
    float values[KEEPS]
    float spare[14][SPARE]   # for each lead, and for the root itself


cdef inline void weigh_keeps(Root* root) noexcept nogil:
    # `weights` comes in as the chance of keeping any one set of cards of those kinds.
    cdef const Split* cards
    cdef int seat, hand, other, place
    cdef double total
    for place in range(13):
        root.run.left[place] = 4
    for seat in range(2):
        for hand in range(KEEPS):
            for place in range(4):
                root.weights[seat][hand] /= (
                    1 + root.run.solver.tables.splits[3][hand][place].repeats
                )
    for seat in range(2):
        for hand in range(KEEPS):
            cards = root.run.solver.tables.splits[3][hand]
            total = 0
            for place in range(4):
                root.run.left[cards[place].rank] -= 1
            for other in range(KEEPS):
                total += root.weights[1 - seat][other] * orders_left(&root.run, 4, other)
            for place in range(4):
                root.run.left[cards[place].rank] += 1
            root.deals[seat][hand] = total * orders_left(&root.run, 4, hand)


cdef inline void open_pass(Root* root, float fallible) noexcept nogil:
    cdef const float* weights = root.weights[1 - root.run.seat]
    cdef int hand
    for hand in range(KEEPS):
        root.reach[hand] = Reach(weights[hand] * (1 - fallible), weights[hand] * fallible)
    root.run.has_fallible = fallible > 0
    root.at = Visit(0, opening_spot(), 1, 0, &root.reach[0], &root.values[0], &root.spare[13][0])
    memset(root.values, 0, sizeof(root.values))
    open_moves(&root.run, &root.at, &root.moves)


cdef inline void visit_lead(Root* root, int kind) noexcept nogil:
    cdef Pass run = root.run
    cdef Moves moves = root.moves
    moves.spare = root.spare[kind]
    if moves.wanted >> kind & 1:
        visit_lay(&run, &root.at, &moves, kind)


cdef inline double close_pass(Root* root) noexcept nogil:
    # Leaves each keep's mean in `values`, and returns the mean of them all.
    cdef int hand, seat = root.run.seat
    cdef double total = 0, deals = 0
    close_moves(&root.run, &root.at, &root.moves)
    for hand in range(KEEPS):
        total += <double>root.weights[seat][hand] * root.values[hand]
        deals += <double>root.weights[seat][hand] * root.deals[seat][hand]
        root.values[hand] = root.values[hand] / root.deals[seat][hand] if root.values[hand] else 0
    return total / deals if deals else 0
