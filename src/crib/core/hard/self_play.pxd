# The self-play that trains the two networks. Every option of a choice is played out on the same
# cards with the same luck, so that the differences between them are sharp.

from libc.stdint cimport uint64_t

from crib.core.hard.lay cimport Lays, draw_lay, make_fallible, solved_lays, strategy
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse, won
from crib.core.hard.position cimport (
    Holding, Public, go_on, holding_of, is_over, lay_on, open_play,
)
from crib.core.hard.throw cimport choose_hard_throw
from crib.core.rules.cards cimport Cards, card_bit, one_of
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.game cimport heels_points
from crib.core.rules.play cimport can_lay
from crib.core.rules.rng cimport draw, fraction, random_word
from crib.core.rules.show cimport show_points
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    STARTERS = 3  # played for each pair of throws, since choosing those costs as much as a play
    NOBODY = -1

cdef struct Lesson:
    const Model* model
    float* gradient
    uint64_t key
    int needs[2]
    float fallible  # the share of deals in which a given seat is the fallible player

cdef struct Line:
    # One deal being played out.
    Public public
    Holding holdings[2]
    int crib
    int fallible    # that seat, or NOBODY
    uint64_t key


cdef inline void start_line(
    const Lesson* lesson, const Deal* deal, const Cards* thrown, uint64_t key, Line* line
) noexcept nogil:
    cdef int seat, starter = deal.starter
    line.key, line.fallible = key, NOBODY
    open_play(&line.public, lesson.needs, starter)
    line.public.needs[DEALER] -= heels_points(starter)
    line.crib = show_points(lesson.model.tables, thrown[PONE] | thrown[DEALER], starter, True)
    for seat in range(2):
        line.holdings[seat] = holding_of(
            lesson.model, seat, deal.hands[seat] ^ thrown[seat], thrown[seat], starter
        )


cdef inline void open_line(
    const Lesson* lesson, const Deal* deal, const Cards* thrown, int attempt, Line* line
) noexcept nogil:
    # Each attempt has its own starter.
    cdef uint64_t word, key = random_word(lesson.key, 10 + attempt)
    cdef Deal again = deal[0]
    cdef int tries = 0
    while True:
        word = random_word(key, 100 + tries)
        again.starter, tries = draw(&word, 52), tries + 1
        if not (deal.hands[PONE] | deal.hands[DEALER]) & card_bit(again.starter):
            break
    start_line(lesson, &again, thrown, key, line)


cdef inline bint awaits_a_card(const Model* model, Line* line) noexcept nogil:
    # Says any goes first.
    cdef Public* public = &line.public
    while not is_over(public):
        if can_lay(model.tables, &public.spot.play, line.holdings[public.spot.play.turn].hand):
            return True
        go_on(model, public)
    return False


cdef inline double luck_now(const Line* line, int stream) noexcept nogil:
    cdef int seat = line.public.spot.play.turn
    return fraction(random_word(line.key, 16 * stream + 8 * seat + line.public.spot.held[seat]))


cdef inline void lay_in(const Model* model, Line* line, int rank) noexcept nogil:
    line.holdings[line.public.spot.play.turn].hand -= one_of(rank)
    lay_on(model, &line.public, rank)


cdef inline Line with_lay(const Model* model, Line line, int rank) noexcept nogil:
    lay_in(model, &line, rank)
    return line


cdef inline void lays_in(const Model* model, const Line* line, Lays* lays) noexcept nogil:
    cdef int seat = line.public.spot.play.turn
    if line.fallible != NOBODY and seat == line.fallible:
        solved_lays(model, &line.public, line.holdings[seat].hand, lays)  # blind to the scores too
        make_fallible(model.tables, &line.public.spot, lays)
    else:
        strategy(model, &line.public, &line.holdings[seat], lays)


cdef inline Outcome play_out(const Model* model, Line line) noexcept nogil:
    # For pone.
    cdef Lays lays
    while awaits_a_card(model, &line):
        lays_in(model, &line, &lays)
        lay_in(model, &line, lays.ranks[draw_lay(&lays, luck_now(&line, 0))])
    if line.public.needs[DEALER] <= 0:
        return reverse(won(line.public.needs[PONE]))
    return after_the_show(
        model, line.public.needs, line.holdings[PONE].show, line.holdings[DEALER].show + line.crib
    )


cdef inline void deal_and_throw(const Lesson* lesson, Deal* deal, Cards* thrown) noexcept nogil:
    cdef int seat
    deal_cards(lesson.key, 0, deal)
    for seat in range(2):
        thrown[seat] = choose_hard_throw(lesson.model, deal.hands[seat], seat, lesson.needs)
