# Expectimax over the rest of the play, against every hand and kind in the belief.
#
# Each card that the opponent could lay splits the belief by its policy, and a go cuts it to the
# hands that are stuck. I make one best lay for all that is left, so never on what I could not know.

from libc.stdlib cimport malloc
from libc.string cimport memset

from crib.core.evaluator.belief cimport Belief, Evidence, their_policy
from crib.core.evaluator.cribs cimport Counts
from crib.core.evaluator.endings cimport (
    Rows, Sums, add_ending, add_sums, endings_after, no_sums, open_rows,
)
from crib.core.evaluator.fours cimport lane, product, total_of
from crib.core.evaluator.kinds cimport STRONG, ByKind, Turn, lay_chances, open_turn
from crib.core.evaluator.shows cimport Shows
from crib.core.evaluator.values cimport Value, add_value, merit_of, no_value
from crib.core.hard.lay cimport Policy, has_options, lay_policy, solved_policy
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.public_state cimport Holding, PublicState, go_on, is_won, lay_on
from crib.core.rules.cards cimport Ranks, RankSet, lowest_rank, one_of, ranks_present
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport Play, lay_rank
from crib.core.rules.tables cimport KEEPS, TRIPLES, Split, Tables
from crib.core.solver.leaves cimport Ending, peg_ending
from crib.core.solver.polling cimport WORK_BETWEEN_POLLS, Poller, add_work
from crib.core.solver.public_play cimport flip, flip_all, hands_at, hands_stuck, too_high
from crib.core.solver.solver cimport Solver

cdef enum:
    NETWORK_WORK = 60  # in hands visited

cdef enum:
    ALL_CARDS = 8
    LAST_TWO_EACH = 4
    LAST_THREE = 3

cdef struct Search:
    const Model* model
    int opponent
    Evidence evidence
    Belief belief
    bint for_points       # then the game does not end, and only Value.pegged is found
    float resolution      # a hand with less reach than this lays by the rough policy
    const Solver* solved  # unless NULL, the strong kind lays by this instead
    int choosing          # while more cards than this are left, I lay by the learnt policy
    Holding mine          # for that policy
    Value* by_card        # unless NULL, gathers the value by the opponent's one card
    Poller poller
    Rows rows
    Shows shows
    Counts counts
    ByKind strong[KEEPS]            # the belief, as if every hand were the strong kind's
    ByKind splits[4][13 * TRIPLES]  # by how many cards the opponent keeps back


cdef inline void add_by_card(
    Search* search, int i_need, int they_need, int keep, float weight
) noexcept nogil:
    cdef const Evidence* evidence = &search.evidence
    cdef Ranks card = search.model.tables.multiset[4][keep] - evidence.public.laid[1 - evidence.me]
    cdef Sums sums = no_sums()
    add_ending(
        &search.shows, evidence.me, evidence.public.needs, i_need, they_need, keep, weight, &sums
    )
    add_sums(&search.by_card[lowest_rank(card)], sums)


cdef inline void stop_at_win(
    Search* search, const PublicState* public, const ByKind* reach, Value* total
) noexcept nogil:
    cdef const Tables* t = search.model.tables
    cdef int hand, keep, me = search.evidence.me, hands = hands_at(t, &public.state, 1 - me)
    cdef int i_need = public.needs[me], they_need = public.needs[1 - me]
    cdef Sums sums = no_sums()
    cdef float weight = 0
    search.poller.work += hands
    for hand in range(hands):
        weight += total_of(reach[hand])
        if search.by_card and total_of(reach[hand]):
            keep = index_of_ranks(
                t, public.laid[1 - me] + public.state.held[1 - me] * one_of(flip(hand))
            )
            add_by_card(search, i_need, they_need, keep, total_of(reach[hand]))
    add_ending(
        NULL if search.for_points else &search.shows, me, search.evidence.public.needs, i_need,
        they_need, 0, weight, &sums,
    )
    add_sums(total, sums)


cdef inline void stop_at_last_cards(
    Search* search, const PublicState* public, Ranks mine, int rank, const ByKind* reach,
    Value* total,
) noexcept nogil:
    # The seat on turn lays that rank, which leaves each with one card at most.
    cdef const Tables* t = search.model.tables
    cdef Shows* shows = NULL if search.for_points else &search.shows
    cdef Play play = public.state.play
    cdef int hand, keep, i_need, they_need, me = search.evidence.me, i_laid = play.turn == me
    cdef int points = lay_rank(t, &play, rank), held = public.state.held[1 - me] - (not i_laid)
    cdef int laid = index_of_ranks(t, public.laid[1 - me] + (not i_laid) * one_of(rank))
    cdef int hands = public.state.tiers[1 - me] if held else 1
    cdef const Ending* endings = endings_after(t, &search.rows, play, i_laid, mine, held)
    cdef Sums sums = no_sums()
    cdef float weight
    search.poller.work += hands
    for hand in range(hands):
        weight = total_of(reach[hand])
        if not weight:
            continue
        i_need, they_need = public.needs[me], public.needs[1 - me]
        if i_laid:
            i_need -= points
            peg_ending(endings[hand], &i_need, &they_need)
        else:
            they_need -= points
            peg_ending(endings[hand], &they_need, &i_need)
        keep = t.grown[3][flip(hand)][laid] if held else laid
        add_ending(shows, me, search.evidence.public.needs, i_need, they_need, keep, weight, &sums)
        if search.by_card:
            add_by_card(search, i_need, they_need, keep, weight)
    add_sums(total, sums)


cdef inline void strong_policy(
    Search* search, const PublicState* public, Ranks hand, Policy* policy
) noexcept nogil:
    search.poller.work += NETWORK_WORK
    if search.solved:
        solved_policy(search.solved, public, hand, policy)
    elif has_options(search.model.tables, public, hand, policy):
        their_policy(search.model, public, &search.belief, hand, policy)


cdef inline int split_hands(
    Search* search, const Turn* turn, int size, const ByKind* reach, ByKind* after
) noexcept nogil:
    cdef const Model* model = search.model
    cdef const PublicState* public = turn.public
    cdef const Split* cards
    cdef ByKind chances[4]
    cdef Policy policy
    cdef int hand, place, cell, rests = model.tables.multisets[size - 1], laid = 0
    cdef int hands = hands_at(model.tables, &public.state, public.state.play.turn)
    # The rough policy is the whole policy far from the end, and has no part for a lone hand.
    cdef float resolution = (
        -1 if search.solved or not public.state.held[search.evidence.me]
        else 1 if is_far(public.needs) else search.resolution
    )
    for hand in range(hands_stuck(model.tables, &public.state), hands):
        if not total_of(reach[hand]):
            continue
        cards = model.tables.splits[size - 1][hand]
        if lane(reach[hand], STRONG) > resolution:
            strong_policy(search, public, flip_all(model.tables.multiset[size][hand]), &policy)
            lay_chances(model, turn, size, hand, &policy, chances)
        else:
            lay_chances(model, turn, size, hand, NULL, chances)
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
    cdef int hand, laid = 0, them = public.state.play.turn, size = public.state.held[them]
    cdef Turn turn
    if size == 1:
        for hand in range(too_high(t, &public.state), hands_at(t, &public.state, them)):
            after[hand] = reach[hand]
            laid |= (total_of(reach[hand]) > 0) << hand
        return laid
    add_work(&search.poller, hands_at(t, &public.state, them))
    memset(after, 0, 13 * t.multisets[size - 1] * sizeof(ByKind))
    open_turn(search.model, public, &turn)
    if size == 2:  # a constant unrolls the commonest case
        return split_hands(search, &turn, 2, reach, after)
    return split_hands(search, &turn, size, reach, after)


cdef inline int after_lay(
    Search* search, const PublicState* public, Ranks mine, int rank, const ByKind* reach,
    Value* total,
) except -1 nogil:
    # `mine` and `reach` are for the cards that it leaves.
    cdef int seat = public.state.play.turn
    cdef PublicState after
    if public.state.held[seat] <= 2 and public.state.held[1 - seat] <= 1:
        stop_at_last_cards(search, public, mine, rank, reach, total)
        return 0
    after = public[0]
    lay_on(search.model, &after, rank)
    return expectimax(search, &after, mine, reach, total)


cdef inline int their_turn(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Value* total
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef int flipped, laid, size = public.state.held[public.state.play.turn]
    cdef ByKind* rows = search.splits[size - 1]
    cdef PublicState after = public[0]
    if hands_stuck(t, &public.state):
        go_on(search.model, &after)
        expectimax(search, &after, mine, reach, total)  # the stuck hands come first
    laid = split_by_lay(search, public, reach, rows)
    for flipped in range(13):
        if laid >> flipped & 1:
            after_lay(
                search, public, mine, flip(flipped), rows + flipped * t.multisets[size - 1], total
            )
    return 0


cdef inline int after_my_lay(
    Search* search, const PublicState* public, Ranks mine, int rank, const ByKind* reach,
    Value* total,
) except -1 nogil:
    return after_lay(search, public, mine - one_of(rank), rank, reach, total)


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
    cdef RankSet legal = ranks_present(mine) & search.model.tables.fits[public.state.play.count]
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
    if public.state.held[0] + public.state.held[1] > search.choosing:
        return after_my_lay(search, public, mine, likeliest_lay(search, public, mine), reach, total)
    search.by_card = NULL  # only the lay that is chosen may add to it
    while legal:
        value = no_value()
        after_my_lay(search, public, mine, lowest_rank(legal), reach, &value)
        if choice < 0 or merit_of(&value) > merit_of(&best):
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
    if is_won(public):
        stop_at_win(search, public, reach, total)
        return 0
    if public.state.play.turn == search.evidence.me:
        return my_turn(search, public, mine, reach, total)
    return their_turn(search, public, mine, reach, total)


cdef inline Search* new_search(const Model* model, int opponent) except NULL nogil:
    # The caller frees it.
    cdef Search* search = <Search*>malloc(sizeof(Search))
    if not search:
        with gil:
            raise MemoryError
    search.model, search.opponent = model, opponent
    search.poller, search.solved = Poller(NULL, 0, WORK_BETWEEN_POLLS), NULL
    search.by_card, search.for_points, search.choosing = NULL, False, ALL_CARDS
    open_rows(&search.rows)
    return search
