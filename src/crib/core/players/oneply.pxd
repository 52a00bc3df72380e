# The oneply player, fixed for good: the baseline that strength is quoted against.
# Its figures are scaled to whole numbers, so that ties are exact.

from libc.stdint cimport uint64_t

from crib.core.players.throw_rule cimport keep_the_best, with_tie_break
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, Ranks, card_bit, highest_rank, list_throws, lowest_rank, nibble, ranks_of,
    value_of,
)
from crib.core.rules.crib_odds cimport CribOdds, crib_total, hand_total, odds_against_unknown
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.rng cimport draw
from crib.core.rules.tables cimport PAIRS, Tables
from crib.core.rules.view cimport View, legal_cards, opponent_holds, unseen_in_play

cdef enum:
    CRIBS = 50 * 49 // 2 * 48  # two more cards and a starter from the other fifty

cdef struct Oneply:
    long long cribs[PAIRS]


cdef inline void fill_oneply(const Tables* t, Oneply* oneply) noexcept nogil:
    cdef CribOdds odds
    cdef Cards thrown
    cdef int pair
    for pair in range(PAIRS):
        thrown = (
            card_bit(4 * lowest_rank(t.multiset[2][pair]))
            | card_bit(4 * highest_rank(t.multiset[2][pair]) + 1)
        )
        odds_against_unknown(t, PACK ^ thrown, &odds)
        oneply.cribs[pair] = <long long>crib_total(t, &odds, thrown)


cdef inline Cards oneply_throw(
    const Tables* t, const Oneply* oneply, const View* view, uint64_t word
) noexcept nogil:
    cdef Cards throws[THROWS]
    cdef long long values[THROWS]
    cdef int option, pair
    list_throws(view.hand, throws)
    for option in range(THROWS):
        pair = index_of_cards(t, throws[option], 2)
        values[option] = with_tie_break(
            <long long>CRIBS * hand_total(t, view.hand ^ throws[option], PACK ^ view.hand)
            + (46 if view.dealer else -46) * oneply.cribs[pair],
            pair,
        )
    return throws[draw(&word, keep_the_best(throws, values))]


cdef inline int oneply_lay(const Tables* t, const View* view) noexcept nogil:
    cdef Ranks unseen = ranks_of(unseen_in_play(view))
    cdef int held = opponent_holds(view)
    cdef int unseen_count = 45 - (4 - held)
    cdef Cards legal = legal_cards(t, view)
    cdef int rank, reply, points, replies, value, best = 0, choice = -1
    cdef uint64_t reply_points
    cdef Play play
    while legal:
        rank = lowest_rank(legal)
        legal &= legal - 1
        play = view.play
        points = lay_rank(t, &play, rank)
        reply_points = points_by_rank(t, &play) & t.fits[play.count]
        replies = 0
        while reply_points:
            reply = lowest_rank(reply_points)
            replies += nibble(unseen, reply) * nibble(reply_points, reply)
            reply_points &= ~(<uint64_t>15 << 4 * reply)
        value = (100 * points + value_of(rank)) * unseen_count - 100 * held * replies
        if choice < 0 or value >= best:
            best, choice = value, rank
    return choice
