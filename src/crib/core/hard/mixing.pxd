# Mixed strategies: from the values of some options to a policy, and from that to a choice.


cdef inline void sparsemax(float* values, int size, float temperature) noexcept nogil:
    # Martins and Astudillo, 2016. Chances differ as the values do, so unlike a softmax it gives
    # none to an option that is `temperature` or more behind.
    cdef float total, most = values[0], level = -1
    cdef int option, _round, above, last = 0
    for option in range(size):
        most = max(most, values[option])
    for option in range(size):
        values[option] = (values[option] - most) / temperature
    for _round in range(size):
        total, above = 0, 0
        for option in range(size):
            if values[option] > level:
                total, above = total + values[option], above + 1
        if above == last:
            break
        level, last = (total - 1) / above, above
    for option in range(size):
        values[option] = max(values[option] - level, <float>0)


cdef inline int draw_option(const float* policy, int size, double luck) noexcept nogil:
    # Luck is between 0 and 1.
    cdef int option, choice = 0
    for option in range(size):
        if policy[option] and luck >= 0:
            choice = option
        luck -= policy[option]
    return choice
