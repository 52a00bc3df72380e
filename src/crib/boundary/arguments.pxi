# What crosses the boundary: checked numbers, cards and buffers.

cimport cython
from cpython.buffer cimport PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport Py_TYPE, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem

from crib.core.cards cimport PACK, Cards, is_hand, list_cards, value_of

MOST_SAMPLES = 10**9  # so that counts fit in 32 bits

cdef tuple card_objects = tuple(range(52))
cdef PyTypeObject* card_type = NULL


cdef inline int require(bint condition) except -1:
    if not condition:
        raise ValueError("the core was given an impossible argument")
    return 0


cdef inline int require_cards(Cards cards, int size) except -1:
    return require(is_hand(cards, size))


cdef inline int require_scores(int mine, int theirs, int target) except -1:
    return require(0 <= mine < target and 0 <= theirs < target and target <= 121)


@cython.internal
cdef class Buffer:
    """Holds another object's memory for as long as it lives."""

    cdef Py_buffer view

    def __cinit__(self, source, int flags):
        PyObject_GetBuffer(source, &self.view, flags)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


def use_cards(tuple cards):
    """Sets the 52 objects that stand for cards in answers."""
    global card_objects, card_type
    require(len(cards) == 52)
    card_objects, card_type = cards, Py_TYPE(cards[0])


def card_value(unsigned char card):
    return value_of(card >> 2)


cdef tuple card_tuple(const int* listed, int size):
    # A view holds six of these, so they are not built by way of a list.
    cdef tuple cards = PyTuple_New(size)
    for n in range(size):
        card = card_objects[listed[n]]
        Py_INCREF(card)
        PyTuple_SetItem(cards, n, card)  # takes over the reference
    return cards


cpdef tuple cards_of(Cards cards):
    cdef int listed[64]
    return card_tuple(listed, list_cards(cards & PACK, listed))
