# The kinds of player that the opponent may be, and how each keeps and lays.
#
# All but the strong one are quantal responses that ignore the scores: a lay's chance goes as e to
# its logit. Each gives every legal card some chance, so only a go rules a card out.

from libc.stdint cimport uint64_t

from crib.core.hard.lay cimport Policy, chance_of, lay_policy, winning_ranks
from crib.core.hard.learnt cimport rough_policy
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.public_state cimport Holding, PublicState
from crib.core.rules.cards cimport THROWS, RankSet, nibble, value_of
from crib.core.rules.exponential cimport exponential
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.solver cimport may_lay
from crib.core.solver.spot cimport flip, too_high

cdef extern from *:
    const float SLIP "0.01f"         # the strong kind's weight for a lay that hard would not make
    const float ROUGH_DOUBT "0.04f"  # the same, where the rough policy only stands in for hard's

cdef enum:
    STRONG    # keeps and lays as hard does
    CAREFUL   # keeps for points, and looks one card ahead
    CASUAL    # mostly keeps for points, and takes those on offer
    CARELESS  # keeps and lays anything
    KINDS

cdef enum:
    PERSON, HARD  # the models of an opponent

cdef struct ByKind:
    float of[KINDS]

cdef struct Turn:
    # One of the opponent's turns, and what all its hands share there.
    const PublicState* public
    int high            # how many ranks would pass 31
    ByKind appeals[13]  # e to each logit, from the king down


cdef inline ByKind by_kind(
    float strong, float careful, float casual, float careless
) noexcept nogil:
    cdef ByKind made
    made.of[0], made.of[1], made.of[2], made.of[3] = strong, careful, casual, careless
    return made


cdef inline float total_of(ByKind weights) noexcept nogil:
    return (weights.of[0] + weights.of[1]) + (weights.of[2] + weights.of[3])


cdef inline ByKind product(ByKind one, ByKind other) noexcept nogil:
    cdef int kind
    for kind in range(KINDS):
        one.of[kind] *= other.of[kind]
    return one


cdef inline ByKind prior_of(int opponent) noexcept nogil:
    if opponent == HARD:
        return by_kind(0.97, 0.01, 0.01, 0.01)
    return by_kind(0.4, 0.3, 0.2, 0.1)


cdef inline ByKind discard_odds(float at_the_score, float for_points) noexcept nogil:
    # How readily each kind keeps or throws some cards, from how readily hard does.
    cdef ByKind odds = by_kind(at_the_score, for_points, for_points, for_points)
    cdef ByKind at_random = by_kind(0.01, 0.03, 0.2, 1)
    cdef int kind
    for kind in range(KINDS):
        odds.of[kind] += at_random.of[kind] * (<float>1 / THROWS - odds.of[kind])
    return odds


cdef inline void open_turn(const Tables* t, const PublicState* public, Turn* turn) noexcept nogil:
    # A lay's logit weighs the points that it pegs, those that the next card could, and its pips.
    cdef ByKind greed = by_kind(0, 4, 2.5, 0.3)
    cdef ByKind caution = by_kind(0, 4, 0.7, 0)
    cdef ByKind high_first = by_kind(0, 0.15, 0.05, 0)
    cdef int flipped, kind, points, rank, outs, seat = public.spot.play.turn
    cdef RankSet wins = winning_ranks(t, public)
    cdef uint64_t replies
    cdef float exposure
    cdef Play play
    turn.public, turn.high = public, too_high(t, &public.spot)
    for flipped in range(turn.high, 13):
        play = public.spot.play
        points = lay_rank(t, &play, flip(flipped))
        replies, exposure, outs = points_by_rank(t, &play) & t.fits[play.count], 0, 0
        for rank in range(13):
            exposure += nibble(replies, rank)
            outs += nibble(replies, rank) >= public.needs[1 - seat]
        exposure *= <float>public.spot.held[1 - seat] / 13
        for kind in range(KINDS):
            turn.appeals[flipped].of[kind] = exponential(
                greed.of[kind] * points - caution.of[kind] * exposure
                + high_first.of[kind] * value_of(flip(flipped))
            )
        # The rough policy is blind to the scores. This takes a win, and shuns giving one.
        turn.appeals[flipped].of[<int>STRONG] = exponential(30 * nibble(wins, flip(flipped)) - outs)


cdef inline void lay_chances(
    const Model* model, const Turn* turn, int size, int hand, const Holding* holding,
    ByKind* chances,
) noexcept nogil:
    # By place in a hand that has a card to fit. Without its holding, the strong policy is rough.
    cdef const Split* cards = model.tables.splits[size - 1][hand]
    cdef ByKind total = by_kind(0, 0, 0, 0)
    cdef float doubt = SLIP if is_far(turn.public.needs) else ROUGH_DOUBT
    cdef float strong[4]
    cdef Policy policy
    cdef int place, kind
    if holding:
        lay_policy(model, turn.public, holding, &policy)
    else:
        rough_policy(model, turn.public, hand, strong)
    for place in range(size):
        chances[place] = by_kind(0, 0, 0, 0)
        if may_lay(&cards[place], turn.high):
            chances[place] = turn.appeals[cards[place].rank]
            if holding:
                chances[place].of[<int>STRONG] = chance_of(&policy, flip(cards[place].rank)) + SLIP
            else:
                chances[place].of[<int>STRONG] *= strong[place] + doubt
        for kind in range(KINDS):
            total.of[kind] += chances[place].of[kind]
    for kind in range(KINDS):
        total.of[kind] = 1 / total.of[kind]
    for place in range(size):
        chances[place] = product(chances[place], total)
