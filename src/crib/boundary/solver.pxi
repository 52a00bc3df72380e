# The solver, for crib._training.solving, which says in what order its steps are taken.

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free

from crib.core.rules.tables cimport KEEPS
from crib.core.solver cimport solver as solving
from crib.core.solver.root cimport Root, close_pass, open_pass, visit_lead, weigh_keeps
from crib.core.solver.spot cimport Spot, number_of_hand, opening_spot
from crib.core.solver.tree cimport NODES, SOLUTION_BYTES, grow_tree

cdef dict STRATEGIES = {
    "learning": solving.LEARNING,
    "average": solving.AVERAGE,
    "packed": solving.PACKED,
    "evenly": solving.EVENLY,
    "best": solving.BEST,
}


@cython.final
cdef class Solver:
    """Keeps are numbered as in core/rules/multisets.pxd, and seat 0 is pone."""

    cdef solving.Solver* solver
    cdef Root* root
    cdef bytes solution

    def __cinit__(self, float pone_stake, float dealer_stake):
        cdef solving.Places used = solving.Places(0, 0)
        cdef Spot spot = opening_spot()
        self.solver = <solving.Solver*>calloc_large(sizeof(solving.Solver))
        self.root = <Root*>calloc(1, sizeof(Root))
        if not self.solver or not self.root:
            raise MemoryError
        self.solver.tables, self.root.run.solver = &tables, self.solver
        self.solver.endings.stakes[0], self.solver.endings.stakes[1] = pone_stake, dealer_stake
        grow_tree(&tables, self.solver.nodes)
        with nogil:
            solving.lay_out(self.solver, 0, &spot, &used)

    def __dealloc__(self):
        free(self.solver)
        free(self.root)

    def weigh(self, pone, dealer):
        for seat, weights in enumerate((pone, dealer)):
            for keep in range(KEEPS):
                self.root.weights[seat][self.hand_of(keep)] = weights[keep]
        with nogil:
            weigh_keeps(self.root)

    cdef int hand_of(self, int keep) noexcept:
        return number_of_hand(&tables, tables.multiset[4][keep])

    def open_pass(self, bint seat, str own, str other, float fallible, double iteration):
        require(other != "best" and (self.solution is not None or "packed" not in (own, other)))
        self.root.run.seat = seat
        self.root.run.how[seat], self.root.run.how[1 - seat] = STRATEGIES[own], STRATEGIES[other]
        self.root.run.keep_gains = 1 - 1 / (iteration * sqrt(iteration) + 1)
        self.root.run.weight = iteration * iteration * iteration
        open_pass(self.root, fallible)

    def visit_lead(self, unsigned int kind):
        require(kind < 13)
        with nogil:
            visit_lead(self.root, kind)

    def close_pass(self):
        """The seat's mean payoff, and that with each keep."""
        require(self.root.at.values != NULL)
        mean = close_pass(self.root)
        return mean, [self.root.values[self.hand_of(keep)] for keep in range(KEEPS)]

    def pack(self):
        cdef bytearray solution = bytearray(SOLUTION_BYTES)
        cdef uint8_t* start = solution
        cdef Spot spot = opening_spot()
        with nogil:
            solving.pack_below(self.solver, 0, &spot, start)
        return bytes(solution)

    def load(self, bytes solution not None):
        require(len(solution) == SOLUTION_BYTES)
        self.solution = solution
        self.solver.solution = solution
