# What a solve holds in memory, and the strategies that can be read from it.

from libc.math cimport fabsf
from libc.stdint cimport uint8_t, uint32_t

from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.layout cimport Layout
from crib.core.solver.payoff cimport Payoff
from crib.core.solver.public_play cimport PublicPlay, hands_stuck, too_high
from crib.core.solver.solution cimport fields_at, unpack_policy
from crib.core.solver.tree cimport Node

cdef extern from "large_memory.h" nogil:
    void* calloc_large(size_t size)

cdef enum:
    # How a seat lays during a pass.
    LEARNING  # by its regrets, which the pass updates
    AVERAGE   # by the average of that so far, which nears the equilibrium
    PACKED    # by Solver.solution
    EVENLY    # each of its legal ranks equally often
    # Only for the seat being valued:
    BEST      # the best response
    JUDGING   # by the average, and each regret becomes the mean gain of its lay

cdef struct Cell:
    # One card of one hand at one node.
    float regret
    float average

cdef struct Solver:
    const Tables* tables
    const Layout* layout
    const Payoff* payoff
    const uint8_t* solution
    Cell* cells

cdef struct Choice:
    # A node's cells, as all its hands share them.
    const Node* node
    const PublicPlay* state
    Cell* cells
    int size
    int high
    int stuck


cdef inline int open_solver(
    Solver* solver, const Layout* layout, const Payoff* payoff
) except -1 nogil:
    # The caller frees the cells.
    solver.tables, solver.layout, solver.payoff = layout.tables, layout, payoff
    solver.cells = <Cell*>calloc_large((layout.used.cell + 1) * sizeof(Cell))
    if not solver.cells:
        with gil:
            raise MemoryError
    return 0


cdef inline Choice choice_at(
    const Solver* solver, uint32_t number, const PublicPlay* state
) noexcept nogil:
    return Choice(
        &solver.layout.nodes[number], state, &solver.cells[solver.layout.places[number].cell],
        state.held[state.play.turn], too_high(solver.tables, state),
        hands_stuck(solver.tables, state),
    )


cdef inline Cell* cells_of(const Choice* choice, int size, int hand) noexcept nogil:
    return choice.cells + size * (hand - choice.stuck)


cdef inline bint may_lay(const Split* card, int high) noexcept nogil:
    # The first card of a tier stands for all of them.
    return (card.repeats == 0) & (card.rank >= high)


cdef inline void policy_of(
    const Solver* solver, const Choice* choice, int size, int hand, int how, float* policy
) noexcept nogil:
    # How often each card is laid. Callers make `size` and `how` constants where they can.
    cdef const Cell* cells = cells_of(choice, size, hand)
    cdef float least, total = 0
    cdef int place, blank, even
    if how == PACKED:
        unpack_policy(
            solver.solution, fields_at(solver.tables, choice.node, choice.state), size, hand, policy
        )
        return
    for place in range(size):
        policy[place] = (
            cells[place].average if how == AVERAGE
            else 0 if how == EVENLY
            else (cells[place].regret + fabsf(cells[place].regret)) / 2
        )
        total += policy[place]
    if how == AVERAGE:  # without the traces of the first iterations, passes can skip far more
        least, total = total / 256, 0
        for place in range(size):
            policy[place] *= policy[place] > least
            total += policy[place]
    # With nothing to go on, the legal cards share alike. No processor would predict a branch here.
    blank = <int>(total < <float>1e-30)
    for place in range(size):
        even = blank & may_lay(&solver.tables.splits[size - 1][hand][place], choice.high)
        policy[place] += even
        total += even
    total = 1 / total
    for place in range(size):
        policy[place] *= total
