# The steps of crib._training. Seat 0 is pone.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from libc.stdint cimport uint64_t

from crib.core.hard cimport model as layout
from crib.core.hard cimport network
from crib.core.hard.habits cimport count_habits
from crib.core.hard.lay_lessons cimport lay_lesson
from crib.core.hard.outcomes cimport FULL_GAME, Outcome, possible
from crib.core.hard.scoresheets cimport Scoresheet, mean_outcome, record_deal
from crib.core.hard.self_play cimport STARTERS, Lesson
from crib.core.hard.throw cimport Throws, judge_scores
from crib.core.hard.throw_lessons cimport TRIED, Trial, study_trial, try_throws
from crib.core.rules.cards cimport Cards
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.tables cimport KEEPS

REGIONS, FAR = layout.REGIONS, layout.FAR
TRIAL_SIZE, SHEETS_SIZE = sizeof(Trial), STARTERS * sizeof(Scoresheet)
LAYERS = (network.FIRST, network.SECOND, network.OUTPUTS)


def random_fractions(uint64_t key, out):
    """Fills an array of doubles."""
    cdef Buffer buffer = Buffer(out, PyBUF_WRITABLE)
    cdef Py_ssize_t n
    for n in range(buffer.view.len // 8):
        (<double*>buffer.view.buf)[n] = fraction(random_word(key, n))


def recount_habits(HardModel hard not None, unsigned int dealer_region, unsigned int pone_region):
    cdef int needs[2]
    cdef int seat
    require(max(dealer_region, pone_region) < <unsigned int>layout.REGIONS)
    needs[0], needs[1] = layout.needs_in(pone_region), layout.needs_in(dealer_region)
    with nogil:
        for seat in range(2):
            count_habits(
                hard.model, seat, needs, &hard.model.learnt.habits[dealer_region][pone_region][seat]
            )


def keep_weights(HardModel hard not None, bint seat):
    """How readily it keeps each set of ranks when it plays for points."""
    cdef int far = layout.REGIONS - 1
    cdef layout.Habits* habits = &hard.model.learnt.habits[far][far][seat]
    return [layout.odds_from(habits.keeps[n]) for n in range(KEEPS)]


def tabulate_chances(HardModel hard not None):
    """Sets the chances before a deal to the throws' network's guesses."""
    cdef Throws throws
    cdef float chances[network.OUTPUTS]
    cdef int dealer, pone, n
    for dealer in range(1, FULL_GAME + 1):
        for pone in range(1, FULL_GAME + 1):
            judge_scores(hard.model, dealer, pone, &throws)
            for n in range(network.OUTPUTS):
                hard.model.learnt.logits[dealer][pone][n] = throws.traces[0].outputs[n]
                chances[n] = network.chance_from(throws.traces[0].outputs[n])
            hard.model.learnt.chances[dealer][pone] = possible(
                Outcome(chances[0], chances[1], chances[2]), dealer, pone
            )


cdef Buffer gradient_for(HardModel hard, str section, gradient):
    cdef Buffer buffer = Buffer(gradient, PyBUF_WRITABLE)
    require(buffer.view.len == len(hard.sections()[section]))
    return buffer


cdef Lesson lesson_at(HardModel hard, uint64_t key, int pone_needs, int dealer_needs) except *:
    cdef Lesson lesson
    require(1 <= min(pone_needs, dealer_needs) and max(pone_needs, dealer_needs) <= FULL_GAME)
    lesson.model, lesson.key = hard.model, key
    lesson.needs[0], lesson.needs[1] = pone_needs, dealer_needs
    return lesson


def teach_lays(HardModel hard not None, uint64_t key, list starts, float fallible, gradient):
    """Plays a deal from each (pone's needs, the dealer's), and adds to the gradient."""
    cdef Buffer out = gradient_for(hard, "lay_network", gradient)
    cdef Lesson lesson
    for n, (pone, dealer) in enumerate(starts):
        lesson = lesson_at(hard, random_word(key, n), pone, dealer)
        lesson.gradient, lesson.fallible = <float*>out.view.buf, fallible
        with nogil:
            lay_lesson(&lesson)


def add_trials(HardModel hard not None, uint64_t key, list starts, trials):
    """Fills TRIAL_SIZE bytes from each start."""
    cdef Buffer out = Buffer(trials, PyBUF_WRITABLE)
    cdef Py_ssize_t n
    cdef Lesson lesson
    require(out.view.len == len(starts) * TRIAL_SIZE)
    for n, (pone, dealer) in enumerate(starts):
        lesson = lesson_at(hard, random_word(key, n), pone, dealer)
        with nogil:
            try_throws(&lesson, <Trial*>out.view.buf + n)


def study_trials(HardModel hard not None, trials, gradient):
    cdef Buffer source = Buffer(trials, PyBUF_SIMPLE)
    cdef Buffer out = gradient_for(hard, "throw_network", gradient)
    cdef const Trial* listed = <Trial*>source.view.buf
    cdef Py_ssize_t n, size = source.view.len // TRIAL_SIZE
    cdef Cards thrown
    cdef int seat, option
    for n in range(size):
        lesson_at(hard, 0, listed[n].needs[0], listed[n].needs[1])
        for seat in range(2):
            require_cards(listed[n].hands[seat], 6)
            for option in range(TRIED):
                thrown = listed[n].thrown[seat][option]
                require_cards(listed[n].hands[seat] & ~thrown, 4)
                require_cards(thrown, 2)
    with nogil:
        for n in range(size):
            study_trial(hard.model, &listed[n], <float*>out.view.buf)


def record_deals(HardModel hard not None, uint64_t key, int pone, int dealer, sheets):
    """Plays a deal from these needs for each SHEETS_SIZE bytes."""
    cdef Buffer out = Buffer(sheets, PyBUF_WRITABLE)
    cdef Lesson lesson = lesson_at(hard, key, pone, dealer)
    cdef Py_ssize_t n, deals = out.view.len // SHEETS_SIZE
    with nogil:
        for n in range(deals):
            lesson.key = random_word(key, n)
            record_deal(&lesson, <Scoresheet*>out.view.buf + STARTERS * n)


def work_back(HardModel hard not None, int pone, int dealer, sheets):
    """Sets the chances at these needs from deals played at them, or a little further out."""
    cdef Buffer source = Buffer(sheets, PyBUF_SIMPLE)
    cdef Lesson lesson = lesson_at(hard, 0, pone, dealer)
    cdef Py_ssize_t size = source.view.len // sizeof(Scoresheet)
    require(size > 0)
    with nogil:
        hard.model.learnt.chances[dealer][pone] = mean_outcome(
            hard.model, lesson.needs, <Scoresheet*>source.view.buf, size
        )
