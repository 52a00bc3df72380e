# Hard with mistakes. It is a quantal response: a choice that loses `temperature` more points than
# another is e times rarer, so small mistakes are common and large ones are not.

from libc.math cimport fabsf
from libc.stdint cimport uint64_t

from crib.core.evaluator.player cimport either_suit, hard_lay, hard_throws
from crib.core.hard.lay cimport Policy, lay_advantages, list_lays
from crib.core.hard.model cimport Model
from crib.core.hard.public_state cimport Holding, Past, PublicState, read_view
from crib.core.hard.throw cimport Throws, points_of
from crib.core.hard.throw_policy cimport best_throw
from crib.core.rules.cards cimport THROWS, Cards
from crib.core.rules.exponential cimport exponential
from crib.core.rules.rng cimport fraction
from crib.core.rules.view cimport View, opponent_holds


cdef inline int draw_quantal(
    float* values, int size, float temperature, uint64_t luck
) noexcept nogil:
    cdef float most = values[0], total = 0
    cdef int option
    for option in range(size):
        most = max(most, values[option])
    for option in range(size):
        total += exponential((values[option] - most) / temperature)
        values[option] = total
    for option in range(size - 1):
        if fraction(luck) * total < values[option]:
            return option
    return size - 1


cdef inline Cards ladder_throw(
    const Model* model, float temperature, const View* view, uint64_t luck
) noexcept nogil:
    # Near the end hard may give up points, and then a throw with more is a mistake too.
    cdef float values[THROWS]
    cdef Throws throws
    cdef int option
    hard_throws(model, view, &throws)
    cdef float points = points_of(&throws.options[best_throw(&throws)])
    for option in range(THROWS):
        values[option] = -fabsf(points_of(&throws.options[option]) - points)
    return throws.options[draw_quantal(values, THROWS, temperature, luck)].thrown


cdef inline int ladder_lay(
    const Model* model, float temperature, const View* view, uint64_t luck
) noexcept nogil:
    cdef float values[4]
    cdef PublicState public
    cdef Holding mine
    cdef Policy lays
    cdef Past past
    read_view(model, view, &public, &mine, &past)
    list_lays(model.tables, &view.play, mine.hand, &lays)
    if lays.size == 1 or not opponent_holds(view):  # the network never learnt to lay alone
        return hard_lay(model, view, luck)
    lay_advantages(model, public, &mine, values)
    return either_suit(view, lays.ranks[draw_quantal(values, lays.size, temperature, luck)], luck)
