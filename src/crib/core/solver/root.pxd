# The start of a solve: both seats' ranges, the pack, and the passes from there.

from libc.math cimport sqrt
from libc.string cimport memset

from crib.core.rules.cards cimport Seat
from crib.core.rules.tables cimport KEEPS, Tables
from crib.core.solver.passes cimport SPARE, visit
from crib.core.solver.public_play cimport hands_at
from crib.core.solver.solver cimport AVERAGE, BEST, LEARNING
from crib.core.solver.visits cimport Pass, Reach, Visit, weigh_visit

cdef struct Root:
    Pass run
    Visit at
    float weights[2][KEEPS]  # by seat and hand: each one's weight over the orders of its cards
    float deals[2][KEEPS]    # the sum of what a value is weighted by
    Reach reach[KEEPS]
    float values[KEEPS]
    float spare[SPARE]


cdef inline int hands_at_root(const Root* root, Seat seat) noexcept nogil:
    return hands_at(root.run.solver.tables, &root.run.solver.layout.root.state, seat)


cdef inline void open_pass(
    Root* root, Seat seat, int own, int other, float quantal, double iteration
) noexcept nogil:
    # The other seat is the quantal player with that chance.
    cdef const float* weights = root.weights[1 - seat]
    cdef int hand
    root.run.seat, root.run.how[seat], root.run.how[1 - seat] = seat, own, other
    root.run.own_tiers, root.run.has_quantal = -1, quantal > 0
    root.run.keep_gains = 1 - 1 / (iteration * sqrt(iteration) + 1)
    root.run.weight = iteration * iteration * iteration
    for hand in range(hands_at_root(root, 1 - seat)):
        root.reach[hand] = Reach(weights[hand] * (1 - quantal), weights[hand] * quantal)
    root.at.stage, root.at.chance = root.run.solver.layout.root, 1
    root.at.reach, root.at.values, root.at.spare = root.reach, root.values, root.spare
    memset(root.values, 0, sizeof(root.values))


cdef inline void weigh_hands(Root* root) noexcept nogil:
    # `weights` comes in as the chance of holding any one set of cards of those tiers, and the pack
    # in `run.left`.
    cdef const Tables* t = root.run.solver.tables
    cdef int seat, hand, place, size
    for seat in range(2):
        size = root.run.solver.layout.root.state.held[seat]
        for hand in range(hands_at_root(root, seat)):
            for place in range(size):
                root.weights[seat][hand] /= 1 + t.splits[size - 1][hand][place].repeats
    for seat in range(2):
        open_pass(root, seat, AVERAGE, AVERAGE, 0, 0)
        root.at.values = root.deals[seat]
        weigh_visit(&root.run, &root.at, 1)


cdef inline double mean_value(const Root* root) noexcept nogil:
    # To the seat that the last pass valued.
    cdef int hand, seat = root.run.seat
    cdef double total = 0, deals = 0
    for hand in range(hands_at_root(root, seat)):
        total += <double>root.weights[seat][hand] * root.values[hand]
        deals += <double>root.weights[seat][hand] * root.deals[seat][hand]
    return total / deals if deals else 0


cdef inline int iterate(Root* root, int iteration) except -1 nogil:
    cdef Seat seat
    for seat in range(2):
        open_pass(root, seat, LEARNING, LEARNING, 0, iteration)
        visit(&root.run, &root.at)
    return 0


cdef inline double exploitability_of(Root* root) except? -1 nogil:
    # What a best responder gains from the average strategy, as a mean over the two seats.
    cdef double total = 0
    cdef Seat seat
    for seat in range(2):
        open_pass(root, seat, BEST, AVERAGE, 0, 0)
        visit(&root.run, &root.at)
        total += mean_value(root)
    return max(total / 2, 0.0)
