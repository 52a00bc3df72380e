# The expert player, which makes the choice that the oracle stars by default.

from libc.stdlib cimport free

from crib.core.evaluator.kinds cimport PERSON
from crib.core.evaluator.lays cimport best_lay
from crib.core.evaluator.methods cimport NORMAL
from crib.core.evaluator.search cimport Search, new_search
from crib.core.evaluator.throws cimport evaluate_throws
from crib.core.evaluator.values cimport Value
from crib.core.hard.model cimport Model
from crib.core.rules.cards cimport THROWS, Cards, Rank, card_of_rank, list_throws
from crib.core.rules.view cimport View


cdef inline Cards expert_throw(const Model* model, const View* view) except 0 nogil:
    cdef Search* search = new_search(model, PERSON)
    cdef Cards throws[THROWS]
    cdef Value values[THROWS]
    cdef int star
    try:
        star = evaluate_throws(search, view, NORMAL, values)
    finally:
        free(search)
    list_throws(view.hand, throws)
    return throws[star]


cdef inline int expert_lay(const Model* model, const View* view) except -1 nogil:
    cdef Search* search = new_search(model, PERSON)
    cdef Rank rank
    try:
        rank = best_lay(search, view, NORMAL)
    finally:
        free(search)
    return card_of_rank(view.hand, rank)
