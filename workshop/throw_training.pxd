# Tries throws in self-play, and teaches the throws' network how they fared.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.hard.model cimport Model
from crib.core.hard.network cimport OUTPUTS, Trace, chance_from
from crib.core.hard.outcomes cimport Outcome, add_outcome, reverse
from crib.core.hard.throw cimport Throw, Throws, count_throw, judge_scores, judge_throws
from crib.core.rules.cards cimport THROWS, Cards
from crib.core.rules.rng cimport draw, random_word
from crib.core.solver.public_play cimport DEALER, PONE
from workshop.backward cimport backward_on
from workshop.self_play cimport (
    HANDS, NOBODY, PAIRINGS, Episode, Table, Trajectory, deal_hands, make_throw, open_trajectory,
    play_out, seat_hands,
)

cdef extern from *:
    # Skunks matter less, and should not crowd out the chance of winning.
    const float PLAYED_SKUNK_WEIGHT "0.5f"

cdef enum:
    TRIED = 3  # throws of each seat: its own, a near one and any one

cdef struct Sample:
    # How some throws from one hand fared for pone, in each seat.
    int needs[2]
    Cards hand
    Cards thrown[2][TRIED]
    Outcome outcomes[2][TRIED]


cdef inline Outcome play_pairing(
    const Episode* episode, const Table* table, int pairing
) noexcept nogil:
    cdef Trajectory line
    open_trajectory(episode, table, pairing, &line)
    return play_out(episode.model, line)


cdef inline void set_errors(Trace* trace, const float* logits, Outcome truth) noexcept nogil:
    # Of the cross-entropy.
    trace.errors[0] = chance_from(logits[0]) - truth.win
    trace.errors[1] = PLAYED_SKUNK_WEIGHT * (chance_from(logits[1]) - truth.skunk)
    trace.errors[2] = PLAYED_SKUNK_WEIGHT * (chance_from(logits[2]) - truth.skunked)


cdef inline void pick_throws(const Throw* options, uint64_t luck, Cards* tried) noexcept nogil:
    # Follows the seat's own throw with the best of eight others, and the better of two.
    cdef int place, option, pick, _draws
    for place in range(1, TRIED):
        pick = NOBODY
        for _draws in range(8 if place == 1 else 2):
            option = draw(&luck, THROWS)
            while options[option].thrown in (tried[0], tried[place - 1]):
                option = (option + 7) % THROWS
            if pick == NOBODY or options[option].value > options[pick].value:
                pick = option
        tried[place] = options[pick].thrown


cdef inline void try_throws(const Episode* episode, Sample* samples) noexcept nogil:
    # One for each of the HANDS.
    cdef Throws policy
    cdef Table table, tried
    cdef Sample* sample
    cdef Outcome own
    cdef int who[2]
    cdef int seat, hand, option, pairing
    memset(samples, 0, HANDS * sizeof(Sample))
    deal_hands(episode, &table)
    for hand in range(HANDS):
        sample = &samples[hand]
        sample.hand = table.hands[hand]
        for seat in range(2):
            make_throw(episode, &table, seat, hand, &policy)
            sample.needs[seat] = episode.needs[seat]
            sample.thrown[seat][0] = table.thrown[seat][hand]
            pick_throws(
                policy.options, random_word(episode.key, 70 + 2 * hand + seat), sample.thrown[seat]
            )
    for pairing in range(PAIRINGS):
        seat_hands(pairing, who)
        own = play_pairing(episode, &table, pairing)
        for seat in range(2):
            sample, tried = &samples[who[seat]], table
            for option in range(TRIED):
                tried.thrown[seat][who[seat]] = sample.thrown[seat][option]
                add_outcome(
                    &sample.outcomes[seat][option],
                    play_pairing(episode, &tried, pairing) if option else own,
                    <float>1 / (HANDS - 1),
                )


cdef inline void fit_sample(
    const Model* model, const Sample* sample, float* gradient
) noexcept nogil:
    cdef Throws throws
    cdef Outcome truth
    cdef int seat, option, n
    cdef float mean
    throws.batch.gradient = gradient
    judge_scores(model, sample.needs[DEALER], sample.needs[PONE], &throws)
    truth = Outcome(0, 0, 0)
    for seat in range(2):
        add_outcome(&truth, reverse(sample.outcomes[seat][0]), 0.5)
    set_errors(&throws.traces[0], throws.traces[0].outputs, truth)
    for n in range(OUTPUTS):
        throws.traces[0].errors[n] *= TRIED
    backward_on(model.tables.path, &throws.batch)
    for seat in range(2):
        throws.size = TRIED
        for option in range(TRIED):
            throws.options[option].thrown = sample.thrown[seat][option]
            count_throw(model, sample.hand, seat, &throws.options[option])
        judge_throws(model, sample.hand, seat, sample.needs, &throws)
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
