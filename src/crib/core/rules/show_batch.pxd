# Scores an array of hands, a block at a time, in passes that vectorise.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from crib.core.rules.multisets cimport place_of
from crib.core.rules.show cimport flush_points, nobs_card
from crib.core.rules.tables cimport Tables

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef extern from "columns.h" nogil:
    void rows_to_columns(uint8_t* columns, const uint8_t* rows)

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_score_rows)"""
    void score_rows_on "crib_score_rows_on"(int path, ScoreJob* job)

cdef enum:
    GROUP = 32          # the rows that rows_to_columns takes
    GROUPS = 4
    BLOCK = GROUPS * GROUP
    CACHE_LINE = 64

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


cdef struct Block:
    uint8_t columns[GROUPS][5][GROUP]
    uint16_t cells[BLOCK]  # of the table of the show
    uint8_t suit_points[BLOCK]
    uint8_t bad[BLOCK]


cdef inline uint64_t read_number(const char* source, int width) noexcept nogil:
    # Read unsigned, so that a negative number is out of range like any large one.
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if width == 1:
        return <uint8_t>source[0]
    if width == 2:
        memcpy(&two, source, 2)
        return two
    if width == 4:
        memcpy(&four, source, 4)
        return four
    memcpy(&eight, source, 8)
    return eight


cdef inline const uint8_t* narrow(
    const ScoreJob* job, Py_ssize_t first, Py_ssize_t rows, int width, uint8_t* packed
) noexcept nogil:
    # A whole block of rows as bytes. A short block is made up with copies of its last row.
    cdef Py_ssize_t i, place, row_stride = job.row_stride, card_stride = job.card_stride
    cdef const char* source = job.cards + first * row_stride
    cdef uint64_t every_bit = 0
    if rows == BLOCK and card_stride == width and row_stride == 5 * width:
        if width == 1:
            return <const uint8_t*>source
        for i in range(5 * BLOCK):
            every_bit |= read_number(source + i * width, width)
            packed[i] = <uint8_t>read_number(source + i * width, width)
        if every_bit <= 255:
            return packed
    for i in range(rows):
        for place in range(5):
            packed[5 * i + place] = <uint8_t>min(
                read_number(source + i * row_stride + place * card_stride, width), <uint64_t>255
            )
    for i in range(rows, BLOCK):
        memcpy(packed + 5 * i, packed + 5 * (rows - 1), 5)
    return packed


cdef inline const uint8_t* as_bytes(
    const ScoreJob* job, Py_ssize_t first, Py_ssize_t rows, uint8_t* packed
) noexcept nogil:
    # A constant width in each call gives each its own loop.
    if job.width == 8:
        return narrow(job, first, rows, 8, packed)
    if job.width == 4:
        return narrow(job, first, rows, 4, packed)
    if job.width == 2:
        return narrow(job, first, rows, 2, packed)
    return narrow(job, first, rows, 1, packed)


cdef inline void read_group(Block* block, Py_ssize_t group, bint is_crib) noexcept nogil:
    cdef uint8_t a, b, c, d, starter, jack
    cdef Py_ssize_t i, row
    for i in range(GROUP):
        a, b = block.columns[group][0][i], block.columns[group][1][i]
        c, d = block.columns[group][2][i], block.columns[group][3][i]
        starter, row = block.columns[group][4][i], GROUP * group + i
        a, b = min(a, b), max(a, b)
        c, d = min(c, d), max(c, d)
        a, c = min(a, c), max(a, c)
        b, d = min(b, d), max(b, d)
        b, c = min(b, c), max(b, c)
        block.bad[row] = (
            (max(d, starter) > 51) | (a == b) | (b == c) | (c == d)
            | (a == starter) | (b == starter) | (c == starter) | (d == starter)
        )
        jack = <uint8_t>nobs_card(starter)
        block.suit_points[row] = <int8_t>flush_points(
            ((a ^ b) | (a ^ c) | (a ^ d)) & 3 == 0, (a ^ starter) & 3 == 0, is_crib
        ) + ((a == jack) | (b == jack) | (c == jack) | (d == jack))
        block.cells[row] = (starter >> 2) + 16 * (
            place_of(0, a >> 2) + place_of(1, b >> 2) + place_of(2, c >> 2) + place_of(3, d >> 2)
        )


cdef inline void fetch_group(const ScoreJob* job, Py_ssize_t first) noexcept nogil:
    # Wide rows come from memory no faster than they are scored, so they are asked for early.
    cdef uintptr_t start = <uintptr_t>job.cards + <uintptr_t>first * job.row_stride
    cdef Py_ssize_t line
    for line in range(5 * GROUP * job.width // CACHE_LINE + 1):
        prefetch(start + CACHE_LINE * line)


cdef inline Py_ssize_t first_bad_row(const Block* block) noexcept nogil:
    cdef uint8_t any_bad = 0
    cdef Py_ssize_t row
    for row in range(BLOCK):
        any_bad |= block.bad[row]
    if not any_bad:
        return -1
    row = 0
    while not block.bad[row]:
        row += 1
    return row


cdef inline void look_up(const Tables* t, const Block* block, uint8_t* points) noexcept nogil:
    cdef const uint8_t* show = &t.show[0][0]
    cdef Py_ssize_t row, part
    for part in range(BLOCK // 16):
        for row in range(16):  # few enough to be unrolled
            points[16 * part + row] = show[block.cells[16 * part + row]]
    for row in range(BLOCK):
        points[row] += block.suit_points[row]


cdef inline void score_rows "crib_score_rows"(void* argument) noexcept nogil:
    cdef ScoreJob* job = <ScoreJob*>argument
    cdef uint8_t packed[5 * BLOCK]
    cdef uint8_t spare[BLOCK]  # the points of a short block
    cdef const uint8_t* cards
    cdef Block block
    cdef Py_ssize_t group, rows, first = 0
    job.bad_row = -1
    while first < job.rows:
        rows = min(<Py_ssize_t>BLOCK, job.rows - first)
        cards = as_bytes(job, first, rows, packed)
        for group in range(GROUPS):
            rows_to_columns(&block.columns[group][0][0], cards + 5 * GROUP * group)
        for group in range(GROUPS):
            fetch_group(job, first + 2 * BLOCK + GROUP * group)
            read_group(&block, group, job.is_crib)
        if first_bad_row(&block) >= 0:
            job.bad_row = first + first_bad_row(&block)
            return
        look_up(job.tables, &block, job.points + first if rows == BLOCK else spare)
        if rows < BLOCK:
            memcpy(job.points + first, spare, rows)
        first += rows
