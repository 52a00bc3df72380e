# The points and the chances of each throw.
#
# A throw's points move the scores, and the chances at the moved scores are a first estimate. A
# network corrects that for the spread of the hand, the order of counting and the way a keep pegs.

from libc.string cimport memset

from crib.core.hard.means cimport over_starters
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport (
    OUTPUTS, Activations, Features, Trace, add_between, add_feature, chance_from, forward_on,
)
from crib.core.hard.outcomes cimport FULL_GAME, NEEDS, Outcome, possible
from crib.core.hard.throw_rows cimport (
    AFTER_HAND, BEFORE_THE_DEAL, COARSE, FINE, I_LACK, I_LACK_ROUGHLY, I_NEED, KEPT, SURPLUS,
    THEY_LACK, THEY_LACK_ROUGHLY, THEY_NEED, THREE_KEPT, THROWN,
)
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, Seat, card_bit, list_cards, list_throws, one_suit, ranks_of,
)
from crib.core.rules.multisets cimport index_of_cards, pair_index
from crib.core.rules.show cimport nobs_points, show_flush
from crib.core.rules.tables cimport PAIRS, TRIPLES, Tables
from crib.core.solver.public_play cimport DEALER, PONE

cdef extern from *:
    # A seat's usual points, which only centre the first estimate.
    const double USUAL_HAND "8.0"
    const float USUAL_CRIB "4.7f"
    const float DEALERS_EDGE "1.3f"  # in the pegging
    const float CRIB_FLUSH "(float)(5.0 / 120)"  # three more of a suit come about one time in 120
    # How strongly a feature counts, by the cards that it names.
    const float TWO_CARDS "0.25f"
    const float THREE_CARDS "0.125f"

cdef enum:
    TOTALS = 30
    STARTERS = 46

cdef struct Throw:
    Cards thrown
    float pegging
    float mine        # the points that I expect, over a seat's usual
    float theirs
    int starters[TOTALS]  # how many give the hand each total
    float logits[OUTPUTS]
    Outcome outcome
    float value       # by which it is chosen

cdef struct Throws:
    int size
    Throw options[THROWS]
    float policy[THROWS]
    Trace traces[THROWS]
    Activations batch


cdef inline float points_of(const Throw* throw) noexcept nogil:
    return throw.mine - throw.theirs


cdef inline void expect_points(
    const Model* model, Seat seat, int keep, float show, float crib, Throw* throw
) noexcept nogil:
    cdef float behind = DEALERS_EDGE if seat == PONE else -DEALERS_EDGE
    throw.pegging = model.learnt.pegging[seat][keep]
    throw.mine = show - USUAL_HAND + crib * (seat == DEALER)
    throw.theirs = crib * (seat == PONE)
    throw.mine += (throw.pegging + behind) / 2
    throw.theirs -= (throw.pegging + behind) / 2


cdef inline void count_throw(
    const Model* model, Cards hand, Seat seat, Throw* throw
) noexcept nogil:
    cdef const Tables* t = model.tables
    cdef Cards kept = hand ^ throw.thrown, unseen = PACK ^ hand
    cdef int keep = index_of_cards(t, kept, 4), rank, suit, by_suit, points, total = 0
    cdef float crib = over_starters(
        model.cribs[seat][index_of_cards(t, throw.thrown, 2)], ranks_of(unseen)
    )
    memset(throw.starters, 0, sizeof(throw.starters))
    for suit in range(4):
        by_suit = show_flush(kept, suit, False) + nobs_points(kept, suit)
        for rank in range(13):
            points = min(t.show[keep][rank] + by_suit, <int>TOTALS - 1)
            throw.starters[points] += unseen >> 4 * rank + suit & 1
            total += points * (unseen >> 4 * rank + suit & 1)
    crib += one_suit(throw.thrown) * CRIB_FLUSH - USUAL_CRIB
    expect_points(model, seat, keep, total / <float>STARTERS, crib, throw)


cdef inline void count_throws(
    const Model* model, Cards hand, Seat seat, Throws* throws
) noexcept nogil:
    cdef Cards pairs[THROWS]
    cdef int option
    list_throws(hand, pairs)
    throws.size = THROWS
    for option in range(THROWS):
        throws.options[option].thrown = pairs[option]
        count_throw(model, hand, seat, &throws.options[option])


cdef inline void estimate(
    const Model* model, Seat seat, const int* needs, Throw* throw
) noexcept nogil:
    # Between the four whole scores around the moved ones. Past the start, the slope goes on.
    cdef float dealer = max(needs[DEALER] - (throw.mine if seat == DEALER else throw.theirs), 1)
    cdef float pone = max(needs[PONE] - (throw.mine if seat == PONE else throw.theirs), 1)
    cdef float past = max(max(dealer, pone) - FULL_GAME, 0)
    cdef int row, column, n, output
    cdef float near, far
    dealer, pone = max(dealer - past, 1), max(pone - past, 1)
    row, column = min(<int>dealer, <int>FULL_GAME - 1), min(<int>pone, <int>FULL_GAME - 1)
    for n in range(OUTPUTS):
        output = n if seat == DEALER or not n else OUTPUTS - n
        near = model.learnt.logits[row][column][output]
        near += (pone - column) * (model.learnt.logits[row][column + 1][output] - near)
        far = model.learnt.logits[row + 1][column][output]
        far += (pone - column) * (model.learnt.logits[row + 1][column + 1][output] - far)
        near += (dealer - row) * (far - near)
        throw.logits[n] = near if seat == DEALER or n else -near


cdef inline void describe_needs(Features* features, int role, int mine, int theirs) noexcept nogil:
    features.size = 0
    add_feature(features, I_NEED + role * NEEDS + mine, 1)
    add_feature(features, THEY_NEED + role * NEEDS + theirs, 1)


cdef inline void describe_roughly(
    Features* features, int role, float mine, float theirs
) noexcept nogil:
    add_between(features, I_LACK_ROUGHLY + role * COARSE, COARSE, (mine + SURPLUS) / 6)
    add_between(features, THEY_LACK_ROUGHLY + role * COARSE, COARSE, (theirs + SURPLUS) / 6)


cdef inline void describe_throw(
    const Tables* t, Cards hand, Seat seat, const int* needs, const Throw* throw, Features* features
) noexcept nogil:
    cdef float i_lack = needs[seat] - throw.mine, they_lack = needs[1 - seat] - throw.theirs
    cdef int kept[4]
    cdef int points, one, other, pair, three
    features.size = 0
    describe_roughly(features, seat, i_lack, they_lack)
    add_between(features, I_LACK + seat * FINE, FINE, i_lack + SURPLUS)
    add_between(features, THEY_LACK + seat * FINE, FINE, they_lack + SURPLUS)
    for points in range(TOTALS):
        if throw.starters[points]:
            add_feature(
                features, AFTER_HAND + seat * FINE + max(needs[seat] - points, 0),
                throw.starters[points] / <float>(STARTERS // 2),
            )
    list_cards(hand ^ throw.thrown, kept)
    for one in range(4):
        for other in range(one):
            add_feature(
                features, KEPT + seat * PAIRS + pair_index(kept[other] >> 2, kept[one] >> 2),
                TWO_CARDS,
            )
        three = index_of_cards(t, hand ^ throw.thrown ^ card_bit(kept[one]), 3)
        add_feature(features, THREE_KEPT + seat * TRIPLES + three, THREE_CARDS)
    if throw.thrown:
        pair = index_of_cards(t, throw.thrown, 2)
        add_feature(features, THROWN + seat * PAIRS + pair, TWO_CARDS)


cdef inline void judge_throws(
    const Model* model, Cards hand, Seat seat, const int* needs, Throws* throws
) noexcept nogil:
    # Gives each counted throw its Outcome.
    cdef Throw* throw
    cdef int option, n
    throws.batch.network = <const float*>model.learnt.throw_network
    throws.batch.size, throws.batch.stack = throws.size, seat
    throws.batch.options = &throws.traces[0]
    describe_needs(&throws.batch.shared, seat, needs[seat], needs[1 - seat])
    for option in range(throws.size):
        throw = &throws.options[option]
        describe_throw(model.tables, hand, seat, needs, throw, &throws.traces[option].features)
    forward_on(model.tables.path, &throws.batch)
    for option in range(throws.size):
        throw = &throws.options[option]
        estimate(model, seat, needs, throw)
        for n in range(OUTPUTS):
            throw.logits[n] += throws.traces[option].outputs[n]
        throw.outcome = possible(
            Outcome(
                chance_from(throw.logits[0]), chance_from(throw.logits[1]),
                chance_from(throw.logits[2]),
            ),
            needs[seat], needs[1 - seat],
        )


cdef inline Outcome judge_keep(
    const Model* model, Cards kept, int show, float crib, Seat seat, const int* needs
) noexcept nogil:
    # As the play opens, with the show and the mean crib known.
    cdef Throws throws
    cdef Throw* throw = &throws.options[0]
    cdef int keep = index_of_cards(model.tables, kept, 4)
    memset(throw, 0, sizeof(Throw))
    throws.size, throw.starters[show] = 1, STARTERS
    expect_points(model, seat, keep, show, crib - USUAL_CRIB, throw)
    judge_throws(model, kept, seat, needs, &throws)
    return throw.outcome


cdef inline void judge_scores(
    const Model* model, int dealer, int pone, Throws* throws
) noexcept nogil:
    # The logits before a deal are the outputs of the one option.
    throws.batch.network = <const float*>model.learnt.throw_network
    throws.batch.size, throws.batch.stack = 1, BEFORE_THE_DEAL
    throws.batch.options = &throws.traces[0]
    describe_needs(&throws.batch.shared, BEFORE_THE_DEAL, dealer, pone)
    throws.traces[0].features.size = 0
    describe_roughly(&throws.traces[0].features, BEFORE_THE_DEAL, dealer, pone)
    forward_on(model.tables.path, &throws.batch)
