# Expectimax over the rest of the play, against every hand and kind in the belief.
#
# Each card that the opponent could lay splits the belief by its policy, and a go cuts it to the
# hands that are stuck. I make one best lay for all that is left, so never on what I could not know.

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdlib cimport malloc
from libc.string cimport memset

from crib.core.evaluator.belief cimport Belief, Evidence, their_holding
from crib.core.evaluator.cribs cimport Counts
from crib.core.evaluator.kinds cimport (
    STRONG, ByKind, Turn, lay_chances, open_turn, product, total_of,
)
from crib.core.evaluator.shows cimport Chances, Shows, chances_from, given_keep
from crib.core.evaluator.values cimport Value, add_value, is_better, no_value
from crib.core.hard.lay cimport Policy, lay_policy
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.outcomes cimport reverse, won
from crib.core.hard.public_state cimport Holding, PublicState, go_on, is_over, lay_on
from crib.core.rules.cards cimport THROWS, Ranks, RankSet, lowest_rank, one_of, ranks_present
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport Play, lay_rank, pass_turn_between
from crib.core.rules.tables cimport TRIPLES, Split, Tables
from crib.core.solver.spot cimport DEALER, PONE, flip, flip_all, hands_at, hands_stuck, too_high

cdef enum:
    # Work is counted in hands visited. So much takes a few milliseconds.
    WORK_BETWEEN_POLLS = 40000
    NETWORK_WORK = 60

cdef struct Search:
    const Model* model
    int opponent
    Evidence evidence
    Belief belief
    bint for_points   # then the game does not end, and only Value.pegged is found
    float resolution  # a hand with less reach than this lays by the rough policy
    bint is_narrow    # then I lay by the learnt policy, until my last two cards
    Holding mine      # for that policy
    Value* by_card    # unless NULL, gathers the value by the opponent's one card
    long long work
    long long next_poll
    PyObject* poll    # called now and then, and may raise; None hears only Ctrl-C, NULL nothing
    Shows shows
    Counts counts[THROWS]           # too large for a small stack
    ByKind splits[4][13 * TRIPLES]  # by how many cards the opponent keeps back


cdef inline int poll(Search* search) except -1 nogil:
    search.next_poll = search.work + WORK_BETWEEN_POLLS
    with gil:
        PyErr_CheckSignals()
        if <object>search.poll is not None:
            (<object>search.poll)()
    return 0


cdef inline void add_ending(
    Search* search, const int* needs, int keep, double weight, Value* total
) noexcept nogil:
    cdef int me = search.evidence.me
    cdef Chances chances
    if search.for_points:
        total.pegged[0] += weight * (search.evidence.public.needs[me] - needs[me])
        total.pegged[1] += weight * (search.evidence.public.needs[1 - me] - needs[1 - me])
        return
    if needs[me] <= 0:
        chances = chances_from(won(needs[1 - me]))
        total.pegs_out[0] += weight
    elif needs[1 - me] <= 0:
        chances = chances_from(reverse(won(needs[me])))
        total.pegs_out[1] += weight
    else:
        chances = given_keep(&search.shows, needs, keep)
    total.win += weight * chances.win
    total.loss += weight * chances.loss
    total.skunk += weight * chances.skunk
    total.skunked += weight * chances.skunked


cdef inline void lay_last_cards(
    const Tables* t, const PublicState* public, Ranks* hands, int* needs
) noexcept nogil:
    # Each seat holds one card at most.
    cdef Play play = public.spot.play
    cdef int seat = public.spot.last
    if play.count:  # with both hands known, any go is settled at once
        play.turn = seat
        needs[seat] -= pass_turn_between(t, &play, hands[seat], hands[1 - seat])
    while hands[play.turn] and needs[seat] > 0:
        seat = play.turn
        needs[seat] -= lay_rank(t, &play, lowest_rank(hands[seat]))
        needs[seat] -= pass_turn_between(t, &play, 0, hands[1 - seat])
        hands[seat] = 0


cdef inline void finish(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Value* total
) noexcept nogil:
    # Somebody has won, or nobody has a choice left.
    cdef const Tables* t = search.model.tables
    cdef int hand, them = 1 - search.evidence.me, held = public.spot.held[them]
    cdef int card, keep = 0, laid = index_of_ranks(t, public.laid[them])
    cdef bint goes_on = not is_over(public)
    cdef Ranks hands[2]
    cdef int needs[2]
    cdef float weight
    search.work += hands_at(t, &public.spot, them)
    for hand in range(hands_at(t, &public.spot, them)):
        weight = total_of(reach[hand])
        if not weight:
            continue
        needs[PONE], needs[DEALER] = public.needs[PONE], public.needs[DEALER]
        if held <= 1:
            keep = t.grown[3][flip(hand)][laid] if held else laid
        if goes_on:
            hands[1 - them], hands[them] = mine, held * one_of(flip(hand))
            lay_last_cards(t, public, hands, needs)
        add_ending(search, needs, keep, weight, total)
        if search.by_card:
            card = lowest_rank(t.multiset[4][keep] - search.evidence.public.laid[them])
            add_ending(search, needs, keep, weight, &search.by_card[card])


cdef inline int split_hands(
    Search* search, const Turn* turn, int size, const ByKind* reach, ByKind* after
) except -1 nogil:
    cdef const Model* model = search.model
    cdef const PublicState* public = turn.public
    cdef const Split* cards
    cdef ByKind chances[4]
    cdef Holding holding
    cdef bint is_exact
    cdef int hand, place, cell, rests = model.tables.multisets[size - 1], laid = 0
    cdef int hands = hands_at(model.tables, &public.spot, public.spot.play.turn)
    # The rough policy is the whole policy far from the end, and has no part for a lone hand.
    cdef float resolution = (
        -1 if not public.spot.held[search.evidence.me] else 1 if is_far(public.needs)
        else search.resolution
    )
    search.work += hands
    for hand in range(hands_stuck(model.tables, &public.spot), hands):
        if not total_of(reach[hand]):
            continue
        cards = model.tables.splits[size - 1][hand]
        is_exact = reach[hand].of[<int>STRONG] > resolution
        if is_exact:
            holding = their_holding(
                model, public, &search.belief, flip_all(model.tables.multiset[size][hand])
            )
            search.work += NETWORK_WORK
        lay_chances(model, turn, size, hand, &holding if is_exact else NULL, chances)
        for place in range(size - 1, -1, -1):  # the first card of a rank stands for them all
            cell = cards[place].rank * rests + cards[place].rest
            after[cell] = product(reach[hand], chances[place])
            laid |= 1 << cards[place].rank
    return laid >> turn.high << turn.high


cdef inline int split_by_lay(
    Search* search, const PublicState* public, const ByKind* reach, ByKind* after
) except -1 nogil:
    # Gives each rank, from the king down, a row with the reach of the hands that it leaves.
    # Returns a bit for each row that is used.
    cdef const Tables* t = search.model.tables
    cdef int hand, laid = 0, them = public.spot.play.turn, size = public.spot.held[them]
    cdef Turn turn
    if search.poll and search.work > search.next_poll:
        poll(search)
    if size == 1:
        for hand in range(too_high(t, &public.spot), hands_at(t, &public.spot, them)):
            after[hand] = reach[hand]
            laid |= (total_of(reach[hand]) > 0) << hand
        return laid
    memset(after, 0, 13 * t.multisets[size - 1] * sizeof(ByKind))
    open_turn(t, public, &turn)
    if size == 2:  # a constant unrolls the commonest case
        return split_hands(search, &turn, 2, reach, after)
    return split_hands(search, &turn, size, reach, after)


cdef inline int their_turn(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Value* total
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef int flipped, laid, size = public.spot.held[public.spot.play.turn]
    cdef ByKind* rows = search.splits[size - 1]
    cdef PublicState after = public[0]
    if hands_stuck(t, &public.spot):
        go_on(search.model, &after)
        expectimax(search, &after, mine, reach, total)  # the stuck hands come first
    laid = split_by_lay(search, public, reach, rows)
    for flipped in range(13):
        if laid >> flipped & 1:
            after = public[0]
            lay_on(search.model, &after, flip(flipped))
            expectimax(search, &after, mine, rows + flipped * t.multisets[size - 1], total)
    return 0


cdef inline int after_my_lay(
    Search* search, const PublicState* public, Ranks mine, int rank, const ByKind* reach,
    Value* total,
) except -1 nogil:
    cdef PublicState after = public[0]
    lay_on(search.model, &after, rank)
    return expectimax(search, &after, mine - one_of(rank), reach, total)


cdef inline int likeliest_lay(Search* search, const PublicState* public, Ranks hand) noexcept nogil:
    cdef Holding mine = search.mine
    cdef int option, best = 0
    cdef Policy policy
    mine.hand = hand
    lay_policy(search.model, public, &mine, &policy)
    for option in range(policy.size):
        best = option if policy.chances[option] > policy.chances[best] else best
    return policy.ranks[best]


cdef inline int my_turn(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Value* total
) except -1 nogil:
    cdef RankSet legal = ranks_present(mine) & search.model.tables.fits[public.spot.play.count]
    cdef Value* by_card = search.by_card
    cdef Value value, best = no_value()
    cdef PublicState after
    cdef int choice = -1
    if not legal:
        after = public[0]
        go_on(search.model, &after)
        return expectimax(search, &after, mine, reach, total)
    if not legal & legal - 1:
        return after_my_lay(search, public, mine, lowest_rank(legal), reach, total)
    if search.is_narrow and public.spot.held[search.evidence.me] > 2:
        return after_my_lay(search, public, mine, likeliest_lay(search, public, mine), reach, total)
    search.by_card = NULL  # only the lay that is chosen may add to it
    while legal:
        value = no_value()
        after_my_lay(search, public, mine, lowest_rank(legal), reach, &value)
        if choice < 0 or is_better(&value, &best):
            best, choice = value, lowest_rank(legal)
        legal &= legal - 1
    search.by_card = by_card
    if by_card:
        return after_my_lay(search, public, mine, choice, reach, total)
    add_value(total, &best, 1)
    return 0


cdef inline int expectimax(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Value* total
) except -1 nogil:
    # Adds the value of each hand, times its reach, to the total.
    if is_over(public) or max(public.spot.held[PONE], public.spot.held[DEALER]) == 1:
        finish(search, public, mine, reach, total)
        return 0
    if public.spot.play.turn == search.evidence.me:
        return my_turn(search, public, mine, reach, total)
    return their_turn(search, public, mine, reach, total)


cdef inline Search* new_search(const Model* model, int opponent) noexcept nogil:
    # NULL if there is no memory. The caller frees it.
    cdef Search* search = <Search*>malloc(sizeof(Search))
    if search:
        search.model, search.opponent = model, opponent
        search.poll, search.work, search.next_poll = NULL, 0, WORK_BETWEEN_POLLS
        search.by_card, search.for_points, search.is_narrow = NULL, False, False
    return search
