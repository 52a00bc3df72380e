# The kinds of player that the opponent may be, and how each keeps and lays.
#
# All but the strong one lay by a quantal response that ignores the scores: a lay's chance goes as e
# to its logit. Each gives every legal card some chance, so only a go rules a card out.
#
# The careful and casual kinds lead as people do. Those numbers were fitted to how often a led card
# has its twin behind it, in Aaron Harsh's figures from the games at Cribbage Pro (2012).

from libc.stdint cimport uint8_t, uint64_t, uintptr_t

from crib.core.evaluator.fours cimport (
    Four, all_four, exponentials, four, lane, plus, product, quotient, scaled,
)
from crib.core.hard.lay cimport Policy, chance_of, winning_ranks
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.public_state cimport PublicState
from crib.core.rules.cards cimport FIVE, THROWS, Rank, RankSet, Tier, nibble, value_of
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.public_play cimport PONE, flip, too_high
from crib.core.solver.quantal cimport points_open
from crib.core.solver.solution cimport Fields, fields_at, unpack_fields

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef extern from *:
    const float SLIP "0.01f"         # the strong kind's weight for a lay that hard would not make
    const float ROUGH_DOUBT "0.04f"  # the same, where the rough policy only stands in for hard's
    const float FROM_A_PAIR "5.1f"   # people lead most ranks so much more readily from a pair

cdef enum:
    STRONG    # keeps and lays as hard does
    CAREFUL   # keeps well, and looks one card ahead
    CASUAL    # mostly keeps well, and takes the points on offer
    CARELESS  # keeps and lays anything

cdef enum:
    PERSON, HARD  # the models of an opponent

ctypedef Four ByKind

cdef struct Turn:
    # One of the opponent's turns, and what all its hands share there.
    bint is_lead
    RankSet wins             # the lays that would peg out
    const uint8_t* solution  # for points, which is the rough policy
    Fields fields
    ByKind rough[32]         # what each share in a field multiplies a weight by
    ByKind weights[14]       # by tier: e to its logit, or 0 if it does not fit; then a 0


cdef inline ByKind prior_of(int prior) noexcept nogil:
    if prior == HARD:
        return four(0.97, 0.01, 0.01, 0.01)
    return four(0.3, 0.4, 0.25, 0.05)


cdef inline ByKind discard_odds(float at_the_score, float for_points) noexcept nogil:
    # How readily each kind keeps or throws some cards, from how readily hard does.
    cdef ByKind by_the_score = four(1, 0.95, 0.9, 0)
    cdef ByKind odds = plus(all_four(for_points), scaled(by_the_score, at_the_score - for_points))
    cdef ByKind at_random = four(0.01, 0.03, 0.15, 1)
    return plus(odds, product(at_random, plus(all_four(<float>1 / THROWS), scaled(odds, -1))))


cdef inline float lead_logit(Rank rank) noexcept nogil:
    # From the ace to the 5. Any higher card has 0.
    cdef float[5] logits = [-1.45, -0.41, 0.44, 0.83, -2.43]
    return logits[rank] if rank <= FIVE else 0


cdef inline float from_a_pair(Rank rank) noexcept nogil:
    # It is more for the ranks that they are loath to lead alone: the ace, the 2 and the 5.
    cdef float[5] times = [25, 8, FROM_A_PAIR, FROM_A_PAIR, 12]
    return times[rank] if rank <= FIVE else FROM_A_PAIR


cdef inline void open_turn(
    const Model* model, const PublicState* public, Turn* turn
) noexcept nogil:
    # A lay's logit weighs the points that it pegs, those that the next card could, and its pips.
    cdef const Tables* t = model.tables
    cdef ByKind greed = four(0, 4, 2.5, 0.3)
    cdef ByKind caution = four(0, -4, -0.7, 0)
    cdef ByKind high_first = four(0, 0.15, 0.05, 0)
    cdef ByKind logits
    cdef Tier tier
    cdef int points, rank, outs, share, seat = public.state.play.turn
    cdef float doubt = SLIP if is_far(public.needs) else ROUGH_DOUBT
    cdef uint64_t replies
    cdef Play play
    turn.wins = winning_ranks(t, public)
    turn.is_lead, turn.solution = public.state.held[PONE] == 4, model.learnt.solution
    turn.fields = Fields(0, 0, 0, 0)  # the solution has no part for a lone hand
    if public.state.held[1 - seat]:
        turn.fields = fields_at(t, &model.nodes[public.node], &public.state)
        prefetch(<uintptr_t>turn.solution + (model.nodes[public.node].bit >> 3))
    for share in range(turn.fields.whole + 1):
        turn.rough[share] = four(share * turn.fields.step + doubt, 1, 1, 1)
    for tier in range(14):
        turn.weights[tier] = all_four(0)
    for tier in range(too_high(t, &public.state), public.state.tiers[seat]):
        play, outs = public.state.play, 0
        points = lay_rank(t, &play, flip(tier))
        replies = points_by_rank(t, &play) & t.fits[play.count]
        for rank in range(13 if public.needs[1 - seat] < 15 else 0):
            outs += nibble(replies, rank) >= public.needs[1 - seat]
        # The rough policy is blind to the scores. This takes a win, and shuns giving one.
        logits = four(30 * nibble(turn.wins, flip(tier)) - outs, 0, 0, 0)
        logits = plus(logits, scaled(greed, points))
        logits = plus(logits, scaled(caution, points_open(replies, public.state.held[1 - seat])))
        logits = plus(logits, scaled(high_first, value_of(flip(tier))))
        if turn.is_lead:
            logits = plus(
                product(logits, four(1, 0, 0, 1)), scaled(four(0, 1, 1, 0), lead_logit(flip(tier)))
            )
        turn.weights[tier] = exponentials(logits)


cdef inline ByKind weight_of(const Turn* turn, const Split* card) noexcept nogil:
    # The first card of a rank stands for them all.
    return turn.weights[13 if card.repeats else card.rank]


cdef inline void settle_chances(
    const Turn* turn, const Split* cards, int size, ByKind* chances
) noexcept nogil:
    # From a weight for each card.
    cdef ByKind total
    cdef float times
    cdef int place
    for place in range(3 if size == 4 and turn.is_lead else 0):
        if cards[place + 1].repeats:
            times = from_a_pair(flip(cards[place].rank))
            chances[place] = product(chances[place], four(1, times, times, 1))
    total = chances[0]
    for place in range(1, size):
        total = plus(total, chances[place])
    total = quotient(all_four(1), total)
    for place in range(size):
        chances[place] = product(chances[place], total)


cdef inline void rough_lay_chances(
    const Tables* t, const Turn* turn, int size, int hand, ByKind* chances
) noexcept nogil:
    # By place in a hand that has a card to fit.
    cdef const Split* cards = t.splits[size - 1][hand]
    cdef int shares[4]
    cdef int place
    unpack_fields(turn.solution, turn.fields, size, hand, shares)
    for place in range(size):
        chances[place] = product(weight_of(turn, &cards[place]), turn.rough[shares[place]])
    settle_chances(turn, cards, size, chances)


cdef inline void true_lay_chances(
    const Tables* t, const Turn* turn, int size, int hand, const Policy* strong, ByKind* chances
) noexcept nogil:
    # The same, with the strong kind's own policy.
    cdef const Split* cards = t.splits[size - 1][hand]
    cdef ByKind weights
    cdef int place
    for place in range(size):
        weights = weight_of(turn, &cards[place])
        chances[place] = plus(product(weights, four(0, 1, 1, 1)), four(
            (chance_of(strong, flip(cards[place].rank)) + SLIP) * (lane(weights, CARELESS) > 0),
            0, 0, 0,
        ))
    settle_chances(turn, cards, size, chances)
