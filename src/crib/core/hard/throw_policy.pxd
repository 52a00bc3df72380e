# Hard's policy for the throw: the most points far from the end, and nearer a mix of the throws that
# win most often.

from crib.core.hard.mixing cimport draw_option, sparsemax
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.outcomes cimport equity
from crib.core.hard.throw cimport Throw, Throws, count_throws, judge_throws, points_of
from crib.core.rules.cards cimport THROWS, Cards, Seat

cdef extern from *:
    const float POINT_VALUE "1e-4f"  # keeps it sensible in a game that is as good as over
    const float THROW_TEMPERATURE "0.24f"
    const float POOR_THROW "2.5f"  # points behind the best

cdef enum:
    DEAL_REACH = 30  # within this of the end, a throw that gives up points may be the best


cdef inline int best_throw(const Throws* throws) noexcept nogil:
    cdef int option, best = 0
    for option in range(throws.size):
        best = option if throws.options[option].value >= throws.options[best].value else best
    return best


cdef inline void set_aside_poor_throws(Throws* throws, float gap) noexcept nogil:
    # They move to beyond `size`.
    cdef float least = points_of(&throws.options[best_throw(throws)]) - gap
    cdef Throw* options = throws.options
    cdef int option
    throws.size = 0
    for option in range(THROWS):
        if points_of(&options[option]) >= least:
            options[throws.size], options[option] = options[option], options[throws.size]
            throws.size += 1


cdef inline float temperature_of(const Throws* throws, const int* needs) noexcept nogil:
    # To be read costs most in an even game, and the nearer the end the more.
    cdef float win = throws.options[best_throw(throws)].outcome.win
    return THROW_TEMPERATURE * win * (1 - win) / (max(needs[0], needs[1]) + 1)


cdef inline void throw_policy(
    const Model* model, Cards hand, Seat seat, const int* needs, Throws* throws
) noexcept nogil:
    # Gives a chance to each of the first `size` throws.
    cdef Throw* options = throws.options
    cdef int option
    count_throws(model, hand, seat, throws)
    for option in range(THROWS):
        options[option].value = points_of(&options[option]) * POINT_VALUE
    if is_far(needs):
        option = best_throw(throws)
        options[0], options[option], throws.size = options[option], options[0], 1
    elif min(needs[0], needs[1]) > DEAL_REACH:
        set_aside_poor_throws(throws, POOR_THROW)
    throws.policy[0] = 1
    if throws.size == 1:
        return
    judge_throws(model, hand, seat, needs, throws)
    for option in range(throws.size):
        options[option].value += equity(options[option].outcome)
        throws.policy[option] = options[option].value
    sparsemax(throws.policy, throws.size, temperature_of(throws, needs))


cdef inline float chance_of_throw(const Throws* throws, Cards thrown) noexcept nogil:
    cdef int option
    for option in range(throws.size):
        if throws.options[option].thrown == thrown:
            return throws.policy[option]
    return 0


cdef inline Cards draw_throw(const Throws* throws, double luck) noexcept nogil:
    return throws.options[draw_option(throws.policy, throws.size, luck)].thrown


cdef inline Cards choose_hard_throw(
    const Model* model, Cards hand, Seat seat, const int* needs, double luck
) noexcept nogil:
    cdef Throws throws
    throw_policy(model, hand, seat, needs, &throws)
    return draw_throw(&throws, luck)
