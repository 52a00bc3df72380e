# The belief: a weight for each set of ranks that the opponent may hold, and each kind of player
# that may hold it. A weight is the chance of being dealt those cards, of keeping them at this
# score, and of laying as the opponent has. Suits enter only as counts, never by name.

from libc.string cimport memset

from crib.core.evaluator.kinds cimport (
    KINDS, ByKind, Turn, by_kind, discard_odds, lay_chances, open_turn, prior_of, product, total_of,
)
from crib.core.hard.learnt cimport (
    Discards, discards_at, flush_odds, is_best_throw, keep_odds, throw_odds,
)
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport FULL_GAME
from crib.core.hard.public_state cimport Holding, Past, PublicState, holding_seen
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, count_suit, lowest_bit, nibble, ranks_of, whole_suit,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.multisets cimport index_of_ranks, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.solver.spot cimport DEALER, PONE, flip, flip_all, hands_at

cdef extern from *:
    const float NOT_BEST "0.1f"  # the weight of a throw that is not the best for points

cdef enum:
    BONUSES = 7  # suits add 0 to 6 to a show: a flush, and nobs

cdef struct Evidence:
    # What one seat knows when it is to lay, or when the play is about to open.
    int me
    PublicState public
    Past past
    Cards shown     # by the opponent
    Cards unseen
    Cards starters  # the starter, or before it is turned some unseen cards that it may be

cdef struct Keep:
    # What follows from one set of four ranks.
    float bonuses[BONUSES]  # the chance of each
    int bonus               # the likeliest

cdef struct Belief:
    int size
    ByKind reach[KEEPS]   # by the hand still held, as the solver numbers them; they sum to 1
    Keep keeps[KEEPS]     # by the whole keep
    float throws[PAIRS]   # how readily it threw any two cards of those ranks
    float if_best[PAIRS]  # the same, where they were the best throw for points


cdef inline int starters_beside(const Evidence* evidence, Ranks keep, int rank) noexcept nogil:
    # How many cards of that rank the starter may be, if the opponent kept these.
    cdef int starters = nibble(ranks_of(evidence.starters), rank)
    cdef bint is_unseen = starters > 0 and evidence.starters & evidence.unseen != 0
    return starters - is_unseen * nibble(keep, rank)


cdef inline Holding their_holding(
    const Model* model, const PublicState* public, const Belief* belief, Ranks hand
) noexcept nogil:
    cdef int keep = index_of_ranks(model.tables, hand + public.laid[public.spot.play.turn])
    return holding_seen(
        model, hand, model.tables.show[keep][public.starter_rank] + belief.keeps[keep].bonus,
        public.starter_rank,
    )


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
        with_nobs = ways * nobs_points(evidence.shown, turned)
        if nobs_points(free, turned):
            with_nobs = ways * nibble(hidden, JACK) // nibble(ranks_of(evidence.unseen), JACK)
        plain[0] += starters * (ways - with_nobs)
        plain[1] += starters * with_nobs
        for suit in range(0 if hidden & ~whole_suit(0) else 4):
            flush = hidden << suit | evidence.shown
            if not hidden << suit & ~evidence.unseen and not flush & ~whole_suit(suit):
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
    cdef ByKind weights = by_kind(0, 0, 0, 0)
    cdef float weight
    cdef int bonus, kind
    count_bonuses(evidence, hidden, ways, plain, flushes)
    keep.bonus = 0
    for bonus in range(BONUSES):
        keep.bonuses[bonus] = 0
        for kind in range(KINDS):
            weight = prior.of[kind] * (
                plain[bonus] * odds.of[kind]
                + flushes[bonus] * max(odds.of[kind], if_flush.of[kind])
            )
            weights.of[kind] += weight
            keep.bonuses[bonus] += weight
        keep.bonus = bonus if keep.bonuses[bonus] > keep.bonuses[keep.bonus] else keep.bonus
    for bonus in range(BONUSES):
        keep.bonuses[bonus] /= total_of(weights)
    return weights


cdef inline ByKind likelihood(
    const Model* model, const Past* past, const Turn* turns, const Belief* belief, int hand,
    bint is_rough,
) noexcept nogil:
    # Of the opponent's lays so far, had it also held this hand.
    cdef const Tables* t = model.tables
    cdef ByKind likely = by_kind(1, 1, 1, 1)
    cdef ByKind chances[4]
    cdef Holding holding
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
            lay_chances(model, &turns[n], size, hand, NULL, chances)
        else:
            holding = their_holding(model, &past.before[n], belief, ranks)
            lay_chances(model, &turns[n], size, hand, &holding, chances)
        while t.splits[size - 1][hand][place].rank != flip(past.ranks[n]):
            place += 1
        share = <float>1 / nibble(ranks, past.ranks[n])  # any card of the rank would do
        likely = product(product(likely, chances[place]), by_kind(share, share, share, share))
    return likely


cdef inline void form_belief(
    const Model* model, const Evidence* evidence, int opponent, bint is_rough, Belief* belief
) noexcept nogil:
    cdef const Tables* t = model.tables
    cdef const PublicState* public = &evidence.public
    cdef int them = 1 - evidence.me, size = public.spot.held[them], hand, ways, keep, n, starters
    cdef int needs[2]
    cdef Discards at_the_score, for_points
    cdef ByKind weights, if_flush, posterior = by_kind(0, 0, 0, 0)
    cdef Turn turns[4]
    cdef Ranks hidden
    needs[PONE] = needs[DEALER] = FULL_GAME
    for_points = discards_at(model, them, needs)
    needs[PONE] = evidence.past.opening[PONE]
    needs[DEALER] = evidence.past.opening[DEALER] + heels_points(lowest_bit(evidence.starters))
    at_the_score = discards_at(model, them, needs)
    if_flush = discard_odds(flush_odds(&at_the_score), flush_odds(&for_points))
    for n in range(evidence.past.size):
        open_turn(t, &evidence.past.before[n], &turns[n])
    belief.size = hands_at(t, &public.spot, them)
    memset(belief.reach, 0, belief.size * sizeof(ByKind))
    for hand in range(belief.size):
        hidden, starters = flip_all(t.multiset[size][hand]), 0
        ways = ways_to_hold(t, size, index_of_ranks(t, hidden), ranks_of(evidence.unseen))
        for n in range(13):
            starters += starters_beside(evidence, hidden, n)
        if not ways or not starters:
            continue
        keep = index_of_ranks(t, hidden + public.laid[them])
        weights = weigh_keep(
            evidence, hidden, ways, prior_of(opponent),
            discard_odds(keep_odds(&at_the_score, keep), keep_odds(&for_points, keep)), if_flush,
            &belief.keeps[keep],
        )
        weights = product(weights, likelihood(model, &evidence.past, turns, belief, hand, is_rough))
        for n in range(KINDS):
            belief.reach[hand].of[n] = weights.of[n] * starters
            posterior.of[n] += weights.of[n] * starters
    for hand in range(belief.size):
        for n in range(KINDS):
            belief.reach[hand].of[n] /= total_of(posterior)
    for n in range(PAIRS):
        weights = discard_odds(throw_odds(&at_the_score, n), throw_odds(&for_points, n))
        belief.throws[n] = total_of(product(posterior, weights)) / total_of(posterior)
        belief.if_best[n] = belief.throws[n] / throw_odds(&for_points, n)


cdef inline void throws_beside(
    const Model* model, const Evidence* evidence, const Belief* belief, Ranks hidden, float* chances
) noexcept nogil:
    # The chance that the opponent threw each pair of ranks, if it holds these.
    cdef const Tables* t = model.tables
    cdef int pair, them = 1 - evidence.me
    cdef Ranks kept = hidden + evidence.public.laid[them], pool = ranks_of(evidence.unseen) - hidden
    cdef float total = 0
    for pair in range(PAIRS):
        chances[pair] = ways_to_hold(t, 2, pair, pool) * (
            is_best_throw(model, them, kept, t.multiset[2][pair]) * belief.if_best[pair]
            + NOT_BEST * belief.throws[pair]
        )
        total += chances[pair]
    for pair in range(PAIRS):
        chances[pair] /= total
