# The show.

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBUF_WRITABLE
from libc.stdint cimport uint8_t

from crib.core.cards cimport Cards, card_bit, count_cards, lowest_bit
from crib.core.show cimport MOST_CALLS, Call, show_calls, show_points
from crib.core.show_batch cimport ScoreJob, score_rows_on


cdef inline Cards plain_card(object card):
    if type(card) is not int and type(card) is not type(card_objects[0]):
        return 0
    try:
        return card_bit(<unsigned char>card) if <unsigned char>card < 52 else 0
    except OverflowError:
        return 0


def quick_score(hand, starter, is_crib, /):
    """The show of a list or tuple of four card numbers, or -1 for any other input."""
    cdef Cards four = 0, turned = plain_card(starter)
    if type(hand) is list:
        for card in <list>hand:
            four |= plain_card(card)
    elif type(hand) is tuple:
        for card in <tuple>hand:
            four |= plain_card(card)
    if not turned or not four or len(hand) != 4 or count_cards(four & ~turned) != 4:
        return -1
    if is_crib is not True and is_crib is not False:
        return -1
    return show_points(&tables, four, lowest_bit(turned), is_crib is True)


cdef list list_calls(const Call* calls, int size):
    return [(calls[n].kind, calls[n].points, calls[n].places) for n in range(size)]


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
        score_rows_on(tables.path, &job)
    return job.bad_row
