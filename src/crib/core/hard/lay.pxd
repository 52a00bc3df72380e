# Hard's strategy in the play: a share for each rank that it may lay.
#
# Far from the end that is the solution for points. Nearer, a network that sees the scores, the
# starter and the show to come tilts the solution's shares.

from libc.math cimport sqrtf

from crib.core.hard.lay_features cimport describe_lay, describe_position
from crib.core.hard.model cimport Model, is_far
from crib.core.hard.network cimport Thought, Trace, think_on
from crib.core.hard.outcomes cimport FULL_GAME
from crib.core.hard.position cimport Holding, Public
from crib.core.rules.cards cimport Ranks, RankSet, highest_rank, one_of, ranks_present
from crib.core.rules.exponential cimport exponential
from crib.core.rules.play cimport Play, lay_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.endings cimport finish
from crib.core.solver.fallible cimport appeal_of, temptation_of
from crib.core.solver.solution cimport unpack_shares
from crib.core.solver.spot cimport DEALER, PONE, Spot, number_of_hand

cdef struct Lays:
    # The different ranks that may be laid, highest first.
    int size
    int ranks[4]
    float shares[4]


cdef inline void normalise(Lays* lays) noexcept nogil:
    cdef float total = 0
    cdef int option
    for option in range(lays.size):
        total += lays.shares[option]
    for option in range(lays.size):
        lays.shares[option] /= total


cdef inline float share_of(const Lays* lays, int rank) noexcept nogil:
    cdef int option
    for option in range(lays.size):
        if lays.ranks[option] == rank:
            return lays.shares[option]
    return 0


cdef inline int draw_lay(const Lays* lays, double luck) noexcept nogil:
    # An option, with luck between 0 and 1.
    cdef int option, choice = 0
    for option in range(lays.size):
        if lays.shares[option] and luck >= 0:
            choice = option
        luck -= lays.shares[option]
    return choice


cdef inline void list_lays(
    const Tables* t, const Play* play, Ranks hand, Lays* lays
) noexcept nogil:
    cdef RankSet legal = ranks_present(hand) & t.fits[play.count]
    lays.size = 0
    while legal:
        lays.ranks[lays.size], lays.shares[lays.size] = highest_rank(legal), 1
        legal ^= one_of(highest_rank(legal))
        lays.size += 1


cdef inline void make_fallible(const Tables* t, const Spot* spot, Lays* lays) noexcept nogil:
    cdef int option
    for option in range(lays.size):
        lays.shares[option] = appeal_of(
            lays.shares[option], temptation_of(t, spot, lays.ranks[option])
        )
    normalise(lays)


cdef inline void lay_alone(
    const Tables* t, const Play* play, Ranks hand, Lays* lays
) noexcept nogil:
    # The opponent has no cards, so the order that pegs most is best at any score.
    cdef float stakes[2]
    cdef float points, most = -1
    cdef int option, best = 0
    cdef Play after
    stakes[PONE], stakes[DEALER] = 1, -1
    for option in range(lays.size):
        after, lays.shares[option] = play[0], 0
        points = lay_rank(t, &after, lays.ranks[option])
        points += finish(t, stakes, after, hand - one_of(lays.ranks[option]), 0, False)
        if points > most:
            most, best = points, option
    lays.shares[best] = 1


cdef inline bint solved_lays(
    const Model* model, const Public* public, Ranks hand, Lays* lays
) noexcept nogil:
    # The strategy for points. Returns whether the scores could be a reason to leave it.
    cdef const Tables* t = model.tables
    cdef float shares[4]
    cdef int option, place = 0
    cdef Ranks higher = hand
    list_lays(t, &public.spot.play, hand, lays)
    if lays.size == 1:
        return False
    if not public.spot.held[1 - public.spot.play.turn]:
        lay_alone(t, &public.spot.play, hand, lays)
        return False
    unpack_shares(
        t, model.learnt.solution, &model.nodes[public.node], &public.spot, number_of_hand(t, hand),
        shares,
    )
    for option in range(lays.size):
        while highest_rank(higher) != lays.ranks[option]:
            higher -= one_of(highest_rank(higher))
            place += 1
        lays.shares[option] = shares[place]
    return not is_far(public.needs)


cdef inline float stake_at(const Model* model, const int* needs) noexcept nogil:
    # About what a point is worth to the chance of winning. It is the unit of the network's output.
    cdef int pone = min(needs[PONE], <int>FULL_GAME), dealer = min(needs[DEALER], <int>FULL_GAME)
    cdef float win = model.learnt.chances[dealer][pone].win, length = max(pone, dealer) + 1
    return (<float>0.05 + win * (1 - win)) / sqrtf(length) + <float>0.4 / (length * length)


cdef inline void tilt_lays(
    const Model* model, const Public* public, const Holding* mine, Lays* lays, Thought* thought
) noexcept nogil:
    # `lays` comes from solved_lays, and `thought` has room for four options.
    cdef int option
    # The nearer the end, the more it costs to be read, and the less the solution has to say.
    cdef int length = max(public.needs[PONE], public.needs[DEALER]) + 1
    cdef float boldness = 13 * (length + 3) * stake_at(model, public.needs)
    cdef float most = -1e30, floor = <float>0.02 + <float>3 / length
    thought.network = <const float*>model.learnt.lay_network
    thought.size = lays.size
    describe_position(model, public, mine, &thought.shared)
    for option in range(lays.size):
        describe_lay(
            model.tables, public, mine, lays.ranks[option], lays.shares[option],
            &thought.options[option].features,
        )
    think_on(model.tables.path, thought)
    for option in range(lays.size):
        most = max(most, thought.options[option].outputs[0])
    for option in range(lays.size):
        # The floor lets a lay that the solution never makes be tilted into play.
        lays.shares[option] += floor
        lays.shares[option] *= exponential((thought.options[option].outputs[0] - most) * boldness)
    normalise(lays)
    for option in range(lays.size):
        lays.shares[option] *= lays.shares[option] > <float>0.1  # what the floor leaves is dropped
    normalise(lays)


cdef inline void strategy(
    const Model* model, const Public* public, const Holding* mine, Lays* lays
) noexcept nogil:
    # For the seat on turn, which has a card that fits.
    cdef Trace options[4]
    cdef Thought thought
    if solved_lays(model, public, mine.hand, lays):
        thought.options = &options[0]
        tilt_lays(model, public, mine, lays, &thought)
