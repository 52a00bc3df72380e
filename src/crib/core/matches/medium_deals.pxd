# Plays whole deals of medium against medium, many at once, ahead of the games that they belong to.
#
# medium never looks at the score, and its luck only picks among cards of one rank. So a deal goes
# the same way in both games of a pair, unless such a pick makes or breaks nobs or a crib's flush.

from libc.stdint cimport uint64_t

from crib.core.matches.builtin cimport PlayerTables
from crib.core.players.medium cimport medium_choice
from crib.core.players.throw_rule cimport throw_by_rule
from crib.core.rules.cards cimport (
    Cards, Ranks, count_suit, lowest_rank, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.play cimport Play, add_to_pile, pass_turn, pass_turn_between, points_by_rank
from crib.core.rules.show cimport nobs_points, show_points
from crib.core.rules.tables cimport Tables

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_play_deals)"""
    void play_deals_on "crib_play_deals_on"(int path, DealsJob* job)

cdef enum:
    DEALS_AT_ONCE = 16

cdef struct MediumDeal:
    uint64_t key        # in: of the pair
    uint64_t number     # in: seat 0 deals the even ones
    Deal deal
    Cards thrown[2]     # by seat
    Ranks held[2]
    Play play
    uint64_t pegged[2]  # by seat: a byte for each lay of the deal, the first lowest
    int shows[3]        # the pone's hand, the dealer's, the crib
    bint needs_luck     # if so, the shows may be wrong

cdef struct DealsJob:
    const PlayerTables* fixed
    int size
    MediumDeal deals[DEALS_AT_ONCE]


cdef inline void throw_both(const PlayerTables* fixed, MediumDeal* one) noexcept nogil:
    cdef int seat, dealer = one.number & 1
    for seat in range(2):
        one.thrown[seat] = throw_by_rule(
            fixed.tables, &fixed.medium[seat == dealer], one.deal.hands[seat], 0
        )
        one.held[seat] = ranks_of(one.deal.hands[seat] ^ one.thrown[seat])
        one.pegged[seat] = 0


cdef inline void lay_next(const Tables* t, MediumDeal* one, int laid) noexcept nogil:
    # For a constant `laid`, most of the work of the first two cards and the last compiles away.
    cdef Play play = one.play if laid else Play(0, 0, 1 - (one.number & 1))
    cdef int seat = play.turn
    cdef Ranks held = one.held[seat]
    cdef uint64_t points = points_by_rank(t, &play) if laid else 0
    cdef int go, rank = lowest_rank(held) if laid == 7 else medium_choice(
        ranks_present(held) & t.fits[play.count], points, t.safe[play.count]
    )
    add_to_pile(&play, rank)
    held -= one_of(rank)
    if laid < 2 or laid == 7:  # any card fits, or none is left
        go = pass_turn(&play, laid < 2, laid < 2, laid < 2)
    else:
        go = pass_turn_between(t, &play, held, one.held[seat ^ 1])
    one.play, one.held[seat] = play, held
    one.pegged[seat] |= <uint64_t>(nibble(points, rank) + go) << 8 * laid


cdef inline int pegged_in_all(const MediumDeal* one, int seat) noexcept nogil:
    # The product gathers every byte in the highest.
    return <int>(one.pegged[seat] * 0x0101010101010101ULL >> 56)


cdef inline int pegged_at(const MediumDeal* one, int seat, int laid) noexcept nogil:
    return <int>(one.pegged[seat] >> 8 * laid & 255)


cdef inline Cards picked_among(Cards hand, Cards thrown) noexcept nogil:
    # The cards of each rank that is both kept and thrown.
    return hand & 15 * (ranks_present(thrown) & ranks_present(hand ^ thrown))


cdef inline void show_all(const Tables* t, MediumDeal* one) noexcept nogil:
    cdef int dealer = one.number & 1, starter = one.deal.starter
    cdef const Cards* hands = one.deal.hands
    cdef Cards crib = one.thrown[0] | one.thrown[1]
    cdef Cards picks = picked_among(hands[0], one.thrown[0]) | picked_among(hands[1], one.thrown[1])
    one.shows[0] = show_points(t, hands[1 - dealer] ^ one.thrown[1 - dealer], starter, False)
    one.shows[1] = show_points(t, hands[dealer] ^ one.thrown[dealer], starter, False)
    one.shows[2] = show_points(t, crib, starter, True)
    one.needs_luck = nobs_points(picks, starter) | (count_suit(crib | picks, starter & 3) >= 4)


cdef inline void play_deals "crib_play_deals"(void* argument) noexcept nogil:
    # Each step of a deal waits on the one before, so the deals take each step together.
    cdef DealsJob* job = <DealsJob*>argument
    cdef const PlayerTables* fixed = job.fixed
    cdef const Tables* t = fixed.tables
    cdef MediumDeal* deals = job.deals
    cdef Py_ssize_t n, size = job.size
    cdef int laid
    for n in range(size):
        deal_cards(deals[n].key, deals[n].number, &deals[n].deal)
    for n in range(size):
        throw_both(fixed, &deals[n])
    for n in range(size):
        lay_next(t, &deals[n], 0)
        lay_next(t, &deals[n], 1)
    for laid in range(2, 7):
        for n in range(size):
            lay_next(t, &deals[n], laid)
    for n in range(size):
        lay_next(t, &deals[n], 7)
        show_all(t, &deals[n])
