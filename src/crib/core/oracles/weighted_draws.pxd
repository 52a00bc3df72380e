# Independent draws from weighted items. A draw first picks one of many equal cells, and each item
# has as many whole cells as its weight covers. That settles most draws with 13 bits and no look-up.
# Those that land in the cells left over are drawn again from the weight left over, by Walker's
# alias method: it is cut into equal columns of two items, and 32 bits pick a column and a part.

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.oracles.monte_carlo cimport BLOCK, count_outcomes
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.tables cimport Tables

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_draw_cells)"""
    void draw_cells_on "crib_draw_cells_on"(int path, void* job)

cdef enum:
    CELLS = 8192
    COLUMNS = 2048  # no fewer than there are items

cdef struct Columns:
    int32_t weight[COLUMNS]      # by item, yet to be placed
    int32_t full                 # the weight of one column
    uint16_t queue[COLUMNS]
    uint32_t split[COLUMNS]      # below this a draw is of the column's own item
    uint16_t other[COLUMNS]      # and from there up, of this one
    uint32_t drawn[2 * COLUMNS]  # by column and part

cdef struct Draws:
    uint32_t by_cell[1 + CELLS]  # from the second place, so that they can be summed where they are
    Columns columns

cdef struct CellJob:
    uint64_t key
    uint64_t first
    uint16_t* cells


cdef inline void draw_cells "crib_draw_cells"(void* given) noexcept nogil:
    cdef CellJob job = (<CellJob*>given)[0]
    cdef uint64_t word
    cdef Py_ssize_t lane
    for lane in range(BLOCK // 4):
        word = random_word(job.key, job.first + lane) & (CELLS - 1) * 0x1000100010001ULL
        memcpy(&job.cells[4 * lane], &word, 8)


cdef inline void draw_cell_block(
    const void* tables, uint64_t key, uint64_t first, uint16_t* cells
) noexcept nogil:
    cdef CellJob job = CellJob(key, first, cells)
    draw_cells_on((<const Tables*>tables).path, &job)


cdef inline uint32_t share_cells(Draws* draws, uint32_t* counts, int items) noexcept nogil:
    # Replaces each weight by the draws in its cells, and returns how many draws are left.
    cdef uint32_t* before = draws.by_cell
    cdef int32_t cells, left, total = 0, used = 0
    cdef Py_ssize_t item, cell
    for cell in range(CELLS):
        before[cell + 1] += before[cell]
    for item in range(items):
        total += counts[item]
    for item in range(items):
        cells = <int32_t>(counts[item] * CELLS) // total
        left = <int32_t>(counts[item] * CELLS) - cells * total
        draws.columns.weight[item] = left * COLUMNS
        counts[item] = before[used + cells] - before[used]
        used += cells
    draws.columns.full = (CELLS - used) * total
    return before[CELLS] - before[used]


cdef inline void cut_columns(Columns* columns) noexcept nogil:
    # Each light item is topped up from a heavy one, which may then be light in its turn. All is in
    # whole numbers, so that the heavy items run out just as the light ones do.
    cdef int32_t full = columns.full
    cdef Py_ssize_t item, giver, light = 0, heavy = COLUMNS - 1
    cdef bint is_light
    cdef double scale
    for item in range(COLUMNS):
        is_light = columns.weight[item] < full
        columns.queue[light] = columns.queue[heavy] = columns.other[item] = <uint16_t>item
        light += is_light
        heavy -= 1 - is_light
    light, heavy, scale = 0, light, 4294967296.0 / full
    while light < heavy:
        item, giver = columns.queue[light], columns.queue[heavy]
        columns.split[item] = <uint32_t>(columns.weight[item] * scale)
        columns.other[item] = <uint16_t>giver
        columns.weight[giver] -= full - columns.weight[item]
        heavy += columns.weight[giver] < full
        light += 1


cdef inline uint16_t part_of(const uint32_t* split, uint32_t bits) noexcept nogil:
    cdef uint32_t column = bits % <uint32_t>COLUMNS
    return <uint16_t>(2 * column + (bits >= split[column]))


cdef inline void draw_part_block(
    const void* split, uint64_t key, uint64_t first, uint16_t* parts
) noexcept nogil:
    cdef uint64_t word
    cdef Py_ssize_t lane
    for lane in range(BLOCK // 2):
        word = random_word(key, first + lane)
        parts[2 * lane] = part_of(<const uint32_t*>split, <uint32_t>word)
        parts[2 * lane + 1] = part_of(<const uint32_t*>split, <uint32_t>(word >> 32))


cdef inline int draw_from_columns(
    Columns* columns, uint32_t* counts, int items, uint64_t seed, uint64_t samples
) except -1 nogil:
    cdef Py_ssize_t column
    cut_columns(columns)
    count_outcomes(draw_part_block, columns.split, seed, samples, columns.drawn)
    for column in range(items):
        counts[column] += columns.drawn[2 * column]
    for column in range(COLUMNS):
        counts[columns.other[column]] += columns.drawn[2 * column + 1]
    return 0


cdef inline int draw_by_weight(
    const Tables* t, uint32_t* counts, int items, uint64_t seed, uint64_t samples
) except -1 nogil:
    # Replaces each item's weight by how often it was drawn. The weights sum to less than 2**18.
    cdef Draws* draws = <Draws*>calloc(1, sizeof(Draws))
    cdef uint32_t left
    if not draws:
        raise MemoryError
    try:
        count_outcomes(draw_cell_block, t, seed, samples, &draws.by_cell[1])
        left = share_cells(draws, counts, items)
        if left:
            draw_from_columns(&draws.columns, counts, items, key_of(seed), left)
    finally:
        free(draws)
    return 0
