# Hard's policy in the play: a chance for each rank that it may lay.
#
# Far from the end that is the solution for points. Nearer, a network that sees the scores, the
# starter and the show to come gives the chances. workshop/lay_training.pxd says what it was taught.

from libc.math cimport sqrtf

from crib.core.hard.lay_features cimport describe_lay, describe_position
from crib.core.hard.mixing cimport draw_option, sparsemax
from crib.core.hard.model cimport FAR, Model, is_far
from crib.core.hard.network cimport Activations, Trace, forward_on
from crib.core.hard.outcomes cimport FULL_GAME
from crib.core.hard.public_state cimport Holding, PublicState
from crib.core.hard.quantised cimport forward_quantised
from crib.core.rules.cards cimport (
    EVERY_RANK, Rank, Ranks, RankSet, highest_rank, one_of, ranks_present,
)
from crib.core.rules.play cimport Play, lay_rank, pass_turn_between
from crib.core.rules.tables cimport Tables
from crib.core.solver.leaves cimport BEST_ORDER, peg_alone
from crib.core.solver.public_play cimport DEALER, PONE, PublicPlay, number_of_hand, too_high
from crib.core.solver.quantal cimport quantal_weight, temptation_of
from crib.core.solver.solution cimport fields_at, unpack_policy
from crib.core.solver.solver cimport AVERAGE, Choice, Solver, choice_at, policy_of

cdef extern from *:
    const float LAY_TEMPERATURE "0.15f"  # in points
    # A point is worth something even in a lopsided game, and much more at the very end.
    const float LEAST_STAKE "0.05f"
    const float FINISHING_STAKE "0.4f"

cdef enum:
    ADVANTAGE, PREFERENCE  # the network's outputs

cdef enum:
    MOST_PEGGED = 15  # by one card, with the go

cdef struct Policy:
    # Different ranks that may be laid, highest first.
    int size
    Rank ranks[4]
    float chances[4]


cdef inline void normalise(Policy* policy) noexcept nogil:
    cdef float total = 0
    cdef int option
    for option in range(policy.size):
        total += policy.chances[option]
    for option in range(policy.size):
        policy.chances[option] /= total


cdef inline float chance_of(const Policy* policy, Rank rank) noexcept nogil:
    cdef int option
    for option in range(policy.size):
        if policy.ranks[option] == rank:
            return policy.chances[option]
    return 0


cdef inline int draw_lay(const Policy* policy, double luck) noexcept nogil:
    return draw_option(policy.chances, policy.size, luck)


cdef inline void list_lays(
    const Tables* t, const Play* play, Ranks hand, Policy* policy
) noexcept nogil:
    cdef RankSet legal = ranks_present(hand) & t.fits[play.count]
    policy.size = 0
    while legal:
        policy.ranks[policy.size], policy.chances[policy.size] = highest_rank(legal), 1
        legal ^= one_of(highest_rank(legal))
        policy.size += 1


cdef inline void make_quantal(
    const Tables* t, const PublicPlay* state, Policy* policy
) noexcept nogil:
    cdef int option
    for option in range(policy.size):
        policy.chances[option] = quantal_weight(
            policy.chances[option], temptation_of(t, state, policy.ranks[option])
        )
    normalise(policy)


cdef inline void lay_alone(
    const Tables* t, const Play* play, Ranks hand, Policy* policy
) noexcept nogil:
    # The opponent has no cards, so the order that pegs most is best at any score.
    cdef int option, points, most = -1, best = 0
    cdef Play after
    cdef Ranks rest
    for option in range(policy.size):
        after, policy.chances[option] = play[0], 0
        points = lay_rank(t, &after, policy.ranks[option])
        rest = hand - one_of(policy.ranks[option])
        points += pass_turn_between(t, &after, rest, 0)
        points += peg_alone(t, after, rest, BEST_ORDER)
        if points > most:
            most, best = points, option
    policy.chances[best] = 1


cdef inline bint has_options(
    const Tables* t, const PublicState* public, Ranks hand, Policy* policy
) noexcept nogil:
    # Lists the lays. Unless it returns True, one is right at any score and has all the chance.
    list_lays(t, &public.state.play, hand, policy)
    if policy.size > 1 and not public.state.held[1 - public.state.play.turn]:
        lay_alone(t, &public.state.play, hand, policy)
        return False
    return policy.size > 1


cdef inline void take_policy(const float* by_card, Ranks hand, Policy* policy) noexcept nogil:
    # The solver has a chance for each card, from the highest down.
    cdef int option, place = 0
    for option in range(policy.size):
        while highest_rank(hand) != policy.ranks[option]:
            hand -= one_of(highest_rank(hand))
            place += 1
        policy.chances[option] = by_card[place]


cdef inline bint points_policy(
    const Model* model, const PublicState* public, Ranks hand, Policy* policy
) noexcept nogil:
    # The policy for points. Returns whether the scores could be a reason to leave it.
    cdef const Tables* t = model.tables
    cdef float by_card[4]
    if not has_options(t, public, hand, policy):
        return False
    unpack_policy(
        model.learnt.solution, fields_at(t, &model.nodes[public.node], &public.state),
        public.state.held[public.state.play.turn], number_of_hand(t, hand), by_card,
    )
    take_policy(by_card, hand, policy)
    return not is_far(public.needs)


cdef inline void solved_policy(
    const Solver* solver, const PublicState* public, Ranks hand, Policy* policy
) noexcept nogil:
    # The average strategy, at the solver's root or below it.
    cdef float by_card[4]
    cdef Choice choice
    if has_options(solver.tables, public, hand, policy):
        choice = choice_at(solver, public.node, &public.state)
        policy_of(
            solver, &choice, choice.size, number_of_hand(solver.tables, hand), AVERAGE, by_card
        )
        take_policy(by_card, hand, policy)


cdef inline float stake_at(const Model* model, const int* needs) noexcept nogil:
    # About what a point is worth to the chance of winning. It is the unit of the network's output.
    cdef int pone = min(needs[PONE], <int>FULL_GAME), dealer = min(needs[DEALER], <int>FULL_GAME)
    cdef float win = model.learnt.chances[dealer][pone].win, length = max(pone, dealer) + 1
    return (LEAST_STAKE + win * (1 - win)) / sqrtf(length) + FINISHING_STAKE / (length * length)


cdef inline void describe_lays(
    const Model* model, const PublicState* public, const Holding* mine, const Policy* policy,
    Activations* batch,
) noexcept nogil:
    # `policy` comes from points_policy, and `batch` has room for four options.
    cdef int option, seat = public.state.play.turn
    batch.network = <const float*>model.learnt.lay_network
    batch.size = policy.size
    batch.stack = 3 * seat + public.state.held[seat] - 2
    describe_position(model, public, mine, &batch.shared)
    for option in range(policy.size):
        describe_lay(
            model.tables, public, mine, policy.ranks[option], policy.chances[option],
            &batch.options[option].features,
        )


cdef inline void lay_advantages(
    const Model* model, PublicState public, const Holding* mine, float* advantages
) noexcept nogil:
    # About in points, from no fixed level. The network never learnt the far part of the board.
    cdef int option, too_far = max(min(public.needs[PONE], public.needs[DEALER]) - FAR, 0)
    cdef Trace options[4]
    cdef Activations batch
    cdef Policy policy
    public.needs[PONE] -= too_far
    public.needs[DEALER] -= too_far
    batch.options = &options[0]
    points_policy(model, &public, mine.hand, &policy)
    describe_lays(model, &public, mine, &policy, &batch)
    forward_on(model.tables.path, &batch)
    for option in range(policy.size):
        advantages[option] = options[option].outputs[<int>ADVANTAGE]


cdef inline void network_policy(
    const Model* model, const PublicState* public, const Holding* mine, Policy* policy,
    Activations* batch,
) noexcept nogil:
    # Takes the place of the policy for points.
    cdef int option
    describe_lays(model, public, mine, policy, batch)
    forward_on(model.tables.path, batch)
    for option in range(policy.size):
        policy.chances[option] = batch.options[option].outputs[<int>PREFERENCE]
    sparsemax(policy.chances, policy.size, LAY_TEMPERATURE)


cdef inline RankSet winning_ranks(const Tables* t, const PublicState* public) noexcept nogil:
    # Those that peg out for the seat on turn, with the go if everyone can see that it is coming.
    cdef int rank, points, seat = public.state.play.turn
    cdef RankSet wins = 0, fitting = t.fits[public.state.play.count] & EVERY_RANK
    cdef PublicPlay state
    while fitting and public.needs[seat] <= MOST_PEGGED:
        state, rank = public.state, highest_rank(fitting)
        points = lay_rank(t, &state.play, rank)
        if not state.held[1 - seat] or state.tiers[1 - seat] <= too_high(t, &state):
            points += state.play.count != 31
        wins |= one_of(rank) * (points >= public.needs[seat])
        fitting ^= one_of(rank)
    return wins


cdef inline bint wants_network(
    const Model* model, const PublicState* public, Ranks hand, RankSet wins, Policy* policy
) noexcept nogil:
    # Unless it returns True, the policy is complete. `wins` are the winning_ranks.
    wins &= ranks_present(hand)
    if wins:
        policy.size, policy.ranks[0], policy.chances[0] = 1, highest_rank(wins), 1
        return False
    return points_policy(model, public, hand, policy)


cdef inline void lay_policy(
    const Model* model, const PublicState* public, const Holding* mine, Policy* policy
) noexcept nogil:
    # For the seat on turn, which has a card that fits.
    cdef Trace options[4]
    cdef Activations batch
    if wants_network(model, public, mine.hand, winning_ranks(model.tables, public), policy):
        batch.options = &options[0]
        network_policy(model, public, mine, policy, &batch)


cdef inline void quantised_policy(
    const Model* model, const PublicState* public, const Holding* mine, RankSet wins, Policy* policy
) noexcept nogil:
    # Very nearly the same, in less time.
    cdef Trace options[4]
    cdef Activations batch
    if wants_network(model, public, mine.hand, wins, policy):
        batch.options = &options[0]
        describe_lays(model, public, mine, policy, &batch)
        forward_quantised(model.quantised, &batch, PREFERENCE, policy.chances)
        sparsemax(policy.chances, policy.size, LAY_TEMPERATURE)
