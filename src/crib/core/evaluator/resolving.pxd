# Solves the rest of the play, so that the strong kind can reply as well as can be.
#
# Both ranges are as an onlooker sees them, since a solution may rest on nothing else. It begins
# before my lay, or it would trust me to lay as hard does, and any other lay would fool it.

from libc.stdlib cimport calloc, free

from crib.core.evaluator.belief cimport Evidence, Keep, form_belief
from crib.core.evaluator.cribs cimport SORTS, Cribs, count_cribs
from crib.core.evaluator.fours cimport total_of
from crib.core.evaluator.kinds cimport HARD
from crib.core.evaluator.search cimport Search, new_search
from crib.core.hard.public_state cimport PublicState, replay_view
from crib.core.hard.stakes cimport STAKES_FLOATS, TOTALS, Lotteries, pay_outcomes
from crib.core.rules.cards cimport PACK, Ranks, Seat, card_bit, nibble, ranks_of
from crib.core.rules.multisets cimport index_of_ranks, ways_to_hold
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View, played_cards
from crib.core.solver.layout cimport Layout, Stage, open_layout
from crib.core.solver.payoff cimport Payoff
from crib.core.solver.public_play cimport flip, flip_all, hands_at, number_of_hand
from crib.core.solver.root cimport Root, exploitability_of, iterate, weigh_hands
from crib.core.solver.solver cimport Solver, open_solver

cdef extern from *:
    const double CLOSE_ENOUGH "4e-3"  # what a best responder may still gain

cdef enum:
    BETWEEN_CHECKS = 6  # iterations
    MOST_ITERATIONS = 48

cdef struct Subgame:
    Lotteries lotteries
    Payoff payoff
    Layout layout
    Solver solver
    Root root
    double exploitability
    float table[STAKES_FLOATS]


cdef inline void look_on(Search* onlooker, const View* view, Seat seat, int prior) noexcept nogil:
    # Forms its belief about that seat.
    cdef Evidence* evidence = &onlooker.evidence
    replay_view(onlooker.model, view, seat, &evidence.public, &evidence.past)
    evidence.me, evidence.starters = 1 - seat, card_bit(view.starter)
    evidence.unseen = PACK & ~(played_cards(view) | evidence.starters)
    evidence.shown = played_cards(view) & (view.kept if seat == view.dealer else ~view.kept)
    form_belief(onlooker.model, evidence, prior, False, &onlooker.belief)


cdef inline void take_range(const Search* onlooker, Subgame* game) noexcept nogil:
    # For the seat that it has looked at.
    cdef const Tables* t = onlooker.model.tables
    cdef const PublicState* public = &onlooker.evidence.public
    cdef int hand, keep, seat = 1 - onlooker.evidence.me, size = public.state.held[seat]
    cdef const Keep* known
    cdef Ranks ranks, pool = ranks_of(onlooker.evidence.unseen)
    cdef float plain, reach
    for hand in range(hands_at(t, &public.state, seat)):
        reach = total_of(onlooker.belief.reach[hand])
        if not reach:
            continue
        ranks = flip_all(t.multiset[size][hand])
        game.root.weights[seat][hand] = (
            reach / ways_to_hold(t, size, index_of_ranks(t, ranks), pool)
        )
        keep = index_of_ranks(t, ranks + public.laid[seat])
        known = &onlooker.belief.keeps[keep]
        plain = min(known.bonuses[0] + known.bonuses[1], <float>1)
        game.lotteries.flush[seat][keep] = 1 - plain
        game.lotteries.nobs[seat][keep] = min(known.bonuses[1] / plain, <float>1) if plain else 0


cdef inline int open_subgame(
    Search* search, Search* onlooker, const View* view, Subgame* game
) except -1 nogil:
    cdef const Tables* t = search.model.tables
    cdef const PublicState* public = &search.evidence.public
    cdef int n, sort, me = view.dealer
    cdef Cribs cribs
    cdef Stage root
    look_on(onlooker, view, 1 - me, search.prior)
    take_range(onlooker, game)
    count_cribs(search.model, &onlooker.evidence, &onlooker.belief, 0, &cribs)
    for sort in range(SORTS):
        for n in range(TOTALS):
            game.lotteries.crib[n] += cribs.shares[sort] * cribs.totals[sort][n]
    look_on(onlooker, view, me, HARD)
    take_range(onlooker, game)
    root.number, root.state, game.payoff.table = public.node, public.state, game.table
    for n in range(2):
        root.pegged[n], root.laid[n] = 0, number_of_hand(t, public.laid[n])
    for n in range(13):
        game.root.run.left[flip(n)] = nibble(ranks_of(onlooker.evidence.unseen), n)
    pay_outcomes(search.model, public.needs, public.starter_rank, &game.lotteries, &game.payoff)
    open_layout(&game.layout, t, search.model.nodes, root, &game.payoff, &search.poller)
    open_solver(&game.solver, &game.layout, &game.payoff)
    game.root.run.solver, game.root.run.poller = &game.solver, search.poller
    weigh_hands(&game.root)
    return 0


cdef inline int solve_rest(Search* search, const View* view, Subgame** solved) except -1 nogil:
    # Leaves NULL if a seat has no choice left. The caller frees it, even after an error.
    cdef Search* onlooker
    cdef Subgame* game
    cdef int iteration
    if min(search.evidence.public.state.held[0], search.evidence.public.state.held[1]) < 2:
        return 0
    onlooker = new_search(search.model, HARD)
    solved[0] = game = <Subgame*>calloc(1, sizeof(Subgame))
    try:
        if not game:
            with gil:
                raise MemoryError
        open_subgame(search, onlooker, view, game)
    finally:
        free(onlooker)
    for iteration in range(1, MOST_ITERATIONS + 1):
        iterate(&game.root, iteration)
        if iteration % BETWEEN_CHECKS == 0:
            game.exploitability = exploitability_of(&game.root)
            if game.exploitability < CLOSE_ENOUGH:
                break
    return 0


cdef inline void free_subgame(Subgame* game) noexcept nogil:
    if game:
        free(game.solver.cells)
    free(game)
