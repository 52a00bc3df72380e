from libc.stdint cimport int16_t, uint8_t

from crib.core.hard.mixing cimport sparsemax
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport equity
from crib.core.hard.throw cimport Throws, count_throws, judge_throws
from crib.core.hard.throw_policy cimport THROW_TEMPERATURE, best_throw
from crib.core.rules.cards cimport THROWS, Cards, card_bit
from crib.core.rules.exponential cimport exponential
from workshop.backward cimport backward_on

cdef struct ThrowLesson:
    int16_t needs[2]
    int16_t seat
    int16_t cards[6]
    int16_t shares[THROWS]
    int16_t gains[THROWS]


cdef inline void study_throws(
    const Model* model, const ThrowLesson* lesson, float* gradient, float* knobs
) noexcept nogil:
    cdef Throws throws
    cdef Cards hand = 0
    cdef int needs[2]
    cdef int n, size = 0
    cdef float weights[THROWS]
    cdef float errors[THROWS]
    cdef float win, temperature, total = 0, mean = 0, best, share, gain, error
    needs[0], needs[1] = lesson.needs[0], lesson.needs[1]
    for n in range(6):
        hand |= card_bit(lesson.cards[n])
    count_throws(model, hand, lesson.seat, &throws)
    throws.batch.gradient = gradient
    judge_throws(model, hand, lesson.seat, needs, &throws)
    for n in range(THROWS):
        throws.options[n].value = throws.shares[n] = equity(throws.options[n].outcome)
    win = throws.options[best_throw(&throws)].outcome.win
    best = throws.options[best_throw(&throws)].value
    temperature = THROW_TEMPERATURE * win * (1 - win) / (max(needs[0], needs[1]) + 1)
    sparsemax(throws.shares, THROWS, temperature)
    for n in range(THROWS):
        share, gain = lesson.shares[n] / <float>30000, lesson.gains[n] / <float>30000
        weights[n] = exponential(max(throws.options[n].value - best, gain) / knobs[2])
        errors[n] = throws.options[n].value - gain - temperature * share
        total += weights[n]
        mean += weights[n] * errors[n]
        knobs[8] -= throws.shares[n] * gain
        knobs[9] += abs(throws.shares[n] - share) / 2
    for n in range(THROWS):
        error = knobs[0] * weights[n] / total * (errors[n] - mean / total)
        error += knobs[1] * temperature * (throws.shares[n] - lesson.shares[n] / <float>30000)
        if abs(error) > <float>1e-5:
            throws.traces[size] = throws.traces[n]
            throws.traces[size].errors[0] = error
            throws.traces[size].errors[1] = throws.traces[size].errors[2] = 0
            size += 1
    throws.batch.size = size
    backward_on(model.tables.path, &throws.batch)
