# The oneply player, fixed for good: the baseline that strength is quoted against.
# Its figures are scaled to whole numbers, so that ties are exact.

from libc.limits cimport INT_MIN
from libc.stdint cimport uint16_t, uint64_t

from crib.core.players.throw_rule cimport four_of_a_suit, keep_the_best, with_tie_break
from crib.core.rules.cards cimport (
    EVERY_RANK, JACK, PACK, THROWS, Cards, Ranks, RankSet, card_bit, count_suit, highest_rank,
    lowest_bit, lowest_rank, nibble, ranks_of, ranks_present, value_of,
)
from crib.core.rules.crib_odds cimport CribOdds, crib_total, odds_against_unknown
from crib.core.rules.multisets cimport index_keeps
from crib.core.rules.play cimport Play, add_to_pile, points_by_rank
from crib.core.rules.rng cimport draw
from crib.core.rules.show cimport flush_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.rules.view cimport View, legal_cards, opponent_holds, unseen_in_play

cdef extern from *:
    const uint64_t EVERY_BYTE "0x0101010101010101ULL"

cdef enum:
    CRIBS = 50 * 49 // 2 * 48  # two more cards and a starter from the other fifty

cdef struct Oneply:
    long long cribs[2][PAIRS]  # as pone, as dealer: what a throw adds to a value
    uint16_t shows[KEEPS]      # a keep's points by ranks, summed over the other 48 cards


cdef inline void fill_oneply(const Tables* t, Oneply* oneply) noexcept nogil:
    cdef CribOdds odds
    cdef Cards thrown
    cdef long long total
    cdef int pair, keep, rank
    for pair in range(PAIRS):
        thrown = (
            card_bit(4 * lowest_rank(t.multiset[2][pair]))
            | card_bit(4 * highest_rank(t.multiset[2][pair]) + 1)
        )
        odds_against_unknown(t, PACK ^ thrown, &odds)
        total = 46 * <long long>crib_total(t, &odds, thrown)
        oneply.cribs[False][pair] = with_tie_break(-total, pair)
        oneply.cribs[True][pair] = with_tie_break(total, pair)
    for keep in range(KEEPS):
        for rank in range(13):
            oneply.shows[keep] += (4 - nibble(t.multiset[4][keep], rank)) * t.show[keep][rank]


cdef inline int flush_total(Cards hand, Cards suited) noexcept nogil:
    # Over the unseen starters, for four cards of that suit. Without any, it is never used.
    cdef int alike = count_suit(PACK ^ hand, lowest_bit(suited | card_bit(52)) & 3)
    return alike * flush_points(True, True, False) + (46 - alike) * flush_points(True, False, False)


cdef inline Cards oneply_throw(
    const Tables* t, const Oneply* oneply, const View* view, uint64_t word
) noexcept nogil:
    # A keep's total is hand_total, less the nobs of all six cards, which every throw shares.
    cdef const long long* cribs = oneply.cribs[view.dealer]
    cdef Cards hand = view.hand, rest = hand, suited = four_of_a_suit(hand)
    cdef Cards cards[6]
    cdef Cards throws[THROWS]
    cdef long long total
    cdef long long values[THROWS]
    cdef int ranks[6]
    cdef int nobs[6]
    cdef int keeps[THROWS]
    cdef int low, high, keep, option = 0, flush = flush_total(hand, suited)
    for low in range(6):
        cards[low], ranks[low] = rest & -rest, lowest_rank(rest)
        nobs[low] = (ranks[low] == JACK) * count_suit(PACK ^ hand, lowest_bit(rest) & 3)
        rest &= rest - 1
    index_keeps(t, ranks, keeps)
    for low in range(5):
        for high in range(low + 1, 6):
            keep, throws[option] = keeps[option], cards[low] | cards[high]
            total = (
                oneply.shows[keep] - t.show[keep][ranks[low]] - t.show[keep][ranks[high]]
                - nobs[low] - nobs[high] + flush * (not (hand ^ throws[option]) & ~suited)
            )
            values[option] = (
                with_tie_break(CRIBS * total, 0) + cribs[ranks[low] + t.place[1][ranks[high]]]
            )
            option += 1
    return throws[draw(&word, keep_the_best(throws, values))]


cdef inline int sum_over(Ranks cards, uint64_t points) noexcept nogil:
    # Each rank's points times its cards. A byte gathers two ranks, and the sum stays below 256.
    cdef uint64_t part, total = 0
    cdef int bit
    for bit in range(3):
        part = points & 15 * (cards >> bit & EVERY_RANK)
        total += (part & 15 * EVERY_BYTE) + (part >> 4 & 15 * EVERY_BYTE) << bit
    return <int>(total * EVERY_BYTE >> 56)


cdef inline int oneply_lay(const Tables* t, const View* view) noexcept nogil:
    cdef RankSet legal = ranks_present(legal_cards(t, view))
    cdef int held, unseen_count, rank, replies, value, best = INT_MIN
    cdef uint64_t points
    cdef Ranks unseen
    cdef Play play
    if not legal & legal - 1:
        return lowest_rank(legal)
    unseen, held = ranks_of(unseen_in_play(view)), opponent_holds(view)
    points, unseen_count = points_by_rank(t, &view.play), 45 - (4 - held)
    while legal:
        rank, play = lowest_rank(legal), view.play
        legal &= legal - 1
        add_to_pile(&play, rank)
        replies = sum_over(unseen, points_by_rank(t, &play) & t.fits[play.count])
        value = (100 * nibble(points, rank) + value_of(rank)) * unseen_count - 100 * held * replies
        best = max(best, 16 * value + rank)  # so the highest rank wins a tie
    return best & 15
