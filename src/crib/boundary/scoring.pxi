# The show.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBUF_WRITABLE
from cpython.list cimport PyList_GetItem, PyList_Size
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_Check
from cpython.object cimport Py_TYPE, PyObject, PyTypeObject
from cpython.tuple cimport PyTuple_GetItem, PyTuple_Size
from libc.stdint cimport uint8_t

from crib.core.rules.cards cimport Cards, card_bit, count_cards, lowest_bit
from crib.core.rules.show cimport MOST_CALLS, Call, show_calls, show_points
from crib.core.rules.show_batch cimport ScoreJob, score_rows_on
from crib.core.rules.tables cimport AVX2


cdef inline Cards plain_card(PyObject* card) noexcept:
    # Straight to the C API: under the Limited API, Cython's own conversions cost far more.
    cdef int overflow
    cdef long number
    if Py_TYPE(<object>card) != <PyTypeObject*>int:
        if not PyLong_Check(<object>card) or <object>card is True or <object>card is False:
            return 0
    number = PyLong_AsLongAndOverflow(<object>card, &overflow)
    return card_bit(number) if 0 <= number < 52 else 0


@cython.binding(False)  # a plain built-in function is quicker to call
def quick_score(hand, starter, is_crib, /):
    """The show of a list or tuple of four card numbers, or -1 for any other input."""
    cdef Cards four = 0, turned = plain_card(<PyObject*>starter)
    cdef int place
    if type(hand) is list:
        with cython.critical_section(hand):  # its items are only borrowed
            if PyList_Size(hand) == 4:
                for place in range(4):
                    four |= plain_card(PyList_GetItem(hand, place))
    elif type(hand) is tuple and PyTuple_Size(hand) == 4:
        for place in range(4):
            four |= plain_card(PyTuple_GetItem(hand, place))
    if not turned or count_cards(four & ~turned) != 4:
        return -1
    if is_crib is not True and is_crib is not False:
        return -1
    return show_points(&tables, four, lowest_bit(turned), is_crib is True)


def count_hand(Cards four, unsigned int starter, bint is_crib):
    cdef Call calls[MOST_CALLS]
    require_cards(four, 4)
    require(starter < 52)
    return list_calls(calls, show_calls(four, starter, is_crib, calls))


def score_rows(cards, bint is_crib, points):
    """Fills `points`, and returns the first bad row or -1."""
    cdef Buffer source = Buffer(cards, PyBUF_RECORDS_RO), out = Buffer(points, PyBUF_WRITABLE)
    cdef Py_buffer* view = &source.view
    cdef ScoreJob job
    require(view.ndim == 2 and view.shape[1] == 5 and view.itemsize in (1, 2, 4, 8))
    require(out.view.len == view.shape[0])
    job = ScoreJob(
        &tables, <char*>view.buf, view.shape[0], view.strides[0], view.strides[1], view.itemsize,
        is_crib, <uint8_t*>out.view.buf, -1,
    )
    with nogil:
        score_rows_on(min(tables.path, <int>AVX2), &job)  # gcc's AVX-512 look-ups are slower
    return job.bad_row
