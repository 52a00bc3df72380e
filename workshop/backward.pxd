# The backward pass through one of hard's networks.

from libc.string cimport memset

from crib.core.hard.network cimport (
    FIRST, OUTPUTS, SECOND, UPPER, Activations, Features, Trace, Upper,
)

cdef extern from "lanes.h" nogil:
    """
    static inline void add_row(float *row, float times, const float *a, int floats) {
      CRIB_EACH(i, Lanes, floats) ((Lanes *)row)[i] += times * ((const Lanes *)a)[i];
    }
    """
    void add_row(float* row, float times, const float* a, int floats)
    float dot_rows(const float* a, const float* b)

cdef extern from *:
    const float LEAK "0.0625f"  # the slope of a unit in the second layer that is off

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_backward)"""
    void backward_on "crib_backward_on"(int path, Activations* batch)


cdef inline void add_to_rows(
    float* rows, const Features* features, const float* slopes
) noexcept nogil:
    cdef int n
    for n in range(features.size):
        add_row(rows + features.rows[n] * FIRST, features.times[n], slopes, FIRST)


cdef inline void backward "crib_backward"(void* argument) noexcept nogil:
    # Adds the options' errors to the gradient.
    cdef const Activations* batch = <Activations*>argument
    cdef const Upper* upper = <const Upper*>batch.network + batch.stack
    cdef Upper* gradient = <Upper*>batch.gradient + batch.stack
    cdef const Trace* trace
    cdef float shared[FIRST]
    cdef float first[FIRST]
    cdef float second[SECOND]
    cdef int active[FIRST]
    cdef int option, n, size
    memset(shared, 0, sizeof(shared))
    for option in range(batch.size):
        trace, size = &batch.options[option], 0
        memset(second, 0, sizeof(second))
        memset(first, 0, sizeof(first))
        for n in range(OUTPUTS):
            add_row(gradient.last[n], trace.errors[n], trace.second, SECOND)
            add_row(second, trace.errors[n], upper.last[n], SECOND)
        for n in range(SECOND):
            second[n] *= LEAK + (<float>1 - LEAK) * <int>(trace.second[n] > 0)
        add_row(gradient.bias, 1, second, SECOND)
        for n in range(FIRST):
            active[size] = n
            size += trace.first[n] > 0
        for n in range(size):
            add_row(gradient.second[active[n]], trace.first[active[n]], second, SECOND)
            first[active[n]] = dot_rows(upper.second[active[n]], second)
        add_to_rows(batch.gradient + UPPER, &trace.features, first)
        add_row(shared, 1, first, FIRST)
    add_to_rows(batch.gradient + UPPER, &batch.shared, shared)
