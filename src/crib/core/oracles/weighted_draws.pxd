# Independent draws from weighted kinds, by Walker's alias method. The weight is cut into equal
# columns of two kinds each, so that 32 random bits pick a column and then one of its two parts.

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from crib.core.oracles.monte_carlo cimport BLOCK, count_outcomes
from crib.core.rules.rng cimport random_word
from crib.core.rules.tables cimport Tables

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_draw_parts)"""
    void draw_parts_on "crib_draw_parts_on"(int path, void* job)

cdef enum:
    COLUMNS = 2048  # no fewer than there are kinds

cdef struct Columns:
    int path
    uint32_t split[COLUMNS]      # below this a draw is of the column's own kind
    uint16_t other[COLUMNS]      # and from there up, of this one
    uint32_t drawn[2 * COLUMNS]  # by column and part
    # While they are being cut:
    int32_t weight[COLUMNS]
    uint16_t queue[COLUMNS]

cdef struct DrawJob:
    const uint32_t* split
    uint64_t key
    uint64_t first
    uint16_t* parts


cdef inline void cut_columns(Columns* columns, const uint32_t* weights, int kinds) noexcept nogil:
    # Each light kind is topped up from a heavy one, which may then be light in its turn. All is in
    # whole numbers, so that the heavy kinds run out just as the light ones do.
    cdef int32_t full = 0
    cdef Py_ssize_t kind, giver, light = 0, heavy = COLUMNS - 1
    cdef bint is_light
    cdef double scale
    for kind in range(kinds):
        columns.weight[kind] = weights[kind] * COLUMNS
        full += weights[kind]
    for kind in range(COLUMNS):
        is_light = columns.weight[kind] < full
        columns.queue[light] = columns.queue[heavy] = columns.other[kind] = <uint16_t>kind
        light += is_light
        heavy -= 1 - is_light
    light, heavy, scale = 0, light, 4294967296.0 / full
    while light < heavy:
        kind, giver = columns.queue[light], columns.queue[heavy]
        columns.split[kind] = <uint32_t>(columns.weight[kind] * scale)
        columns.other[kind] = <uint16_t>giver
        columns.weight[giver] -= full - columns.weight[kind]
        heavy += columns.weight[giver] < full
        light += 1


cdef inline uint16_t part_of(const uint32_t* split, uint32_t bits) noexcept nogil:
    cdef uint32_t column = bits % <uint32_t>COLUMNS
    return <uint16_t>(2 * column + (bits >= split[column]))


cdef inline void draw_parts "crib_draw_parts"(void* given) noexcept nogil:
    cdef DrawJob job = (<DrawJob*>given)[0]
    cdef uint32_t bits[BLOCK]
    cdef uint64_t word
    cdef Py_ssize_t lane
    for lane in range(BLOCK // 2):
        word = random_word(job.key, job.first + lane)
        bits[2 * lane], bits[2 * lane + 1] = <uint32_t>word, <uint32_t>(word >> 32)
    for lane in range(BLOCK):
        job.parts[lane] = part_of(job.split, bits[lane])


cdef inline void draw_block(
    const void* query, uint64_t key, uint64_t first, uint16_t* outcomes
) noexcept nogil:
    cdef const Columns* columns = <const Columns*>query
    cdef DrawJob job = DrawJob(&columns.split[0], key, first, outcomes)
    draw_parts_on(columns.path, &job)


cdef inline int draw_by_weight(
    const Tables* t, uint32_t* counts, int kinds, uint64_t seed, uint64_t samples
) except -1 nogil:
    # Replaces each kind's weight by how often it was drawn. The weights sum to less than 2**20.
    cdef Columns* columns = <Columns*>calloc(1, sizeof(Columns))
    cdef Py_ssize_t column
    if not columns:
        raise MemoryError
    try:
        columns.path = t.path
        cut_columns(columns, counts, kinds)
        count_outcomes(draw_block, columns, seed, samples, columns.drawn)
        for column in range(kinds):
            counts[column] = columns.drawn[2 * column]
        for column in range(COLUMNS):
            counts[columns.other[column]] += columns.drawn[2 * column + 1]
    finally:
        free(columns)
    return 0
