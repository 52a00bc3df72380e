# What the evaluator asks of the learnt part, besides lay_policy and after_the_show: a policy and a
# value, for throws and for lays. Retraining may change whatever lies behind these.

from libc.string cimport memset

from crib.core.hard.lay cimport Policy, lay_advantages, list_lays, stake_at, winning_ranks
from crib.core.hard.model cimport FAR, REGIONS, DiscardPolicy, Model, needs_in, odds_from
from crib.core.hard.outcomes cimport FULL_GAME, Outcome, behind, possible, won
from crib.core.hard.public_state cimport Holding, PublicState
from crib.core.hard.throw cimport Throws, count_throws, judge_keep, judge_throws, points_of
from crib.core.rules.cards cimport THROWS, Cards, RankSet, Seat, one_of
from crib.core.rules.play cimport Play, lay_rank
from crib.core.solver.public_play cimport DEALER, PONE

cdef enum:
    EXACT_NEEDS = 16  # up to here a single hole matters to the show, and the solver taught each

cdef struct Discards:
    # The discard policy at a score, as a blend of those learnt at the four scores around it.
    const DiscardPolicy* corners[4]
    float weights[4]


cdef inline float place_among_regions(int needs) noexcept nogil:
    cdef int region = 0, above
    while region < REGIONS - 2 and needs > needs_in(region + 1):
        region += 1
    above = min(needs_in(region + 1), FAR + 1)
    return region + <float>(min(needs, above) - needs_in(region)) / (above - needs_in(region))


cdef inline Discards discards_at(const Model* model, Seat seat, const int* needs) noexcept nogil:
    cdef float dealer = place_among_regions(needs[DEALER]), pone = place_among_regions(needs[PONE])
    cdef int n, row = min(<int>dealer, REGIONS - 2), column = min(<int>pone, REGIONS - 2)
    cdef Discards discards
    for n in range(4):
        discards.corners[n] = &model.learnt.discards[row + n // 2][column + n % 2][seat]
        discards.weights[n] = (dealer - row if n // 2 else row + 1 - dealer) * (
            pone - column if n % 2 else column + 1 - pone
        )
    return discards


cdef inline float odds_at(const Discards* discards, int place) noexcept nogil:
    # How often a seat that is dealt some cards keeps or throws them: see DiscardPolicy.
    cdef float odds = 0
    cdef int n
    for n in range(4):
        odds += discards.weights[n] * odds_from(discards.corners[n].codes[place])
    return odds


cdef inline void throw_values(
    const Model* model, Cards hand, Seat seat, const int* needs, Outcome* outcomes, float* points
) noexcept nogil:
    # In the order of list_throws. The points are from no fixed level.
    # Each hole has its own rows in the network, and their noise could make a point look like a
    # loss. So away from the end, the chance of winning is smoothed with the holes on either side.
    cdef Throws throws
    cdef float wins[THROWS]
    cdef int[3] steps = [-1, 1, 0]
    cdef int beside[2]
    cdef int option, step, n
    memset(wins, 0, sizeof(wins))
    count_throws(model, hand, seat, &throws)
    for step in steps:
        for n in range(2):
            beside[n] = needs[n] + step * (EXACT_NEEDS < needs[n] < FULL_GAME)
        judge_throws(model, hand, seat, beside, &throws)
        for option in range(THROWS):
            wins[option] += throws.options[option].outcome.win / (4 if step else 2)
    for option in range(THROWS):
        outcomes[option] = throws.options[option].outcome
        outcomes[option].win = wins[option]
        outcomes[option] = possible(outcomes[option], needs[seat], needs[1 - seat])
        points[option] = points_of(&throws.options[option])


cdef inline int lay_values(
    const Model* model, const PublicState* public, Cards kept, const Holding* mine,
    Outcome* outcomes,
) noexcept nogil:
    # In the order of list_lays, for the first lays of a deal. The lays' network knows only how
    # many points each falls behind the best, so the throws' network values the show at hand.
    cdef int option, best = 0, seat = public.state.play.turn
    cdef RankSet wins = winning_ranks(model.tables, public)
    cdef float stake = stake_at(model, public.needs)
    cdef float advantages[4]
    cdef int needs[2]
    cdef Play play = public.state.play
    cdef Policy lays
    cdef Outcome outcome
    list_lays(model.tables, &play, mine.hand, &lays)
    lay_advantages(model, public[0], mine, advantages)
    for option in range(lays.size):
        best = option if advantages[option] > advantages[best] else best
    needs[PONE], needs[DEALER] = public.needs[PONE], public.needs[DEALER]
    needs[seat] = max(needs[seat] - lay_rank(model.tables, &play, lays.ranks[best]), 1)
    outcome = judge_keep(model, kept, mine.show, mine.crib, seat, needs)
    for option in range(lays.size):
        outcomes[option] = behind(outcome, (advantages[best] - advantages[option]) * stake)
        if wins & one_of(lays.ranks[option]):
            outcomes[option] = won(public.needs[1 - seat])
    return lays.size
