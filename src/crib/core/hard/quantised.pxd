# The lays' network in 16 bits, for the thousands of hands that a search imagines the opponent
# holding. Its preferences are off by some thousandths of a point. Hard itself uses the floats.

from libc.stdint cimport int16_t

from crib.core.hard.lay_rows cimport LAY_ROWS
from crib.core.hard.network cimport (
    FIRST, MOST_FEATURES, SECOND, STACKS, UPPER, Activations, Features, Upper, dot_rows, leaky,
)

cdef extern from "tallies.h" nogil:
    void sum_fractions(
        int16_t* out, const int16_t* start, const int16_t* rows, const int* picks,
        const int16_t* times, int size,
    )

cdef enum:
    # What 1 is. A weight stays under 4, a feature under 4, and a sum of the first layer under 16.
    ROW_UNIT = 8192
    FEATURE_UNIT = 8192
    FIRST_UNIT = ROW_UNIT * FEATURE_UNIT >> 15
    SECOND_UNIT = 2048

cdef struct Quantised:
    int16_t rows[LAY_ROWS][FIRST]
    int16_t zeros[FIRST]
    int16_t second[STACKS][SECOND][FIRST]


cdef inline int16_t in_units(float number, int unit) noexcept nogil:
    # Rounded to the nearest, by way of a number above zero.
    return <int16_t>(<int>(number * unit + <float>32768.5) - 32768)


cdef inline void quantise(const float* network, Quantised* quantised) noexcept nogil:
    cdef int n, stack, unit
    for n in range(LAY_ROWS * FIRST):
        (&quantised.rows[0][0])[n] = in_units(network[UPPER + n], ROW_UNIT)
    for stack in range(STACKS):
        for unit in range(SECOND):
            for n in range(FIRST):
                quantised.second[stack][unit][n] = in_units(
                    (<const Upper*>network)[stack].second[n][unit], SECOND_UNIT
                )


cdef inline void add_rows(
    const Quantised* quantised, const Features* features, const int16_t* start, int16_t* sums
) noexcept nogil:
    cdef int16_t times[MOST_FEATURES]
    cdef int n
    for n in range(features.size):
        times[n] = in_units(features.times[n], FEATURE_UNIT)
    sum_fractions(sums, start, quantised.rows[0], features.rows, times, features.size)


cdef inline void forward_quantised(
    const Quantised* quantised, const Activations* batch, int output, float* outputs
) noexcept nogil:
    # As `forward`, for one output of each option.
    cdef const Upper* upper = <const Upper*>batch.network + batch.stack
    cdef int16_t shared[FIRST]
    cdef int16_t first[FIRST]
    cdef int sums[SECOND]
    cdef float second[SECOND]
    cdef int option, unit, n, total
    add_rows(quantised, &batch.shared, quantised.zeros, shared)
    for option in range(batch.size):
        add_rows(quantised, &batch.options[option].features, shared, first)
        for n in range(FIRST):
            first[n] = max(first[n], <int16_t>0)
        for unit in range(SECOND):
            total = 0
            for n in range(FIRST):
                total += first[n] * quantised.second[batch.stack][unit][n]
            sums[unit] = total
        for unit in range(SECOND):
            second[unit] = leaky(upper.bias[unit] + sums[unit] / <float>(FIRST_UNIT * SECOND_UNIT))
        outputs[option] = dot_rows(second, upper.last[output])
