# Tries throws in self-play, and teaches the throws' network how they fared.

from libc.stdint cimport uint64_t

from crib.core.hard.model cimport Model
from crib.core.hard.network cimport OUTPUTS, Trace, chance_from, backward_on
from crib.core.hard.outcomes cimport Outcome, add_outcome, reverse
from crib.core.hard.self_play cimport (
    NOBODY, STARTERS, Episode, Trajectory, deal_and_throw, open_trajectory, play_out,
)
from crib.core.hard.throw cimport (
    Throw, Throws, count_throw, count_throws, judge_scores, judge_throws, points_of,
)
from crib.core.rules.cards cimport THROWS, Cards
from crib.core.rules.deal cimport Deal
from crib.core.rules.rng cimport draw, random_word
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    TRIED = 3  # throws of each seat: its own, a near one and any one

cdef struct Sample:
    # How some throws of each seat fared for pone, against the other's own.
    int needs[2]
    Cards hands[2]
    Cards thrown[2][TRIED]
    Outcome outcomes[2][TRIED]


cdef inline Outcome play_throws(
    const Episode* episode, const Deal* deal, const Cards* thrown
) noexcept nogil:
    cdef Outcome total = Outcome(0, 0, 0)
    cdef Trajectory line
    cdef int attempt
    for attempt in range(STARTERS):
        open_trajectory(episode, deal, thrown, attempt, &line)
        add_outcome(&total, play_out(episode.model, line), <float>1 / STARTERS)
    return total


cdef inline void set_errors(Trace* trace, const float* logits, Outcome truth) noexcept nogil:
    # Of the cross-entropy. Skunks matter less, and should not crowd out the chance of winning.
    trace.errors[0] = chance_from(logits[0]) - truth.win
    trace.errors[1] = (chance_from(logits[1]) - truth.skunk) / 2
    trace.errors[2] = (chance_from(logits[2]) - truth.skunked) / 2


cdef inline void pick_throws(
    const Model* model, Cards hand, int seat, uint64_t luck, Cards* tried
) noexcept nogil:
    # Follows the seat's own throw with the richest of five others, and any one other.
    cdef Throws throws
    cdef const Throw* options = &throws.options[0]
    cdef int place, option, pick, _draws
    count_throws(model, hand, seat, &throws)
    for place in range(1, TRIED):
        pick = NOBODY
        for _draws in range(5 if place == 1 else 1):
            option = draw(&luck, THROWS)
            while options[option].thrown in (tried[0], tried[place - 1]):
                option = (option + 7) % THROWS
            if pick == NOBODY or points_of(options + option) > points_of(options + pick):
                pick = option
        tried[place] = options[pick].thrown


cdef inline void try_throws(const Episode* episode, Sample* sample) noexcept nogil:
    cdef Cards thrown[2]
    cdef Cards tried[2]
    cdef Outcome own
    cdef Deal deal
    cdef int seat, option
    deal_and_throw(episode, &deal, thrown)
    own = play_throws(episode, &deal, thrown)
    for seat in range(2):
        sample.needs[seat], sample.hands[seat] = episode.needs[seat], deal.hands[seat]
        sample.thrown[seat][0], sample.outcomes[seat][0] = thrown[seat], own
        pick_throws(
            episode.model, deal.hands[seat], seat, random_word(episode.key, 3 + seat),
            sample.thrown[seat],
        )
        for option in range(1, TRIED):
            tried[seat], tried[1 - seat] = sample.thrown[seat][option], thrown[1 - seat]
            sample.outcomes[seat][option] = play_throws(episode, &deal, tried)


cdef inline void study_sample(
    const Model* model, const Sample* sample, float* gradient
) noexcept nogil:
    cdef Throws throws
    cdef Outcome truth
    cdef int seat, option, n
    cdef float mean
    throws.batch.gradient = gradient
    judge_scores(model, sample.needs[DEALER], sample.needs[PONE], &throws)
    set_errors(&throws.traces[0], throws.traces[0].outputs, reverse(sample.outcomes[PONE][0]))
    for n in range(OUTPUTS):
        throws.traces[0].errors[n] *= TRIED
    backward_on(model.tables.path, &throws.batch)
    for seat in range(2):
        throws.size = TRIED
        for option in range(TRIED):
            throws.options[option].thrown = sample.thrown[seat][option]
            count_throw(model, sample.hands[seat], seat, &throws.options[option])
        judge_throws(model, sample.hands[seat], seat, sample.needs, &throws)
        for option in range(TRIED):
            truth = sample.outcomes[seat][option]
            set_errors(
                &throws.traces[option], throws.options[option].logits,
                truth if seat == PONE else reverse(truth),
            )
        # The luck that the throws share cancels in their differences, so those count for more.
        for n in range(OUTPUTS):
            mean = 0
            for option in range(TRIED):
                mean += throws.traces[option].errors[n] / TRIED
            for option in range(TRIED):
                throws.traces[option].errors[n] += throws.traces[option].errors[n] - mean
        backward_on(model.tables.path, &throws.batch)
