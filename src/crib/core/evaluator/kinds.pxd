# The kinds of player that the opponent may be, and how each keeps and lays.
#
# All but the strong one lay by a quantal response that ignores the scores: a lay's chance goes as e
# to its logit. Each gives every legal card some chance, so only a go rules a card out.
#
# The careful and casual kinds lead as people do. Those logits were fitted to how often a led card
# has its twin behind it, in Aaron Harsh's figures from the games at Cribbage Pro (2012).

from libc.stdint cimport uint64_t

from crib.core.evaluator.fours cimport (
    Four, all_four, exponentials, four, plus, product, quotient, scaled,
)
from crib.core.hard.lay cimport Policy, chance_of, winning_ranks
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.public_state cimport PublicState
from crib.core.rules.cards cimport FIVE, THROWS, RankSet, nibble, value_of
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.public_play cimport PONE, flip, too_high
from crib.core.solver.quantal cimport points_open
from crib.core.solver.solution cimport Fields, fields_at, unpack_policy
from crib.core.solver.solver cimport may_lay

cdef extern from *:
    const float SLIP "0.01f"         # the strong kind's weight for a lay that hard would not make
    const float ROUGH_DOUBT "0.04f"  # the same, where the rough policy only stands in for hard's
    const float FROM_A_PAIR "5.1f"   # people lead a rank that they hold twice so much more readily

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
    const PublicState* public
    int high            # how many ranks would pass 31
    Fields fields       # of the rough policy, which is the solution for points
    float doubt
    ByKind weights[13]  # e to each logit, from the king down


cdef inline ByKind prior_of(int opponent) noexcept nogil:
    if opponent == HARD:
        return four(0.97, 0.01, 0.01, 0.01)
    return four(0.3, 0.4, 0.25, 0.05)


cdef inline ByKind discard_odds(float at_the_score, float for_points) noexcept nogil:
    # How readily each kind keeps or throws some cards, from how readily hard does.
    cdef ByKind by_the_score = four(1, 0.95, 0.9, 0)
    cdef ByKind odds = plus(all_four(for_points), scaled(by_the_score, at_the_score - for_points))
    cdef ByKind at_random = four(0.01, 0.03, 0.15, 1)
    return plus(odds, product(at_random, plus(all_four(<float>1 / THROWS), scaled(odds, -1))))


cdef inline float lead_logit(int rank) noexcept nogil:
    # From the ace to the 5. Any higher card has 0.
    cdef float[5] logits = [-1.45, -0.41, 0.44, 0.83, -2.43]
    return logits[rank] if rank <= FIVE else 0


cdef inline bint is_opening(const PublicState* public) noexcept nogil:
    return public.state.held[PONE] == 4


cdef inline void open_turn(
    const Model* model, const PublicState* public, Turn* turn
) noexcept nogil:
    # A lay's logit weighs the points that it pegs, those that the next card could, and its pips.
    cdef const Tables* t = model.tables
    cdef ByKind greed = four(0, 4, 2.5, 0.3)
    cdef ByKind caution = four(0, -4, -0.7, 0)
    cdef ByKind high_first = four(0, 0.15, 0.05, 0)
    cdef ByKind logits
    cdef int flipped, points, rank, outs, seat = public.state.play.turn
    cdef RankSet wins = winning_ranks(t, public)
    cdef uint64_t replies
    cdef Play play
    turn.public, turn.high = public, too_high(t, &public.state)
    turn.fields = fields_at(t, &model.nodes[public.node], &public.state)
    turn.doubt = SLIP if is_far(public.needs) else ROUGH_DOUBT
    for flipped in range(turn.high, 13):
        play, outs = public.state.play, 0
        points = lay_rank(t, &play, flip(flipped))
        replies = points_by_rank(t, &play) & t.fits[play.count]
        for rank in range(13 if public.needs[1 - seat] < 15 else 0):
            outs += nibble(replies, rank) >= public.needs[1 - seat]
        # The rough policy is blind to the scores. This takes a win, and shuns giving one.
        logits = four(30 * nibble(wins, flip(flipped)) - outs, 0, 0, 0)
        logits = plus(logits, scaled(greed, points))
        logits = plus(logits, scaled(caution, points_open(replies, public.state.held[1 - seat])))
        logits = plus(logits, scaled(high_first, value_of(flip(flipped))))
        if is_opening(public):
            logits = plus(
                product(logits, four(1, 0, 0, 1)),
                scaled(four(0, 1, 1, 0), lead_logit(flip(flipped))),
            )
        turn.weights[flipped] = exponentials(logits)


cdef inline void lay_chances(
    const Model* model, const Turn* turn, int size, int hand, const Policy* strong, ByKind* chances
) noexcept nogil:
    # By place in a hand that has a card to fit. If the strong policy is NULL, the rough one serves.
    cdef const Split* cards = model.tables.splits[size - 1][hand]
    cdef ByKind total = all_four(0)
    cdef float rough[4]
    cdef int place
    if not strong:
        unpack_policy(model.learnt.solution, turn.fields, size, hand, rough)
    for place in range(size):
        if not may_lay(&cards[place], turn.high):
            chances[place] = all_four(0)
        elif strong:
            chances[place] = plus(
                product(turn.weights[cards[place].rank], four(0, 1, 1, 1)),
                four(chance_of(strong, flip(cards[place].rank)) + SLIP, 0, 0, 0),
            )
        else:
            chances[place] = product(
                turn.weights[cards[place].rank], four(rough[place] + turn.doubt, 1, 1, 1)
            )
        if size == 4 and place < 3 and cards[place + 1].repeats and is_opening(turn.public):
            chances[place] = product(chances[place], four(1, FROM_A_PAIR, FROM_A_PAIR, 1))
        total = plus(total, chances[place])
    for place in range(size):
        chances[place] = quotient(chances[place], total)
