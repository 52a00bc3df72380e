# What Python sends: checked numbers, cards and buffers.

cimport cython
from cpython.buffer cimport PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memset

from crib.core.rules.cards cimport Cards, is_hand
from crib.core.rules.view cimport View

cdef extern from "Python.h":
    const int Py_nb_index
    const int Py_tp_new
    void* PyType_GetSlot(type kind, int slot)

MOST_SAMPLES = 10**9  # so that counts fit in 32 bits


cdef inline int require(bint condition) except -1:
    if not condition:
        raise ValueError("the core was given an impossible argument")
    return 0


cdef inline int require_cards(Cards cards, int size) except -1:
    return require(is_hand(cards, size))


cdef inline int require_scores(int mine, int theirs, int target) except -1:
    return require(0 <= mine < target and 0 <= theirs < target and target <= 121)


cdef View before_throw(Cards hand, bint dealer, int mine, int theirs, int target) except *:
    cdef View view
    require_cards(hand, 6)
    require_scores(mine, theirs, target)
    memset(&view, 0, sizeof(view))
    view.hand, view.starter, view.dealer = hand, -1, dealer
    view.my_score, view.their_score, view.target = mine, theirs, target
    return view


@cython.internal
cdef class Buffer:
    """Holds another object's memory for as long as it lives."""

    cdef Py_buffer view

    def __cinit__(self, source, int flags):
        PyObject_GetBuffer(source, &self.view, flags)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)
