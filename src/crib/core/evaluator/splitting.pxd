# One of the opponent's turns: shares each hand's reach among the cards that it may lay.

from libc.stdint cimport uint8_t

from crib.core.evaluator.belief cimport Belief, their_policy
from crib.core.evaluator.fours cimport lane, plus, product, quotient
from crib.core.evaluator.kinds cimport (
    STRONG, ByKind, Turn, open_turn, rough_lay_chances, true_lay_chances,
)
from crib.core.hard.lay cimport Policy, solved_policy
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.public_state cimport PublicState
from crib.core.rules.cards cimport Ranks
from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.public_play cimport PublicPlay, flip_all, hands_at, hands_stuck, too_high
from crib.core.solver.solution cimport Fields, unpack_fields
from crib.core.solver.solver cimport Solver

cdef enum:
    NETWORK_WORK = 60  # in hands visited

cdef struct Opponent:
    const Model* model
    const Belief* belief
    float resolution      # a hand with less strong reach than this lays by the rough policy
    const Solver* solved  # unless NULL, the strong kind lays by this instead

cdef struct Splitting:
    const Opponent* opponent
    const PublicState* public
    const ByKind* reach
    ByKind* rows  # out: one for each tier that fits, with the reach of the hands that it leaves
    int work      # out

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_split_reach)"""
    void split_reach_on "crib_split_reach_on"(int path, Splitting* job)


cdef inline void share_out(
    const Tables* t, int size, int hand, ByKind reach, const ByKind* chances, ByKind* rows
) noexcept nogil:
    cdef const Split* cards = t.splits[size - 1][hand]
    cdef int place, width = t.multisets[size - 1]
    for place in range(size - 1, -1, -1):  # the first card of a rank stands for them all
        rows[cards[place].rank * width + cards[place].rest] = product(reach, chances[place])


cdef inline float split_roughly(
    const Splitting* job, const Turn* turn, int size, int first, int end
) noexcept nogil:
    # Returns the largest reach of the strong kind.
    cdef const Model* model = job.opponent.model
    cdef const Tables* t = model.tables
    cdef const ByKind* reach = job.reach
    cdef ByKind* rows = job.rows
    cdef ByKind chances[4]
    cdef float most = 0
    cdef int hand
    for hand in range(first, end):
        rough_lay_chances(t, turn, size, hand, chances)
        share_out(t, size, hand, reach[hand], chances, rows)
        most = max(most, lane(reach[hand], STRONG))
    return most


cdef inline float split_pairs(const Splitting* job, const Turn* turn) noexcept nogil:
    # The same for two cards, where nearly all the hands are: here the loops name the two tiers.
    cdef const Tables* t = job.opponent.model.tables
    cdef const PublicPlay* state = &job.public.state
    cdef const ByKind* reach = job.reach
    cdef const uint8_t* solution = turn.solution
    cdef Fields fields = turn.fields
    cdef ByKind* rows = job.rows
    cdef ByKind one, other, whole, weight
    cdef int shares[2]
    cdef int first, second, hand = hands_stuck(t, state)
    cdef float most = 0
    for second in range(too_high(t, state), state.tiers[state.play.turn]):
        weight = turn.weights[second]
        for first in range(second):
            unpack_fields(solution, fields, 2, hand, shares)
            one = product(turn.weights[first], turn.rough[shares[0]])
            other = product(weight, turn.rough[shares[1]])
            most = max(most, lane(reach[hand], STRONG))
            whole = quotient(reach[hand], plus(one, other))
            rows[13 * first + second] = product(whole, one)
            rows[13 * second + first] = product(whole, other)
            hand += 1
        rows[13 * second + second] = reach[hand]
        hand += 1
    return most


cdef inline void split_truly(
    Splitting* job, const Turn* turn, int size, int hand
) noexcept nogil:
    cdef const Opponent* opponent = job.opponent
    cdef const Tables* t = opponent.model.tables
    cdef Ranks ranks = flip_all(t.multiset[size][hand])
    cdef ByKind chances[4]
    cdef Policy policy
    if opponent.solved:
        solved_policy(opponent.solved, job.public, ranks, &policy)
    else:
        their_policy(opponent.model, job.public, turn, opponent.belief, ranks, &policy)
    true_lay_chances(t, turn, size, hand, &policy, chances)
    share_out(t, size, hand, job.reach[hand], chances, job.rows)
    job.work += NETWORK_WORK


cdef inline void split_reach "crib_split_reach"(void* argument) noexcept nogil:
    # For two cards or more.
    cdef Splitting* job = <Splitting*>argument
    cdef const PublicState* public = job.public
    cdef const Tables* t = job.opponent.model.tables
    cdef int hand, them = public.state.play.turn, size = public.state.held[them]
    cdef int first = hands_stuck(t, &public.state), end = hands_at(t, &public.state, them)
    cdef float resolution = -1, most = 0
    cdef Turn turn
    open_turn(job.opponent.model, public, &turn)
    job.work = end - first
    if not job.opponent.solved:
        resolution = job.opponent.resolution
        if is_far(public.needs) and public.state.held[1 - them]:  # the rough policy is then hard's
            resolution = 1
        most = (  # a constant size unrolls the loops
            split_pairs(job, &turn) if size == 2
            else split_roughly(job, &turn, 3, first, end) if size == 3
            else split_roughly(job, &turn, 4, first, end)
        )
    for hand in range(first, end if most > resolution else 0):
        if lane(job.reach[hand], STRONG) > resolution:
            split_truly(job, &turn, size, hand)
