# A small neural network over sparse features, which stands in where a table would be too large.
#
# Each feature names a row, and the rows add up to the first layer. Options that share features
# share that part of the sum. Each kind of choice has its own layers above that, as a chess engine's
# layer stacks do. A network is its Uppers followed by its rows, and so is its gradient.

from libc.string cimport memset

from crib.core.rules.exponential cimport exponential

cdef extern from "lanes.h" nogil:
    void sum_picked(
        float* out, const float* start, const float* rows, int floats, const int* picks,
        const float* times, int size,
    )
    void sum_rows(float* out, const float* start, const float* rows, const float* times, int size)
    float dot_rows(const float* a, const float* b)

cdef extern from *:
    const float LEAK "0.0625f"  # a slope below zero too keeps so few units from dying

cdef enum:
    FIRST = 128
    SECOND = 32
    OUTPUTS = 3
    STACKS = 6
    UPPER = STACKS * (FIRST + 1 + OUTPUTS) * SECOND  # floats
    MOST_FEATURES = 48

cdef struct Upper:
    float second[FIRST][SECOND]
    float bias[SECOND]
    float last[OUTPUTS][SECOND]

cdef struct Features:
    int size
    int rows[MOST_FEATURES]
    float times[MOST_FEATURES]

cdef struct Trace:
    # One option, and all that learning from it needs.
    Features features
    float first[FIRST]
    float second[SECOND]
    float outputs[OUTPUTS]
    float errors[OUTPUTS]  # in, for learning: the slope of the loss at each output

cdef struct Activations:
    const float* network
    float* gradient
    int stack
    Features shared
    Trace* options
    int size

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_forward)"""
    void forward_on "crib_forward_on"(int path, Activations* batch)


cdef inline float chance_from(float logit) noexcept nogil:
    return 1 / (1 + exponential(-logit))


cdef inline float leaky(float total) noexcept nogil:
    return max(total, total * LEAK)


cdef inline void add_feature(Features* features, int row, float times) noexcept nogil:
    features.rows[features.size], features.times[features.size] = row, times
    features.size += 1


cdef inline void add_between(Features* features, int first, int rows, float place) noexcept nogil:
    # A quantity, shared between the two rows on either side of it.
    cdef int below
    place = min(max(place, <float>0), <float>(rows - 1))
    below = min(<int>place, rows - 2)
    add_feature(features, first + below, below + 1 - place)
    add_feature(features, first + below + 1, place - below)


cdef inline void forward "crib_forward"(void* argument) noexcept nogil:
    cdef const Activations* batch = <Activations*>argument
    cdef const Upper* upper = <const Upper*>batch.network + batch.stack
    cdef const float* rows = batch.network + UPPER
    cdef const Features* features = &batch.shared
    cdef float shared[FIRST]
    cdef Trace* trace
    cdef int option, n
    memset(shared, 0, sizeof(shared))
    sum_picked(shared, shared, rows, FIRST, features.rows, features.times, features.size)
    for option in range(batch.size):
        trace = &batch.options[option]
        features = &trace.features
        sum_picked(trace.first, shared, rows, FIRST, features.rows, features.times, features.size)
        for n in range(FIRST):
            trace.first[n] = max(trace.first[n], <float>0)
        sum_rows(trace.second, upper.bias, &upper.second[0][0], trace.first, FIRST)
        for n in range(SECOND):
            trace.second[n] = leaky(trace.second[n])
        for n in range(OUTPUTS):
            trace.outputs[n] = dot_rows(trace.second, upper.last[n])
