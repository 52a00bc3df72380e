# The C library's exp differs between machines in its last bits, and this one does not.


cdef inline float exponential(float x) noexcept nogil:
    # Within a part in 10,000 where it matters.
    cdef double y = min(max(x, <float>-40), <float>40) / 256.0
    cdef int _squaring
    y = 1 + y * (1 + y * (0.5 + y / 6))
    for _squaring in range(8):
        y *= y
    return <float>y
