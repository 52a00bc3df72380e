# What the network that judges the lays is told: about the position, and about each lay.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.hard.lay_rows cimport (
    COARSE, CRIB, EXCHANGE, GRADES, HELD, I_LACK, I_LACK_AFTER_CRIB, I_LACK_ROUGHLY, I_LAID,
    I_NEED, NO_REPLY, PARTS, PILE, POINTS, REPLIES, REST, REST_BY_COUNT, REST_BY_TOP, SCALE, SOLVED,
    STARTER, SURPLUS, THEIR_TIERS, THEY_LACK, THEY_LACK_ROUGHLY, THEY_LAID, THEY_NEED,
)
from crib.core.hard.model cimport Model, part_number
from crib.core.hard.network cimport Features, add_between, add_feature
from crib.core.hard.public_state cimport Holding, PublicState
from crib.core.rules.cards cimport (
    EVERY_RANK, Rank, Ranks, larger_nibbles, lowest_bit, lowest_rank, nibble, one_of, size_of,
)
from crib.core.rules.play cimport Play, add_to_pile, lay_rank, points_by_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.public_play cimport DEALER, PONE

cdef extern from *:
    const float RARE "0.5f"  # how strongly a feature counts, if its family has many rows to learn
    const float MOST_EXCHANGE "1.5f"

cdef struct Answers:
    # A nibble for each reply.
    uint64_t can_lay
    uint64_t points


cdef inline int on_scale(int points) noexcept nogil:
    return min(max(points + SURPLUS, 0), <int>SCALE - 1)


cdef inline void describe_position(
    const Model* model, const PublicState* public, const Holding* mine, Features* features
) noexcept nogil:
    cdef int me = public.state.play.turn, they_need = public.needs[1 - me]
    cdef int laid = part_number(model.tables, public.laid[1 - me])
    cdef int i_laid = part_number(model.tables, public.laid[me])
    cdef float they_lack = (
        they_need - model.hands[1 - me][laid][public.starter_rank] - mine.crib * (me == PONE)
    )
    cdef float i_lack = public.needs[me] - mine.show - mine.crib * (me == DEALER)
    features.size = 0
    add_feature(features, THEY_NEED + me * SCALE + on_scale(they_need), 1)
    add_between(features, THEY_LACK + me * SCALE, SCALE, they_lack + 4 * SURPLUS)
    add_between(features, THEY_LACK_ROUGHLY + me * COARSE, COARSE, they_lack / 6 + 2)
    add_between(features, I_LACK_ROUGHLY + me * COARSE, COARSE, i_lack / 6 + 2)
    add_between(features, CRIB + me * COARSE, COARSE, mine.crib / 2)
    add_feature(features, THEY_LAID + me * PARTS + laid, RARE)
    add_feature(features, I_LAID + me * PARTS + i_laid, RARE)
    add_feature(features, STARTER + public.starter_rank, RARE)
    add_feature(features, HELD + 25 * me + 5 * public.state.held[me] + public.state.held[1 - me], 1)
    add_feature(features, THEIR_TIERS + public.state.tiers[1 - me], 1)


cdef inline uint64_t graded_from(uint64_t grades, int points, int grade) noexcept nogil:
    cdef uint64_t above = <uint64_t>-1 << 4 * max(points, 0) if points < 16 else 0
    return grades & ~above | <uint64_t>-1 // 15 * grade & above


cdef inline uint64_t grades_for(int needs, int lacks) noexcept nogil:
    # A nibble for each number of points pegged: 1 for nothing, 2 for a little, 3 for more, 4 for
    # enough to count out with the show, and 5 for enough to peg out. Grade 0 is for no lay.
    cdef uint64_t grades = graded_from(graded_from(1, 1, 2), 3, 3)
    return graded_from(graded_from(grades, lacks, 4) if lacks > 0 else grades, needs, 5)


cdef inline int best_answer(
    const Tables* t, const Play* play, Ranks hand, uint64_t grades
) noexcept nogil:
    cdef uint64_t points = points_by_rank(t, play)
    cdef int most = 0
    hand &= t.fits[play.count]
    if not hand:
        return 0
    while hand:
        most = max(most, nibble(points, lowest_rank(hand)))
        hand &= hand - 1
    return nibble(grades, most)


cdef inline Answers answers_by_reply(const Tables* t, const Play* play, Ranks hand) noexcept nogil:
    # For each rank that may be laid next, the most that these cards then peg. As in
    # rules/last_cards.pxd, the order of the two makes no difference to that.
    cdef Answers answers = Answers(0, 0)
    cdef Play after
    hand &= t.fits[play.count]
    while hand:
        after = play[0]
        add_to_pile(&after, lowest_rank(hand))
        answers.can_lay |= t.fits[after.count]
        answers.points = larger_nibbles(
            answers.points, points_by_rank(t, &after) & t.fits[after.count]
        )
        hand -= one_of(lowest_rank(hand))
    return answers


cdef inline void describe_exchange(
    const Tables* t, const PublicState* public, const Play* after, Ranks rest, Ranks seen,
    int i_need, int i_lack, Features* features,
) noexcept nogil:
    # The next two cards, worked out here because a network is slow to learn sums. Cards count in
    # quarters, and one that the opponent has declined to peg with is only a quarter as likely.
    cdef int me = after.turn, left = public.state.held[me] - 1, held = public.state.held[1 - me]
    cdef int rank, cards, cell, _card, unseen = 0, too_high = 0, size = features.size
    cdef int fitting = size_of(t.fits[after.count] & EVERY_RANK)
    cdef uint64_t theirs = grades_for(public.needs[1 - me], 0), mine = grades_for(i_need, i_lack)
    cdef uint64_t replies = points_by_rank(t, after), cells = 0
    cdef uint8_t counts[GRADES * GRADES]
    cdef Answers answers = answers_by_reply(t, after, rest)
    cdef float stuck = 1
    memset(counts, 0, sizeof(counts))
    for rank in range(13 - public.state.tiers[1 - me], 13):
        cards = max(0, 4 - nibble(seen, rank)) << 2 - 2 * nibble(public.declined[1 - me], rank)
        unseen += cards
        if rank >= fitting:
            too_high += cards
            continue
        cell = GRADES * nibble(theirs, nibble(replies, rank))
        cell += nibble(mine, nibble(answers.points, rank)) & nibble(answers.can_lay, rank)
        counts[cell] += cards
        cells |= <uint64_t>1 << cell
        features.rows[size] = REPLIES + (13 * me + rank) * GRADES * GRADES + cell
        features.times[size] = cards / <float>12
        size += cell > GRADES + 1  # it is kept only if something happens
    features.size = size
    while cells:
        cell = lowest_bit(cells)
        add_feature(
            features, EXCHANGE + (left - 1) * GRADES * GRADES + cell,
            min(<float>(counts[cell] * (held + 1)) / (unseen + 4), MOST_EXCHANGE),
        )
        cells &= cells - 1
    if too_high:
        for _card in range(held):
            stuck *= <float>too_high / unseen
        add_feature(
            features,
            NO_REPLY + (2 * (left - 1) + (i_need == 1 or i_lack == 1)) * GRADES
            + best_answer(t, after, rest, mine),
            2 * stuck,
        )


cdef inline void describe_lay(
    const Tables* t, const PublicState* public, const Holding* mine, Rank rank, float chance,
    Features* features,
) noexcept nogil:
    cdef Play play = public.state.play
    cdef int me = play.turn, points = lay_rank(t, &play, rank), i_need = public.needs[me] - points
    cdef int other, left = public.state.held[me] - 1
    cdef Ranks rest = mine.hand - one_of(rank)
    cdef Ranks seen = (
        mine.hand + mine.threw + public.laid[0] + public.laid[1] + one_of(public.starter_rank)
    )
    features.size = 0
    add_feature(features, I_NEED + me * SCALE + on_scale(i_need), 1)
    add_feature(features, I_LACK + me * SCALE + on_scale(i_need - mine.show), 1)
    if me == DEALER:
        add_between(features, I_LACK_AFTER_CRIB, SCALE, i_need - mine.show - mine.crib + 8)
    add_feature(features, POINTS + points, 1)
    add_between(features, SOLVED + 4 * (left - 1), 4, 3 * chance)
    add_feature(features, PILE + 13 * play.count + rank, 1)
    add_feature(features, REST + me * PARTS + part_number(t, rest), 1)
    describe_exchange(t, public, &play, rest, seen, i_need, i_need - mine.show, features)
    while rest:
        other = lowest_rank(rest)
        add_feature(features, REST_BY_COUNT + 13 * play.count + other, RARE)
        add_feature(features, REST_BY_TOP + ((left - 1) * 13 + rank) * 13 + other, RARE)
        rest -= one_of(other)
