# Expectimax over the rest of the play, against every hand and kind in the belief.
#
# Each card that the opponent could lay splits the belief by its policy, and a go cuts it to the
# hands that are stuck. I make one best lay for all that is left, so never on what I could not know.
# Every function adds the value of each hand, times its reach, to a total.

from libc.stdlib cimport malloc

from crib.core.evaluator.belief cimport Belief, Evidence
from crib.core.evaluator.cribs cimport count_cribs
from crib.core.evaluator.endings cimport Rows, Stakes, end_rows_on, ending, open_stakes
from crib.core.evaluator.fours cimport all_four, plus, scaled, spread_total
from crib.core.evaluator.kinds cimport ByKind
from crib.core.evaluator.shows cimport Shows, open_shows
from crib.core.evaluator.splitting cimport Opponent, Splitting, split_reach_on
from crib.core.evaluator.values cimport Sums, add_sums, merit_of, no_sums, value_of_sums
from crib.core.hard.lay cimport Policy, lay_policy
from crib.core.hard.model cimport Model
from crib.core.hard.public_state cimport Holding, PublicState, go_on, is_over, lay_on
from crib.core.rules.cards cimport (
    Cards, Rank, Ranks, RankSet, Seat, Tier, lowest_rank, one_of, ranks_present,
)
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport ME, THEM
from crib.core.rules.tables cimport KEEPS, TRIPLES, Tables
from crib.core.solver.leaves cimport BEST_ORDER, peg_alone
from crib.core.solver.polling cimport WORK_BETWEEN_POLLS, Poller, add_work
from crib.core.solver.public_play cimport flip, hands_at, hands_stuck, too_high

cdef enum:
    ALL_CARDS = 8
    LAST_TWO_EACH = 4
    LAST_THREE = 3

cdef struct Search:
    const Model* model
    int prior             # PERSON or HARD
    Evidence evidence
    Opponent opponent
    int choosing          # while more cards than this are left, I lay by the learnt policy
    Holding mine          # for that policy
    Sums* by_card         # unless NULL, gathers the total by the rank of the opponent's one card
    Poller poller
    Stakes stakes
    Belief belief
    ByKind strong[KEEPS]            # the belief, as if every hand were the strong kind's
    ByKind splits[3][13 * TRIPLES]  # for the opponent's two, three and four cards
    Shows shows


cdef inline void stop(
    Search* search, const PublicState* public, int more, const ByKind* reach, Sums* total
) noexcept nogil:
    # A seat has pegged out, or the opponent has no cards and I will peg so many more.
    cdef const Tables* t = search.model.tables
    cdef int hand, me = search.evidence.me, held = public.state.held[1 - me]
    cdef Ranks laid = public.laid[1 - me], since = laid - search.evidence.public.laid[1 - me]
    cdef ByKind whole = all_four(0)
    cdef Sums one = ending(
        &search.stakes, index_of_ranks(t, laid), search.stakes.needs[ME] - public.needs[me] + more,
        search.stakes.needs[THEM] - public.needs[1 - me],
    )
    for hand in range(hands_at(t, &public.state, 1 - me)):
        whole = plus(whole, reach[hand])
        if search.by_card:
            add_sums(
                &search.by_card[flip(hand) if held else lowest_rank(since)], one,
                spread_total(reach[hand]),
            )
    add_sums(total, one, spread_total(whole))


cdef inline void stop_at_last_cards(
    Search* search, const PublicState* public, Ranks mine, Tier first, Tier end,
    const ByKind* reach, Sums* total,
) noexcept nogil:
    cdef Rows rows = Rows(&search.stakes, public, mine, first, end, reach, total)
    cdef ByKind alone[13]
    cdef Tier tier
    cdef int other
    search.poller.work += 13 * (end - first)
    end_rows_on(search.model.tables.path, &rows)
    for tier in range(public.state.tiers[1 - search.evidence.me] if search.by_card else 0):
        for other in range(13):
            alone[other] = scaled(reach[tier], other == tier)
        rows.reach, rows.total = alone, &search.by_card[flip(tier)]
        end_rows_on(search.model.tables.path, &rows)


cdef inline const ByKind* split_by_lay(
    Search* search, const PublicState* public, const ByKind* reach
) except NULL nogil:
    # Returns a row for each tier, with the reach of the hands that it leaves. It is set only for
    # those that fit.
    cdef int size = public.state.held[public.state.play.turn]
    cdef Splitting job
    if size == 1:
        return reach
    job = Splitting(&search.opponent, public, reach, &search.splits[size - 2][0], 0)
    split_reach_on(search.model.tables.path, &job)
    add_work(&search.poller, job.work)
    return job.rows


cdef inline int their_turn(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Sums* total
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef int tier, them = public.state.play.turn, size = public.state.held[them]
    cdef int first = too_high(t, &public.state), end = public.state.tiers[them]
    cdef const ByKind* rows
    cdef PublicState after
    if first:
        after = public[0]
        go_on(search.model, &after)
        expectimax(search, &after, mine, reach, total)  # the stuck hands come first
    rows = split_by_lay(search, public, reach)
    if size == 2 and public.state.held[1 - them] <= 1:
        stop_at_last_cards(search, public, mine, first, end, rows + 13 * first, total)
        return 0
    for tier in range(first, end):
        after = public[0]
        lay_on(search.model, &after, flip(tier))
        expectimax(search, &after, mine, rows + tier * t.multisets[size - 1], total)
    return 0


cdef inline int after_my_lay(
    Search* search, const PublicState* public, Ranks mine, Rank rank, const ByKind* reach,
    Sums* total,
) except -1 nogil:
    cdef Seat me = search.evidence.me
    cdef PublicState after
    mine -= one_of(rank)
    if public.state.held[me] <= 2 and public.state.held[1 - me] == 1:
        stop_at_last_cards(search, public, mine, flip(rank), flip(rank) + 1, reach, total)
        return 0
    after = public[0]
    lay_on(search.model, &after, rank)
    return expectimax(search, &after, mine, reach, total)


cdef inline Rank likeliest_lay(
    Search* search, const PublicState* public, Ranks hand
) noexcept nogil:
    cdef Holding mine = search.mine
    cdef int option, best = 0
    cdef Policy policy
    mine.hand = hand
    lay_policy(search.model, public, &mine, &policy)
    for option in range(policy.size):
        best = option if policy.chances[option] > policy.chances[best] else best
    return policy.ranks[best]


cdef inline int my_best_lay(
    Search* search, const PublicState* public, Ranks mine, RankSet legal, const ByKind* reach,
    Sums* total,
) except -1 nogil:
    cdef Sums* by_card = search.by_card
    cdef Sums sums, best = no_sums()
    cdef double merit, most = 0
    cdef int choice = -1
    search.by_card = NULL  # only the lay that is chosen may add to it
    while legal:
        sums = no_sums()
        after_my_lay(search, public, mine, lowest_rank(legal), reach, &sums)
        merit = merit_of(value_of_sums(sums))
        if choice < 0 or merit > most:
            best, most, choice = sums, merit, lowest_rank(legal)
        legal &= legal - 1
    search.by_card = by_card
    if by_card:
        return after_my_lay(search, public, mine, choice, reach, total)
    add_sums(total, best, all_four(1))
    return 0


cdef inline int my_turn(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Sums* total
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef RankSet legal = ranks_present(mine) & t.fits[public.state.play.count]
    cdef Seat me = search.evidence.me
    cdef PublicState after
    if mine and not legal:
        after = public[0]
        go_on(search.model, &after)
        return expectimax(search, &after, mine, reach, total)
    if not public.state.held[1 - me]:
        stop(search, public, peg_alone(t, public.state.play, mine, BEST_ORDER), reach, total)
        return 0
    if not legal & legal - 1:
        return after_my_lay(search, public, mine, lowest_rank(legal), reach, total)
    if public.state.held[me] + public.state.held[1 - me] > search.choosing:
        return after_my_lay(search, public, mine, likeliest_lay(search, public, mine), reach, total)
    return my_best_lay(search, public, mine, legal, reach, total)


cdef inline int expectimax(
    Search* search, const PublicState* public, Ranks mine, const ByKind* reach, Sums* total
) except -1 nogil:
    if is_over(public):
        stop(search, public, 0, reach, total)
        return 0
    if public.state.play.turn == search.evidence.me:
        return my_turn(search, public, mine, reach, total)
    return their_turn(search, public, mine, reach, total)


cdef inline void play_to_win(Search* search, Cards threw) noexcept nogil:
    # Sets the stakes, once the belief is formed and my holding known. So does the next.
    cdef const Evidence* evidence = &search.evidence
    count_cribs(search.model, evidence, &search.belief, threw, &search.shows.cribs)
    open_shows(search.model, evidence, search.mine.show, &search.shows)
    open_stakes(search.model.tables, evidence, search.belief.keeps, &search.shows, &search.stakes)


cdef inline void play_for_points(Search* search) noexcept nogil:
    open_stakes(search.model.tables, &search.evidence, NULL, NULL, &search.stakes)


cdef inline Search* new_search(const Model* model, int prior) except NULL nogil:
    # The caller frees it.
    cdef Search* search = <Search*>malloc(sizeof(Search))
    if not search:
        with gil:
            raise MemoryError
    search.model, search.prior = model, prior
    search.opponent = Opponent(model, &search.belief, 1, NULL)
    search.poller = Poller(NULL, 0, WORK_BETWEEN_POLLS)
    search.by_card, search.choosing = NULL, ALL_CARDS
    return search
