# Teaches the throws' network from solved deals. Only the differences between throws are learnt,
# since a solve has a weaker opponent than self-play, and no heels.

from libc.stdint cimport int16_t

from crib.core.hard.mixing cimport sparsemax
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport equity
from crib.core.hard.throw cimport Throws, count_throws, judge_throws
from crib.core.hard.throw_policy cimport best_throw, temperature_of
from crib.core.rules.cards cimport THROWS, Cards, Seat, card_bit
from crib.core.rules.exponential cimport exponential
from workshop.backward cimport backward_on
from workshop.lay_labels cimport WHOLE

cdef extern from *:
    # The weights of two losses. Least squares places the throws, and the sparsemax loss makes each
    # as common as it is in the solution, which the lays count on.
    const float VALUE_WEIGHT "30.0f"
    const float POLICY_WEIGHT "100.0f"
    const float RIVAL_GAP "0.02f"  # a throw so far behind gets e times less attention
    const float LEAST_ERROR "1e-4f"  # that is worth a backward pass

cdef struct SolvedThrow:
    int16_t needs[2]
    int16_t seat
    int16_t cards[6]
    int16_t policy[THROWS]  # these two are out of WHOLE, in the order of list_throws
    int16_t gains[THROWS]


cdef inline void value_throws(
    const Model* model, Cards hand, Seat seat, const int* needs, Throws* throws
) noexcept nogil:
    cdef int option
    count_throws(model, hand, seat, throws)
    judge_throws(model, hand, seat, needs, throws)
    for option in range(THROWS):
        throws.options[option].value = equity(throws.options[option].outcome)
        throws.policy[option] = throws.options[option].value


cdef inline void learn_throws(const Model* model, Throws* throws, float* gradient) noexcept nogil:
    # From each trace's errors. Most throws are too far behind to be worth the time.
    cdef const float* errors
    cdef int option
    throws.batch.size, throws.batch.gradient = 0, gradient
    for option in range(THROWS):
        errors = throws.traces[option].errors
        if abs(errors[0]) + abs(errors[1]) + abs(errors[2]) > LEAST_ERROR:
            throws.traces[throws.batch.size] = throws.traces[option]
            throws.batch.size += 1
    backward_on(model.tables.path, &throws.batch)


cdef inline void fit_throw(
    const Model* model, const SolvedThrow* solved, float* gradient
) noexcept nogil:
    cdef Throws throws
    cdef Cards hand = 0
    cdef int needs[2]
    cdef float attention[THROWS]
    cdef float errors[THROWS]
    cdef float temperature, best, chance, gain, error, total = 0, mean = 0
    cdef int n
    needs[0], needs[1] = solved.needs[0], solved.needs[1]
    for n in range(6):
        hand |= card_bit(solved.cards[n])
    value_throws(model, hand, solved.seat, needs, &throws)
    best, temperature = throws.options[best_throw(&throws)].value, temperature_of(&throws, needs)
    sparsemax(throws.policy, THROWS, temperature)
    for n in range(THROWS):
        chance, gain = solved.policy[n] / <float>WHOLE, solved.gains[n] / <float>WHOLE
        attention[n] = exponential(max(throws.options[n].value - best, gain) / RIVAL_GAP)
        errors[n] = throws.options[n].value - gain - temperature * chance
        throws.policy[n] -= chance
        total += attention[n]
        mean += attention[n] * errors[n]
    for n in range(THROWS):
        error = VALUE_WEIGHT * attention[n] / total * (errors[n] - mean / total)
        throws.traces[n].errors = [error + POLICY_WEIGHT * temperature * throws.policy[n], 0, 0]
    learn_throws(model, &throws, gradient)
