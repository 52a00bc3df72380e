# Teaches the lays' network, by least squares, what each lay gains over the others.

from crib.core.hard.lay cimport Lays, draw_lay, normalise, solved_lays, stake_at, tilt_lays
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport Thought, Trace, learn_on
from crib.core.hard.outcomes cimport FULL_GAME, merit
from crib.core.hard.self_play cimport (
    NOBODY, STARTERS, Lesson, Line, awaits_a_card, deal_and_throw, lay_in, lays_in, luck_now,
    open_line, play_out, with_lay,
)
from crib.core.hard.throw cimport choose_hard_throw
from crib.core.rules.cards cimport Cards
from crib.core.rules.deal cimport Deal
from crib.core.rules.exponential cimport exponential
from crib.core.rules.rng cimport fraction, random_word
from crib.core.solver.spot cimport DEALER, PONE


cdef inline float teach_lays(const Lesson* lesson, Line line) noexcept nogil:
    # Teaches every choice along one line. Returns pone's merit.
    cdef const Model* model = lesson.model
    cdef Trace options[4]
    cdef Thought thought
    cdef Lays lays, weights
    cdef Line after
    cdef float errors[4]
    cdef float stake, worth, value = 0, mean = 0
    cdef int seat, option, followed
    while True:
        if not awaits_a_card(model, &line):
            return merit(play_out(model, line))
        seat = line.public.spot.play.turn
        if seat != line.fallible and solved_lays(
            model, &line.public, line.holdings[seat].hand, &lays
        ):
            break
        lays_in(model, &line, &lays)
        lay_in(model, &line, lays.ranks[draw_lay(&lays, luck_now(&line, 0))])
    thought.options, thought.gradient = &options[0], lesson.gradient
    tilt_lays(model, &line.public, &line.holdings[seat], &lays, &thought)
    # Close rivals matter most, but a lay that is out of favour must stay in the lessons.
    weights, stake = lays, stake_at(model, line.public.needs)
    for option in range(lays.size):
        weights.shares[option] = exponential(options[option].outputs[0])
    normalise(&weights)
    for option in range(lays.size):
        weights.shares[option] += <float>0.05
    normalise(&weights)
    followed = draw_lay(&weights if luck_now(&line, 1) < 0.15 else &lays, luck_now(&line, 0))
    for option in range(lays.size):
        after = with_lay(model, line, lays.ranks[option])
        worth = teach_lays(lesson, after) if option == followed else merit(play_out(model, after))
        value += lays.shares[option] * worth
        errors[option] = options[option].outputs[0] - (worth if seat == PONE else -worth) / stake
        mean += weights.shares[option] * errors[option]
    for option in range(lays.size):
        options[option].errors[0] = weights.shares[option] * (errors[option] - mean)
        options[option].errors[1] = options[option].errors[2] = 0
    learn_on(model.tables.path, &thought)
    return value


cdef inline void lay_lesson(const Lesson* lesson) noexcept nogil:
    cdef Cards thrown[2]
    cdef Deal deal
    cdef Line line
    cdef int far[2]
    cdef int attempt, fallible = NOBODY
    cdef double luck = fraction(random_word(lesson.key, 5))
    deal_and_throw(lesson, &deal, thrown)
    if luck < 2 * lesson.fallible:
        fallible, far[PONE], far[DEALER] = luck < lesson.fallible, FULL_GAME, FULL_GAME
        thrown[fallible] = choose_hard_throw(lesson.model, deal.hands[fallible], fallible, far)
    for attempt in range(STARTERS):
        open_line(lesson, &deal, thrown, attempt, &line)
        line.fallible = fallible
        teach_lays(lesson, line)
