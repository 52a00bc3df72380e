# Scores an array of hands, a block at a time, in passes that vectorise.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from crib.core.rules.multisets cimport place_of
from crib.core.rules.show cimport flush_points, nobs_card
from crib.core.rules.tables cimport Tables

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_score_rows)"""
    void score_rows_on "crib_score_rows_on"(int path, ScoreJob* job)

cdef enum:
    BLOCK = 256

cdef struct ScoreJob:
    const Tables* tables
    const char* cards        # rows of five integers in native byte order, starter last
    Py_ssize_t rows
    Py_ssize_t row_stride
    Py_ssize_t card_stride
    int width                # of an integer, in bytes
    bint is_crib
    uint8_t* points
    Py_ssize_t bad_row       # out: the first row that is not five different cards, or -1


cdef inline uint8_t read_card(const char* source, int width) noexcept nogil:
    # Read unsigned, so that a negative number is out of range like any large one.
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if width == 1:
        return <uint8_t>source[0]
    if width == 2:
        memcpy(&two, source, 2)
        return <uint8_t>min(two, <uint16_t>255)
    if width == 4:
        memcpy(&four, source, 4)
        return <uint8_t>min(four, <uint32_t>255)
    memcpy(&eight, source, 8)
    return <uint8_t>(eight | (255 if eight >> 8 else 0))


cdef inline void narrow(
    const ScoreJob* job, const char* source, Py_ssize_t rows, int width, uint8_t* packed
) noexcept nogil:
    cdef Py_ssize_t i, place, row_stride = job.row_stride, card_stride = job.card_stride
    if card_stride == width and row_stride == 5 * width:
        for i in range(5 * rows):
            packed[i] = read_card(source + i * width, width)
    else:
        for i in range(rows):
            for place in range(5):
                packed[5 * i + place] = read_card(
                    source + i * row_stride + place * card_stride, width
                )


cdef inline const uint8_t* as_bytes(
    const ScoreJob* job, Py_ssize_t first, Py_ssize_t rows, uint8_t* packed
) noexcept nogil:
    cdef const char* source = job.cards + first * job.row_stride
    # A constant width in each call gives each its own loop.
    if job.width == 8:
        narrow(job, source, rows, 8, packed)
    elif job.width == 4:
        narrow(job, source, rows, 4, packed)
    elif job.width == 2:
        narrow(job, source, rows, 2, packed)
    elif job.row_stride == 5 and job.card_stride == 1:
        return <const uint8_t*>source
    else:
        narrow(job, source, rows, 1, packed)
    return packed


cdef inline void score_rows "crib_score_rows"(void* argument) noexcept nogil:
    cdef ScoreJob* job = <ScoreJob*>argument
    cdef uint8_t packed[5 * BLOCK]
    cdef uint8_t hands[4 * BLOCK]
    cdef uint8_t starters[BLOCK]
    cdef uint8_t suit_points[BLOCK]
    cdef uint8_t bad[BLOCK]
    cdef uint16_t cells[BLOCK]
    cdef const uint8_t* show = &job.tables.show[0][0]
    cdef const uint8_t* source
    cdef uint8_t* points
    cdef uint8_t a, b, c, d, starter, jack, any_bad
    cdef bint is_crib = job.is_crib
    cdef uintptr_t ahead, stride = job.row_stride
    cdef Py_ssize_t i, rows, first = 0
    job.bad_row = -1
    while first < job.rows:
        rows = min(<Py_ssize_t>BLOCK, job.rows - first)
        source = as_bytes(job, first, rows, packed)
        # Compilers vectorise a stride of four but not of five, so the starter moves out.
        for i in range(rows):
            memcpy(hands + 4 * i, source + 5 * i, 4)
            starters[i] = source[5 * i + 4]
        any_bad = 0
        for i in range(rows):
            a, b, c, d = hands[4 * i], hands[4 * i + 1], hands[4 * i + 2], hands[4 * i + 3]
            starter = starters[i]
            a, b = min(a, b), max(a, b)
            c, d = min(c, d), max(c, d)
            a, c = min(a, c), max(a, c)
            b, d = min(b, d), max(b, d)
            b, c = min(b, c), max(b, c)
            bad[i] = (
                (max(d, starter) > 51) | (a == b) | (b == c) | (c == d)
                | (a == starter) | (b == starter) | (c == starter) | (d == starter)
            )
            any_bad |= bad[i]
            jack = <uint8_t>nobs_card(starter)
            suit_points[i] = <int8_t>flush_points(
                ((a ^ b) | (a ^ c) | (a ^ d)) & 3 == 0, (a ^ starter) & 3 == 0, is_crib
            ) + ((a == jack) | (b == jack) | (c == jack) | (d == jack))
            cells[i] = (starter >> 2) + 16 * (
                place_of(0, a >> 2) + place_of(1, b >> 2) + place_of(2, c >> 2)
                + place_of(3, d >> 2)
            )
        if any_bad:
            i = 0
            while not bad[i]:
                i += 1
            job.bad_row = first + i
            return
        points = job.points + first
        # Wide rows come from memory no faster than they are scored, so ask for the next block now.
        ahead = <uintptr_t>job.cards + (first + BLOCK) * stride
        for i in range(rows):
            prefetch(ahead + i * stride)
            points[i] = show[cells[i]] + suit_points[i]
        first += rows
