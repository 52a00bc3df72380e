# What the belief says of the opponent's cards, and of its next move.

from crib.core.evaluator.fours cimport total_of
from crib.core.evaluator.kinds cimport ByKind
from crib.core.evaluator.search cimport Search, split_by_lay
from crib.core.hard.public_state cimport PublicState, is_over, lay_on
from crib.core.oracles.exchanges cimport NO_CARD, Exchanges, add_holding
from crib.core.rules.cards cimport Rank, RankSet, lowest_rank, value_of
from crib.core.rules.tables cimport Tables
from crib.core.solver.public_play cimport flip, flip_all, hands_of, hands_stuck, too_high


cdef inline double sum_reach(const ByKind* reach, int hands) noexcept nogil:
    cdef double total = 0
    cdef int hand
    for hand in range(hands):
        total += total_of(reach[hand])
    return total


cdef inline int expect_reply(Search* search, Rank rank, double* replies) except -1 nogil:
    # There is none to a card that wins.
    cdef const Tables* t = search.model.tables
    cdef PublicState after = search.evidence.public
    cdef int them = 1 - search.evidence.me, size = after.state.held[them], tier, rests
    cdef int count = after.state.play.count + value_of(rank)
    cdef const ByKind* rows
    lay_on(search.model, &after, rank)
    if is_over(&after) or not size:
        return 0
    if after.state.play.turn != them or after.state.play.count != count % 31:
        replies[NO_CARD] = 1
        return 0
    rests = hands_of(t, size - 1, after.state.tiers[them])
    replies[NO_CARD] = sum_reach(search.belief.reach, hands_stuck(t, &after.state))
    rows = split_by_lay(search, &after, search.belief.reach)
    for tier in range(too_high(t, &after.state), after.state.tiers[them]):
        replies[flip(tier)] = sum_reach(rows + tier * t.multisets[size - 1], rests)
    return 0


cdef inline int expect_replies(Search* search, RankSet legal, Exchanges* found) except -1 nogil:
    # From the belief that the search holds.
    cdef int hand, size = search.evidence.public.state.held[1 - search.evidence.me]
    for hand in range(search.belief.size):
        add_holding(
            found, flip_all(search.model.tables.multiset[size][hand]),
            total_of(search.belief.reach[hand]),
        )
    while legal:
        expect_reply(search, lowest_rank(legal), found.replies[lowest_rank(legal)])
        legal &= legal - 1
    return 0
