# The self-play that trains the two networks. Every option of a choice is played out on the same
# cards with the same luck, so that the differences between them are sharp.
#
# An episode deals eight hands from one pack, and each meets the other seven in both seats. So a
# hand meets nearly every card once, and most of the luck of what the opponent holds cancels.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.hard.lay cimport Policy, draw_lay, make_quantal, points_policy, lay_policy
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse, won
from crib.core.hard.public_state cimport (
    Holding, PublicState, go_on, holding_of, is_over, lay_on, open_play,
)
from crib.core.hard.throw cimport Throws
from crib.core.hard.throw_policy cimport draw_throw, throw_policy
from crib.core.rules.cards cimport (
    PACK, Cards, Rank, Seat, card_bit, nth_card, one_of, ranks_of, sum_nibbles,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.play cimport can_lay
from crib.core.rules.rng cimport draw, fraction, random_word
from crib.core.rules.show cimport show_points
from crib.core.solver.public_play cimport DEALER, PONE

cdef enum:
    HANDS = 8
    PAIRINGS = HANDS * (HANDS - 1)
    NOBODY = -1

cdef struct Episode:
    const Model* model
    float* gradient
    uint64_t key
    int needs[2]
    float quantal  # the share of deals in which a given seat is the quantal player

cdef struct Table:
    Cards hands[HANDS]
    Cards thrown[2][HANDS]  # by seat

cdef struct Trajectory:
    # One deal being played out.
    PublicState public
    Holding holdings[2]
    int crib
    int quantal    # that seat, or NOBODY
    uint64_t key


cdef inline int draw_card(Cards cards, uint64_t word) noexcept nogil:
    return nth_card(cards, draw(&word, sum_nibbles(ranks_of(cards))))


cdef inline void seat_hands(int pairing, int* who) noexcept nogil:
    # The number of the hand in each seat.
    who[PONE], who[DEALER] = pairing % HANDS, (pairing + pairing // HANDS + 1) % HANDS


cdef inline void open_trajectory(
    const Episode* episode, const Table* table, int pairing, Trajectory* line
) noexcept nogil:
    cdef Cards hand, crib = 0, unseen = PACK
    cdef int who[2]
    cdef int seat, starter
    seat_hands(pairing, who)
    for seat in range(2):
        crib |= table.thrown[seat][who[seat]]
        unseen ^= table.hands[who[seat]]
    line.key, line.quantal = random_word(episode.key, 100 + pairing), NOBODY
    starter = draw_card(unseen, random_word(line.key, 100))
    open_play(&line.public, episode.needs, starter)
    line.public.needs[DEALER] -= heels_points(starter)
    line.crib = show_points(episode.model.tables, crib, starter, True)
    for seat in range(2):
        hand = table.hands[who[seat]]
        line.holdings[seat] = holding_of(episode.model, seat, hand & ~crib, hand & crib, starter)


cdef inline bint awaits_a_card(const Model* model, Trajectory* line) noexcept nogil:
    # Says any goes first.
    cdef PublicState* public = &line.public
    while not is_over(public):
        if can_lay(model.tables, &public.state.play, line.holdings[public.state.play.turn].hand):
            return True
        go_on(model, public)
    return False


cdef inline double luck_now(const Trajectory* line, int stream) noexcept nogil:
    cdef Seat seat = line.public.state.play.turn
    return fraction(random_word(line.key, 16 * stream + 8 * seat + line.public.state.held[seat]))


cdef inline void lay_in(const Model* model, Trajectory* line, Rank rank) noexcept nogil:
    line.holdings[line.public.state.play.turn].hand -= one_of(rank)
    lay_on(model, &line.public, rank)


cdef inline Trajectory with_lay(const Model* model, Trajectory line, Rank rank) noexcept nogil:
    lay_in(model, &line, rank)
    return line


cdef inline void policy_in(
    const Model* model, const Trajectory* line, Policy* policy
) noexcept nogil:
    cdef Seat seat = line.public.state.play.turn
    if line.quantal != NOBODY and seat == line.quantal:
        points_policy(model, &line.public, line.holdings[seat].hand, policy)  # blind to the scores
        make_quantal(model.tables, &line.public.state, policy)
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


cdef inline void deal_hands(const Episode* episode, Table* table) noexcept nogil:
    cdef Cards card, pack = PACK
    cdef int n
    memset(table, 0, sizeof(Table))
    for n in range(6 * HANDS):
        card = card_bit(draw_card(pack, random_word(episode.key, n)))
        table.hands[n // 6] |= card
        pack ^= card


cdef inline void make_throw(
    const Episode* episode, Table* table, Seat seat, int hand, Throws* policy
) noexcept nogil:
    throw_policy(episode.model, table.hands[hand], seat, episode.needs, policy)
    table.thrown[seat][hand] = draw_throw(
        policy, fraction(random_word(episode.key, 50 + 2 * hand + seat))
    )


cdef inline void deal_and_throw(const Episode* episode, Table* table) noexcept nogil:
    cdef Throws policy
    cdef int seat, hand
    deal_hands(episode, table)
    for seat in range(2):
        for hand in range(HANDS):
            make_throw(episode, table, seat, hand, &policy)
