# Solves the rest of the play after a lay, so that the strong kind can reply as well as can be.
#
# Both ranges are as an onlooker sees them, since a solution may rest on nothing else. The search
# then values my own hand against that solution, with all that I know.

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.evaluator.belief cimport Evidence, Keep, form_belief
from crib.core.evaluator.cribs cimport count_by_starter
from crib.core.evaluator.fours cimport total_of
from crib.core.evaluator.kinds cimport HARD, ByKind
from crib.core.evaluator.search cimport Search, after_my_lay, new_search, split_by_lay
from crib.core.evaluator.values cimport Value
from crib.core.hard.public_state cimport PublicState, is_won, lay_on, replay_view
from crib.core.hard.stakes cimport STAKES_FLOATS, Lotteries, pay_outcomes
from crib.core.rules.cards cimport PACK, Ranks, card_bit, nibble, one_of, ranks_of
from crib.core.rules.multisets cimport index_of_ranks, ways_to_hold
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View, played_cards
from crib.core.solver.layout cimport Layout, Stage, open_layout
from crib.core.solver.payoff cimport Payoff
from crib.core.solver.root cimport Root, exploitability_of, iterate, weigh_hands
from crib.core.solver.solver cimport Solver, open_solver
from crib.core.solver.spot cimport flip, flip_all, hands_at, number_of_hand

cdef extern from *:
    const double CLOSE_ENOUGH "1e-3"  # what a best responder may still gain

cdef enum:
    BETWEEN_CHECKS = 6  # iterations
    MOST_ITERATIONS = 48

cdef struct Subgame:
    Lotteries lotteries
    Payoff payoff
    Layout layout
    Solver solver
    Root root
    float table[STAKES_FLOATS]


cdef inline void look_on(Search* onlooker, const View* view, int seat, int opponent) noexcept nogil:
    # Forms its belief about that seat.
    cdef Evidence* evidence = &onlooker.evidence
    replay_view(onlooker.model, view, seat, &evidence.public, &evidence.past)
    evidence.me, evidence.starters = 1 - seat, card_bit(view.starter)
    evidence.unseen = PACK & ~(played_cards(view) | evidence.starters)
    evidence.shown = played_cards(view) & (view.kept if seat == view.dealer else ~view.kept)
    form_belief(onlooker.model, evidence, opponent, False, &onlooker.belief)


cdef inline void take_range(
    const Search* onlooker, const PublicState* public, const ByKind* reach, Ranks pool,
    Subgame* game,
) noexcept nogil:
    # For the seat that it has looked at.
    cdef const Tables* t = onlooker.model.tables
    cdef int hand, keep, seat = 1 - onlooker.evidence.me, size = public.spot.held[seat]
    cdef const Keep* known
    cdef Ranks ranks
    cdef float plain
    for hand in range(hands_at(t, &public.spot, seat)):
        if not total_of(reach[hand]):
            continue
        ranks = flip_all(t.multiset[size][hand])
        game.root.weights[seat][hand] = (
            total_of(reach[hand]) / ways_to_hold(t, size, index_of_ranks(t, ranks), pool)
        )
        keep = index_of_ranks(t, ranks + public.laid[seat])
        known = &onlooker.belief.keeps[keep]
        plain = min(known.bonuses[0] + known.bonuses[1], <float>1)
        game.lotteries.flush[seat][keep] = 1 - plain
        game.lotteries.nobs[seat][keep] = min(known.bonuses[1] / plain, <float>1) if plain else 0


cdef inline int open_subgame(
    Search* search, Search* onlooker, const View* view, int rank, const PublicState* after,
    Subgame* game,
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef int n, me = view.dealer
    cdef ByKind* rows = onlooker.splits[3]
    cdef Ranks pool
    cdef Stage root
    look_on(onlooker, view, 1 - me, search.opponent)
    pool = ranks_of(onlooker.evidence.unseen)
    take_range(onlooker, after, onlooker.belief.reach, pool, game)
    count_by_starter(t, &onlooker.evidence, &onlooker.belief, view.kept, 0, onlooker.counts)
    memcpy(
        game.lotteries.crib, onlooker.counts[0].cribs[after.starter_rank],
        sizeof(game.lotteries.crib),
    )
    look_on(onlooker, view, me, HARD)
    split_by_lay(onlooker, &onlooker.evidence.public, onlooker.belief.reach, rows)
    pool -= one_of(rank)
    take_range(onlooker, after, rows + flip(rank) * t.multisets[after.spot.held[me]], pool, game)
    root.number, root.spot, game.payoff.table = after.node, after.spot, game.table
    for n in range(2):
        root.pegged[n], root.laid[n] = 0, number_of_hand(t, after.laid[n])
    for n in range(13):
        game.root.run.left[flip(n)] = nibble(pool, n)
    pay_outcomes(search.model, after.needs, after.starter_rank, &game.lotteries, &game.payoff)
    open_layout(&game.layout, t, search.model.nodes, root, &game.payoff, &search.poller)
    open_solver(&game.solver, &game.layout, &game.payoff)
    game.root.run.solver, game.root.run.poller = &game.solver, search.poller
    weigh_hands(&game.root)
    return 0


cdef inline int solve_after_lay(
    Search* search, const View* view, int rank, Value* value
) except -1 nogil:
    # As after_my_lay, from the search's own belief.
    cdef PublicState after = search.evidence.public
    cdef Search* onlooker = NULL
    cdef Subgame* game = NULL
    cdef int iteration, me = view.dealer
    lay_on(search.model, &after, rank)
    try:
        if not is_won(&after) and after.spot.held[me] and after.spot.held[1 - me] > 1:
            onlooker, game = new_search(search.model, HARD), <Subgame*>calloc(1, sizeof(Subgame))
            if not onlooker or not game:
                with gil:
                    raise MemoryError
            onlooker.resolution, onlooker.poller = 0, search.poller
            open_subgame(search, onlooker, view, rank, &after, game)
            for iteration in range(1, MOST_ITERATIONS + 1):
                iterate(&game.root, iteration)
                if iteration % BETWEEN_CHECKS == 0:
                    value.exploitability = exploitability_of(&game.root)
                    if value.exploitability < CLOSE_ENOUGH:
                        break
            search.solved = &game.solver
        return after_my_lay(
            search, &search.evidence.public, search.mine.hand, rank, search.belief.reach, value
        )
    finally:
        search.solved = NULL
        if game:
            free(game.solver.cells)
        free(game)
        free(onlooker)
