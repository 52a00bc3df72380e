# What a move is worth to the seat that makes it, and the one order among moves.

from libc.string cimport memset

from crib.core.hard.outcomes cimport LEAST_DOUBT, Outcome

cdef extern from *:
    # In chances of winning: so little that they decide only where those cannot.
    const double SKUNK_WORTH "1e-3"
    const double POINT_WORTH "1e-6"
    const double UNKNOWN "(-1.0)"

cdef struct Value:
    # Sums over a belief, by its weights. An index of 2 is for me, then the opponent.
    double win
    double loss
    double skunk
    double skunked
    double pegs_out[2]     # this and the next are UNKNOWN without a search
    double pegged[2]
    double exploitability  # of the solution that it rests on, or UNKNOWN
    int place              # among the moves; the starred one has 0


cdef inline Value no_value() noexcept nogil:
    cdef Value value
    memset(&value, 0, sizeof(value))
    value.exploitability = UNKNOWN
    return value


cdef inline Value value_from(Outcome outcome) noexcept nogil:
    cdef Value value = no_value()
    value.win, value.loss = outcome.win, 1 - <double>outcome.win
    value.skunk, value.skunked = outcome.skunk, outcome.skunked
    value.pegs_out[0] = value.pegs_out[1] = value.pegged[0] = value.pegged[1] = UNKNOWN
    return value


cdef inline void add_value(Value* total, const Value* part, double times) noexcept nogil:
    cdef int side
    total.win += times * part.win
    total.loss += times * part.loss
    total.skunk += times * part.skunk
    total.skunked += times * part.skunked
    for side in range(2):
        total.pegs_out[side] += times * part.pegs_out[side]
        total.pegged[side] += times * part.pegged[side]


cdef inline double merit_of(const Value* value) noexcept nogil:
    # For values of equal weight. A certain win passes any gamble, and any gamble a certain loss.
    cdef double weight = value.win + value.loss
    return (
        (value.win - value.loss) / 2 + weight * (<int>(value.loss == 0) - <int>(value.win == 0))
        + SKUNK_WORTH * (value.skunk - value.skunked)
        + POINT_WORTH * (value.pegged[0] - value.pegged[1])
    )


cdef inline int give_places(Value* values, const double* merits, int size) noexcept nogil:
    # Returns the star. Of equals, the earlier comes first.
    cdef int move, other, star = 0
    for move in range(size):
        values[move].place = 0
        for other in range(size):
            values[move].place += (
                merits[other] >= merits[move] if other < move else merits[other] > merits[move]
            )
        star = star if values[move].place else move
    return star


cdef inline bint is_certain(const Value* value) noexcept nogil:
    return not value.win or not value.loss


cdef inline double chance_of_winning(const Value* value) noexcept nogil:
    return value.win / (value.win + value.loss)


cdef inline void set_chance(Value* value, double chance) noexcept nogil:
    # The ways to win keep their proportions, and so do the ways to lose.
    cdef double wins = chance / value.win if value.win else 0
    cdef double losses = (1 - chance) / value.loss if value.loss else 0
    value.win, value.skunk = chance, value.skunk * wins
    value.loss, value.skunked = 1 - chance, value.skunked * losses
    if value.pegs_out[0] != UNKNOWN:
        value.pegs_out[0], value.pegs_out[1] = value.pegs_out[0] * wins, value.pegs_out[1] * losses


cdef inline void set_level(Value* values, int size, double level) noexcept nogil:
    # The rule for every chance. The star's is `level`, its chance between strong players, and each
    # other move lies below it by what it loses. Near 0 that gives way, to keep what is certain.
    cdef double chance, in_proportion, star = 0, above = 1
    cdef Value* value
    cdef int place
    for place in range(size):
        value = values
        while value.place != place:
            value += 1
        chance = chance_of_winning(value)
        if not place:
            star = chance
            level = star if is_certain(value) else min(max(level, LEAST_DOUBT), 1 - LEAST_DOUBT)
        in_proportion = chance / star * level if chance else 0
        chance = min(max(level - (star - chance), in_proportion / 2), 2 * in_proportion)
        above = min(chance, above)  # a skunk may have put it behind a slightly smaller chance
        set_chance(value, above)
