# Scores an array of hands, a block at a time, in passes that vectorise.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from crib.core.rules.cards cimport lowest_bit
from crib.core.rules.multisets cimport place_of
from crib.core.rules.show cimport flush_points, nobs_card
from crib.core.rules.tables cimport Tables

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef extern from "columns.h" nogil:
    void riffle(uint8_t* to, const uint8_t* source, int times)

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_score_rows)"""
    void score_rows_on "crib_score_rows_on"(int path, ScoreJob* job)

cdef enum:
    GROUP = 32          # the rows that are riffled together
    GROUP_WORDS = 5 * GROUP // 8
    GROUPS = 4
    BLOCK = GROUPS * GROUP
    CACHE_LINE = 64
    STEPS = 4 * GROUPS  # the calls of fetch_more for a block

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
    uint8_t rank_points[BLOCK]
    uint8_t suit_points[BLOCK]
    uint8_t bad[BLOCK]
    uintptr_t ahead        # the next address to prefetch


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


cdef inline void fetch_more(Block* block, int width) noexcept nogil:
    # Wide rows come from memory no faster than they are scored. Asking for a few lines at each
    # step keeps it busy, where asking for many at once would stall the processor.
    cdef int line, size = 5 * BLOCK * width // STEPS
    for line in range((size + CACHE_LINE - 1) // CACHE_LINE):
        prefetch(block.ahead + CACHE_LINE * line)
    block.ahead += size


cdef inline bint read_packed_rows(const char* source, int width, Block* block) noexcept nogil:
    # Returns whether each number fits a byte. Shifting the parts of a group into each other's empty
    # bytes, read little-endian, narrows it and does one riffle for each doubling of the width.
    cdef uint64_t stacked[GROUP_WORDS]
    cdef uint64_t word, stack, every_bit = 0, low_bytes = 0
    cdef Py_ssize_t group, i, part
    for group in range(GROUPS):
        fetch_more(block, width)
        for i in range(GROUP_WORDS):
            stack = 0
            for part in range(width):
                word = read_number(source + 8 * (GROUP_WORDS * part + i), 8)
                every_bit |= word
                stack |= word << 8 * part
            stacked[i] = stack
        riffle(
            &block.columns[group][0][0],
            <const uint8_t*>source if width == 1 else <uint8_t*>stacked, 5 - lowest_bit(width),
        )
        source += 5 * GROUP * width
    for part in range(8 // width):
        low_bytes |= <uint64_t>255 << 8 * width * part
    return not every_bit & ~low_bytes


cdef inline void read_any_rows(
    const ScoreJob* job, const char* source, Py_ssize_t rows, int width, Block* block
) noexcept nogil:
    # A short block is made up with copies of its last row.
    cdef Py_ssize_t row, place, row_stride = job.row_stride, card_stride = job.card_stride
    for row in range(BLOCK):
        for place in range(5):
            block.columns[row // GROUP][place][row % GROUP] = <uint8_t>min(
                read_number(source + min(row, rows - 1) * row_stride + place * card_stride, width),
                <uint64_t>255,
            )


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


cdef inline void look_up(const Tables* t, Block* block, int width) noexcept nogil:
    cdef const uint8_t* show = &t.show[0][0]
    cdef Py_ssize_t row, part
    for part in range(BLOCK // 16):
        fetch_more(block, width)
        for row in range(16):  # few enough to be unrolled
            block.rank_points[16 * part + row] = show[block.cells[16 * part + row]]


cdef inline Py_ssize_t score_blocks(const ScoreJob* job, int width) noexcept nogil:
    # Returns the first bad row, or -1.
    cdef bint is_packed = job.card_stride == width and job.row_stride == 5 * width
    cdef uint8_t* points = job.points
    cdef const char* source
    cdef Block block
    cdef Py_ssize_t group, row, rows, first = 0
    while first < job.rows:
        rows = min(<Py_ssize_t>BLOCK, job.rows - first)
        source = job.cards + first * job.row_stride
        block.ahead = <uintptr_t>source + 2 * BLOCK * <uintptr_t>job.row_stride
        if not (is_packed and rows == BLOCK and read_packed_rows(source, width, &block)):
            read_any_rows(job, source, rows, width, &block)
        for group in range(GROUPS):
            fetch_more(&block, width)
            read_group(&block, group, job.is_crib)
        if first_bad_row(&block) >= 0:
            return first + first_bad_row(&block)
        look_up(job.tables, &block, width)
        for row in range(rows):
            points[first + row] = block.rank_points[row] + block.suit_points[row]
        first += rows
    return -1


cdef inline void score_rows "crib_score_rows"(void* argument) noexcept nogil:
    # A constant width in each call gives each its own loops.
    cdef ScoreJob* job = <ScoreJob*>argument
    job.bad_row = (
        score_blocks(job, 8) if job.width == 8 else score_blocks(job, 4) if job.width == 4
        else score_blocks(job, 2) if job.width == 2 else score_blocks(job, 1)
    )
