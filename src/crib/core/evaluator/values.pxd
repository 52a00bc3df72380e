# What a move is worth to the seat that makes it, and the one order among moves.

from libc.string cimport memset

from crib.core.hard.outcomes cimport LEAST_DOUBT, SKUNK_EQUITY, Outcome

cdef struct Value:
    # Sums over a belief, by its weights. An index of 2 is for me, then the opponent.
    double win
    double loss
    double skunk
    double skunked
    double pegs_out[2]  # below 0 if not known
    double pegged[2]    # only when playing for points
    double exploitability  # of the solution that it rests on, if any


cdef inline Value no_value() noexcept nogil:
    cdef Value value
    memset(&value, 0, sizeof(value))
    return value


cdef inline Value value_from(Outcome outcome) noexcept nogil:
    cdef Value value = no_value()
    value.win, value.loss = outcome.win, 1 - <double>outcome.win
    value.skunk, value.skunked = outcome.skunk, outcome.skunked
    value.pegs_out[0] = value.pegs_out[1] = -1
    return value


cdef inline Value value_beside(const Value* found, Outcome guess, Outcome other) noexcept nogil:
    # For a move that was not searched: its learnt odds, corrected as those of one that was.
    cdef double win = (found.win + LEAST_DOUBT) * other.win / guess.win
    cdef double loss = (found.loss + LEAST_DOUBT) * (1 - other.win) / (1 - guess.win)
    other.win = min(max(win / (win + loss), LEAST_DOUBT), 1 - LEAST_DOUBT)
    other.skunk = min(max(other.skunk + found.skunk - guess.skunk, 0), other.win)
    other.skunked = min(max(other.skunked + found.skunked - guess.skunked, 0), 1 - other.win)
    return value_from(other)


cdef inline void add_value(Value* total, const Value* part, double times) noexcept nogil:
    cdef size_t n
    for n in range(sizeof(Value) // sizeof(double)):
        (<double*>total)[n] += times * (<const double*>part)[n]


cdef inline double equity_of(const Value* value) noexcept nogil:
    # A certain win passes any gamble, whatever its skunks.
    return (
        value.win + SKUNK_EQUITY * (value.skunk - value.skunked) + value.win * (value.loss == 0)
        + value.pegged[0] - value.pegged[1]
    )


cdef inline bint is_better(const Value* one, const Value* other) noexcept nogil:
    return equity_of(one) > equity_of(other)
