# What a move is worth to the seat that makes it, and the one order among moves.

from crib.core.evaluator.fours cimport Four, all_four, four, lane, plus, product
from crib.core.hard.outcomes cimport LEAST_DOUBT, SKUNK_EQUITY, Outcome

cdef extern from *:
    const double POINT_WORTH "1e-6"  # so little that it decides only where nothing else can
    const double UNKNOWN "(-1.0)"

cdef enum:
    # A loss has a sum of its own, so that no rounding makes or spoils a certainty.
    WIN, LOSS, SKUNK, SKUNKED

ctypedef Four Chances

cdef struct Sums:
    # A Value as the search adds it up, over part of a belief.
    Chances chances
    Four pegging  # pegs_out, then pegged

cdef struct Value:
    # An index of 2 is for me, then the opponent.
    double win
    double loss
    double skunk
    double skunked
    double pegs_out[2]     # this and the next are UNKNOWN without a search
    double pegged[2]
    double exploitability  # of the solution that it rests on, or UNKNOWN
    int place              # among the moves; the starred one has 0


cdef inline Chances chances_from(Outcome outcome) noexcept nogil:
    return four(outcome.win, 1 - outcome.win, outcome.skunk, outcome.skunked)


cdef inline Sums sums_of(Chances chances, Four pegging) noexcept nogil:
    cdef Sums sums
    sums.chances, sums.pegging = chances, pegging
    return sums


cdef inline Sums no_sums() noexcept nogil:
    return sums_of(all_four(0), all_four(0))


cdef inline void add_sums(Sums* total, Sums part, Four times) noexcept nogil:
    total.chances = plus(total.chances, product(part.chances, times))
    total.pegging = plus(total.pegging, product(part.pegging, times))


cdef inline Value value_of_sums(Sums sums) noexcept nogil:
    cdef Value value
    cdef int side
    value.win, value.loss = lane(sums.chances, WIN), lane(sums.chances, LOSS)
    value.skunk, value.skunked = lane(sums.chances, SKUNK), lane(sums.chances, SKUNKED)
    for side in range(2):
        value.pegs_out[side] = lane(sums.pegging, side)
        value.pegged[side] = lane(sums.pegging, 2 + side)
    value.exploitability, value.place = UNKNOWN, 0
    return value


cdef inline Value value_from(Outcome outcome) noexcept nogil:
    return value_of_sums(sums_of(chances_from(outcome), all_four(UNKNOWN)))


cdef inline double merit_of(Value value) noexcept nogil:
    # A certain win passes any gamble, and any gamble a certain loss.
    cdef double weight = value.win + value.loss, points = value.pegged[0] - value.pegged[1]
    if not weight:  # playing for points
        return points
    return (
        value.win + SKUNK_EQUITY * (value.skunk - value.skunked) + POINT_WORTH * points
    ) / weight + <int>(value.loss == 0) - <int>(value.win == 0)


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
        above = min(chance, above)  # skunks or points may have put it behind a smaller chance
        set_chance(value, above)
