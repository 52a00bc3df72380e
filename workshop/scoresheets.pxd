# The points of a deal in the order scored, from which its result at any nearer scores follows.

from libc.stdint cimport uint8_t

from crib.core.hard.lay cimport Policy, draw_lay
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse, won
from crib.core.solver.public_play cimport DEALER, PONE
from workshop.self_play cimport (
    PAIRINGS, Episode, Table, Trajectory, awaits_a_card, deal_and_throw, lay_in, luck_now,
    open_trajectory, policy_in,
)

cdef enum:
    MARKS = 18  # his heels, eight cards, and the goes before each and after the last

cdef struct Scoresheet:
    uint8_t pegged[MARKS][2]  # running totals; from one mark to the next only one seat scores
    uint8_t shows[2]          # the dealer's has the crib


cdef inline void mark(
    const Episode* episode, const Trajectory* line, uint8_t* pegged
) noexcept nogil:
    pegged[PONE] = episode.needs[PONE] - line.public.needs[PONE]
    pegged[DEALER] = episode.needs[DEALER] - line.public.needs[DEALER]


cdef inline void record_episode(const Episode* episode, Scoresheet* sheets) noexcept nogil:
    # One for each of the PAIRINGS.
    cdef Table table
    cdef Trajectory line
    cdef Policy policy
    cdef int pairing, step
    cdef bint goes_on
    deal_and_throw(episode, &table)
    for pairing in range(PAIRINGS):
        open_trajectory(episode, &table, pairing, &line)
        sheets[pairing].shows[PONE] = line.holdings[PONE].show
        sheets[pairing].shows[DEALER] = line.holdings[DEALER].show + line.crib
        for step in range(0, MARKS, 2):
            mark(episode, &line, sheets[pairing].pegged[step])
            goes_on = awaits_a_card(episode.model, &line)
            mark(episode, &line, sheets[pairing].pegged[step + 1])
            if goes_on:
                policy_in(episode.model, &line, &policy)
                lay_in(episode.model, &line, policy.ranks[draw_lay(&policy, luck_now(&line, 0))])


cdef inline Outcome outcome_of(
    const Model* model, const int* needs, const Scoresheet* sheet
) noexcept nogil:
    # For the dealer.
    cdef int left[2]
    cdef int step
    for step in range(MARKS):
        left[PONE] = needs[PONE] - sheet.pegged[step][PONE]
        left[DEALER] = needs[DEALER] - sheet.pegged[step][DEALER]
        if left[DEALER] <= 0:
            return won(left[PONE])
        if left[PONE] <= 0:
            break
    return reverse(after_the_show(model, left, sheet.shows[PONE], sheet.shows[DEALER]))


cdef inline Outcome mean_outcome(
    const Model* model, const int* needs, const Scoresheet* sheets, Py_ssize_t size
) noexcept nogil:
    cdef double win = 0, skunk = 0, skunked = 0  # floats would lose too much in so long a sum
    cdef Outcome outcome
    cdef Py_ssize_t n
    for n in range(size):
        outcome = outcome_of(model, needs, &sheets[n])
        win += outcome.win
        skunk += outcome.skunk
        skunked += outcome.skunked
    return Outcome(win / size, skunk / size, skunked / size)
