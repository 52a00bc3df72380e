# The self-play that trains the two networks. Every option of a choice is played out on the same
# cards with the same luck, so that the differences between them are sharp.

from libc.stdint cimport uint64_t

from crib.core.hard.lay cimport Policy, draw_lay, make_quantal, points_policy, lay_policy
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse, won
from crib.core.hard.public_state cimport (
    Holding, PublicState, go_on, holding_of, is_over, lay_on, open_play,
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

cdef struct Episode:
    const Model* model
    float* gradient
    uint64_t key
    int needs[2]
    float fallible  # the share of deals in which a given seat is the fallible player

cdef struct Trajectory:
    # One deal being played out.
    PublicState public
    Holding holdings[2]
    int crib
    int fallible    # that seat, or NOBODY
    uint64_t key


cdef inline void start_trajectory(
    const Episode* episode, const Deal* deal, const Cards* thrown, uint64_t key, Trajectory* line
) noexcept nogil:
    cdef int seat, starter = deal.starter
    line.key, line.fallible = key, NOBODY
    open_play(&line.public, episode.needs, starter)
    line.public.needs[DEALER] -= heels_points(starter)
    line.crib = show_points(episode.model.tables, thrown[PONE] | thrown[DEALER], starter, True)
    for seat in range(2):
        line.holdings[seat] = holding_of(
            episode.model, seat, deal.hands[seat] ^ thrown[seat], thrown[seat], starter
        )


cdef inline void open_trajectory(
    const Episode* episode, const Deal* deal, const Cards* thrown, int attempt, Trajectory* line
) noexcept nogil:
    # Each attempt has its own starter.
    cdef uint64_t word, key = random_word(episode.key, 10 + attempt)
    cdef Deal again = deal[0]
    cdef int tries = 0
    while True:
        word = random_word(key, 100 + tries)
        again.starter, tries = draw(&word, 52), tries + 1
        if not (deal.hands[PONE] | deal.hands[DEALER]) & card_bit(again.starter):
            break
    start_trajectory(episode, &again, thrown, key, line)


cdef inline bint awaits_a_card(const Model* model, Trajectory* line) noexcept nogil:
    # Says any goes first.
    cdef PublicState* public = &line.public
    while not is_over(public):
        if can_lay(model.tables, &public.spot.play, line.holdings[public.spot.play.turn].hand):
            return True
        go_on(model, public)
    return False


cdef inline double luck_now(const Trajectory* line, int stream) noexcept nogil:
    cdef int seat = line.public.spot.play.turn
    return fraction(random_word(line.key, 16 * stream + 8 * seat + line.public.spot.held[seat]))


cdef inline void lay_in(const Model* model, Trajectory* line, int rank) noexcept nogil:
    line.holdings[line.public.spot.play.turn].hand -= one_of(rank)
    lay_on(model, &line.public, rank)


cdef inline Trajectory with_lay(const Model* model, Trajectory line, int rank) noexcept nogil:
    lay_in(model, &line, rank)
    return line


cdef inline void policy_in(
    const Model* model, const Trajectory* line, Policy* policy
) noexcept nogil:
    cdef int seat = line.public.spot.play.turn
    if line.fallible != NOBODY and seat == line.fallible:
        points_policy(model, &line.public, line.holdings[seat].hand, policy)  # blind to the scores
        make_quantal(model.tables, &line.public.spot, policy)
    else:
        lay_policy(model, &line.public, &line.holdings[seat], policy)


cdef inline Outcome play_out(const Model* model, Trajectory line) noexcept nogil:
    # For pone.
    cdef Policy policy
    while awaits_a_card(model, &line):
        policy_in(model, &line, &policy)
        lay_in(model, &line, policy.ranks[draw_lay(&policy, luck_now(&line, 0))])
    if line.public.needs[DEALER] <= 0:
        return reverse(won(line.public.needs[PONE]))
    return after_the_show(
        model, line.public.needs, line.holdings[PONE].show, line.holdings[DEALER].show + line.crib
    )


cdef inline void deal_and_throw(const Episode* episode, Deal* deal, Cards* thrown) noexcept nogil:
    cdef int seat
    deal_cards(episode.key, 0, deal)
    for seat in range(2):
        thrown[seat] = choose_hard_throw(episode.model, deal.hands[seat], seat, episode.needs)
