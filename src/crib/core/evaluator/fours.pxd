# Four floats, added or multiplied at once.

cdef extern from "fours.h" nogil:
    ctypedef struct Four:
        pass
    float lane(Four some, int n)
    Four four(float a, float b, float c, float d)
    Four plus(Four one, Four other)
    Four product(Four one, Four other)
    Four quotient(Four one, Four other)


cdef inline Four all_four(float number) noexcept nogil:
    return four(number, number, number, number)


cdef inline Four scaled(Four some, float times) noexcept nogil:
    return product(some, all_four(times))


cdef inline float total_of(Four some) noexcept nogil:
    return (lane(some, 0) + lane(some, 1)) + (lane(some, 2) + lane(some, 3))


cdef inline Four spread_total(Four some) noexcept nogil:
    # The total, in every lane.
    some = plus(some, four(lane(some, 1), lane(some, 0), lane(some, 3), lane(some, 2)))
    return plus(some, four(lane(some, 2), lane(some, 3), lane(some, 0), lane(some, 1)))


cdef inline Four larger(Four one, Four other) noexcept nogil:
    return four(
        max(lane(one, 0), lane(other, 0)), max(lane(one, 1), lane(other, 1)),
        max(lane(one, 2), lane(other, 2)), max(lane(one, 3), lane(other, 3)),
    )


cdef inline Four exponentials(Four x) noexcept nogil:
    # As `exponential`, from -80 to 80.
    cdef int _squaring
    x = scaled(x, <float>1 / 256)
    x = plus(all_four(1), product(x, plus(all_four(1), product(
        x, plus(all_four(0.5), scaled(x, <float>1 / 6))
    ))))
    for _squaring in range(8):
        x = product(x, x)
    return x
