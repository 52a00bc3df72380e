# The belief: a weight for each set of ranks that the opponent may hold, and each kind of player
# that may hold it. A weight is the chance of being dealt those cards, of keeping them at this
# score, and of laying as the opponent has. Suits enter only as counts, never by name.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from crib.core.evaluator.fours cimport all_four, larger, plus, product, scaled, total_of
from crib.core.evaluator.kinds cimport (
    ByKind, Turn, discard_odds, open_turn, prior_of, rough_lay_chances, true_lay_chances,
)
from crib.core.hard.lay cimport Policy, quantised_policy
from crib.core.hard.learnt cimport Discards, discards_at, odds_at
from crib.core.hard.model cimport FLUSH_CODE, THROW_CODES, Model
from crib.core.hard.outcomes cimport FULL_GAME
from crib.core.hard.public_state cimport Holding, Past, PublicState, holding_seen
from crib.core.hard.stakes cimport BONUSES
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, Seat, count_suit, is_subset, lowest_bit, nibble, ranks_of, ranks_present,
    sum_nibbles, whole_suit,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.multisets cimport index_of_ranks, pair_index, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.solver.public_play cimport DEALER, PONE, flip, flip_all, hands_at

cdef struct Evidence:
    # What one seat knows when it is to lay, or when the play is about to open.
    Seat me
    PublicState public
    Past past
    Cards shown     # by the opponent
    Cards unseen
    Cards starters  # the starter, or before it is turned some unseen cards that it may be

cdef struct Keep:
    # What follows from one set of four ranks.
    float bonuses[BONUSES]  # the chance of each
    uint8_t bonus           # the likeliest
    uint8_t show            # by ranks alone
    uint16_t place          # among the lines of shows.pxd, by that show and its sort of crib

cdef struct Belief:
    int size
    ByKind reach[KEEPS]   # by the hand still held, as the solver numbers them; they sum to 1
    Keep keeps[KEEPS]     # by the whole keep
    float throws[PAIRS]   # how readily it threw any two cards of those ranks
    float if_best[PAIRS]  # the same, where they were the best throw for points

cdef struct Weighing:
    const Model* model
    const Evidence* evidence
    int prior
    bint is_rough
    Belief* belief

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_weigh_hands)"""
    void weigh_hands_on "crib_weigh_hands_on"(int path, Weighing* job)


cdef inline Ranks hidden_ranks(const Tables* t, const Evidence* evidence, int hand) noexcept nogil:
    return flip_all(t.multiset[evidence.public.state.held[1 - evidence.me]][hand])


cdef inline int keep_of(const Tables* t, const Evidence* evidence, Ranks hidden) noexcept nogil:
    return index_of_ranks(t, hidden + evidence.public.laid[1 - evidence.me])


cdef inline Ranks starters_beside(const Evidence* evidence, Ranks keep) noexcept nogil:
    # How many cards of each rank the starter may be, if the opponent kept these.
    cdef Ranks starters = ranks_of(evidence.starters)
    if evidence.starters & evidence.unseen:
        starters -= keep & 15 * ranks_present(evidence.starters)
    return starters


cdef inline void their_policy(
    const Model* model, const PublicState* public, const Turn* turn, const Belief* belief,
    Ranks hand, Policy* policy,
) noexcept nogil:
    # Hard's, for the seat on turn.
    cdef Ranks kept = hand + public.laid[public.state.play.turn]
    cdef const Keep* keep = &belief.keeps[index_of_ranks(model.tables, kept)]
    cdef Holding holding = holding_seen(model, hand, keep.show + keep.bonus, public.starter_rank)
    quantised_policy(model, public, &holding, turn.wins, policy)


cdef inline void count_bonuses(
    const Evidence* evidence, Ranks hidden, int ways, int* plain, int* flushes
) noexcept nogil:
    # Sorts the ways to hold these ranks by their bonus, once for each card that may be the starter.
    cdef Cards flush, free = evidence.unseen & ~evidence.starters
    cdef int suit, turned, starters, with_nobs, nobs
    memset(plain, 0, BONUSES * sizeof(int))
    memset(flushes, 0, BONUSES * sizeof(int))
    for turned in range(4):
        starters = count_suit(evidence.starters, turned)
        if not starters:
            continue
        with_nobs = ways * nobs_points(evidence.shown, turned)
        if nibble(hidden, JACK) and nobs_points(free, turned):
            with_nobs = ways * nibble(hidden, JACK) // nibble(ranks_of(evidence.unseen), JACK)
        plain[0] += starters * (ways - with_nobs)
        plain[1] += starters * with_nobs
        for suit in range(4 if is_subset(hidden, whole_suit(0)) else 0):
            flush = hidden << suit | evidence.shown
            if is_subset(hidden << suit, evidence.unseen) and is_subset(flush, whole_suit(suit)):
                nobs = nobs_points(flush & (free | evidence.shown), turned)
                plain[nobs] -= starters
                flushes[flush_points(True, suit == turned, False) + nobs] += starters


cdef inline ByKind weigh_keep(
    const Evidence* evidence, Ranks hidden, int ways, ByKind prior, ByKind odds, ByKind if_flush,
    Keep* keep,
) noexcept nogil:
    # The chance of being dealt these ranks and keeping them.
    cdef int plain[BONUSES]
    cdef int flushes[BONUSES]
    cdef int bonus, plain_ways = 0, flush_ways = 0
    cdef float usual, suited, each
    count_bonuses(evidence, hidden, ways, plain, flushes)
    odds, if_flush = product(prior, odds), product(prior, larger(odds, if_flush))
    usual, suited = total_of(odds), total_of(if_flush)
    for bonus in range(BONUSES):
        plain_ways += plain[bonus]
        flush_ways += flushes[bonus]
    each = 1 / (usual * plain_ways + suited * flush_ways)
    for bonus in range(BONUSES):
        keep.bonuses[bonus] = (usual * plain[bonus] + suited * flushes[bonus]) * each
        keep.bonus = bonus if keep.bonuses[bonus] > keep.bonuses[keep.bonus] else keep.bonus
    return plus(scaled(odds, plain_ways), scaled(if_flush, flush_ways))


cdef inline ByKind likelihood(
    const Model* model, const Past* past, const Turn* turns, const Belief* belief, int hand,
    bint is_rough,
) noexcept nogil:
    # Of the opponent's lays so far, had it also held this hand.
    cdef const Tables* t = model.tables
    cdef ByKind likely = all_four(1)
    cdef ByKind chances[4]
    cdef Policy policy
    cdef int n, size, place
    cdef Ranks ranks
    cdef float share
    for n in range(past.size - 1, -1, -1):
        size, place = 4 - n, 0
        hand = t.grown[size - 1][flip(past.ranks[n])][hand]
        if size == 1:
            continue
        ranks = flip_all(t.multiset[size][hand])
        if is_rough:
            rough_lay_chances(t, &turns[n], size, hand, chances)
        else:
            their_policy(model, &past.before[n], &turns[n], belief, ranks, &policy)
            true_lay_chances(t, &turns[n], size, hand, &policy, chances)
        while t.splits[size - 1][hand][place].rank != flip(past.ranks[n]):
            place += 1
        share = <float>1 / nibble(ranks, past.ranks[n])  # any card of the rank would do
        likely = scaled(product(likely, chances[place]), share)
    return likely


cdef inline void weigh_hands "crib_weigh_hands"(void* argument) noexcept nogil:
    cdef const Weighing* job = <Weighing*>argument
    cdef const Model* model = job.model
    cdef const Evidence* evidence = job.evidence
    cdef Belief* belief = job.belief
    cdef const Tables* t = model.tables
    cdef const PublicState* public = &evidence.public
    cdef int them = 1 - evidence.me, size = public.state.held[them], hand, ways, keep, n, starters
    cdef int needs[2]
    cdef Discards at_the_score, for_points
    cdef ByKind weights, if_flush, posterior = all_four(0)
    cdef Turn turns[4]
    cdef float usual
    cdef Ranks hidden
    needs[PONE] = needs[DEALER] = FULL_GAME
    for_points = discards_at(model, them, needs)
    needs[PONE] = evidence.past.opening[PONE]
    needs[DEALER] = evidence.past.opening[DEALER] + heels_points(lowest_bit(evidence.starters))
    at_the_score = discards_at(model, them, needs)
    if_flush = discard_odds(odds_at(&at_the_score, FLUSH_CODE), odds_at(&for_points, FLUSH_CODE))
    for n in range(evidence.past.size):
        open_turn(model, &evidence.past.before[n], &turns[n])
    belief.size = hands_at(t, &public.state, them)
    memset(belief.reach, 0, belief.size * sizeof(ByKind))
    for hand in range(belief.size):
        hidden = hidden_ranks(t, evidence, hand)
        keep = keep_of(t, evidence, hidden)
        memset(&belief.keeps[keep], 0, sizeof(Keep))
        ways = ways_to_hold(t, size, index_of_ranks(t, hidden), ranks_of(evidence.unseen))
        starters = sum_nibbles(starters_beside(evidence, hidden)) if ways else 0
        if not starters:
            continue
        belief.keeps[keep].show = t.show[keep][public.starter_rank]
        weights = weigh_keep(
            evidence, hidden, ways, prior_of(job.prior),
            discard_odds(odds_at(&at_the_score, keep), odds_at(&for_points, keep)), if_flush,
            &belief.keeps[keep],
        )
        weights = product(
            weights, likelihood(model, &evidence.past, turns, belief, hand, job.is_rough)
        )
        belief.reach[hand] = scaled(weights, starters)
        posterior = plus(posterior, belief.reach[hand])
    for hand in range(belief.size):
        belief.reach[hand] = scaled(belief.reach[hand], 1 / total_of(posterior))
    for n in range(PAIRS):
        usual = odds_at(&for_points, THROW_CODES + n)
        weights = discard_odds(odds_at(&at_the_score, THROW_CODES + n), usual)
        belief.throws[n] = total_of(product(posterior, weights)) / total_of(posterior)
        belief.if_best[n] = belief.throws[n] / usual


cdef inline void form_belief(
    const Model* model, const Evidence* evidence, int prior, bint is_rough, Belief* belief
) noexcept nogil:
    # If it is rough, the strong kind is taken to have laid for points.
    cdef Weighing job = Weighing(model, evidence, prior, is_rough, belief)
    weigh_hands_on(model.tables.path, &job)
