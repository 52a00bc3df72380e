# The play as an onlooker sees it: the ranks laid and the goes, and neither hand.
#
# A go shows that a seat holds only high cards. So this folder numbers ranks from the king down, as
# "tiers", and the hands that a seat may still hold are always the first so many of their size.

from crib.core.rules.cards cimport EVERY_RANK, Ranks, lowest_rank, one_of, size_of
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport Play, lay_rank, pass_turn
from crib.core.rules.tables cimport Tables

cdef enum:
    PONE, DEALER

cdef struct Spot:
    Play play     # its turn is the seat that must lay or say go
    int last      # the seat that laid last
    int held[2]
    int tiers[2]  # how many tiers its cards may be of


cdef inline int flip(int rank_or_tier) noexcept nogil:
    return 12 - rank_or_tier


cdef inline Ranks flip_all(Ranks hand) noexcept nogil:
    cdef Ranks flipped = 0
    while hand:
        flipped += one_of(flip(lowest_rank(hand)))
        hand -= one_of(lowest_rank(hand))
    return flipped


cdef inline int number_of_hand(const Tables* t, Ranks hand) noexcept nogil:
    return index_of_ranks(t, flip_all(hand))


cdef inline int hands_of(const Tables* t, int size, int tiers) noexcept nogil:
    return t.place[size - 1][tiers] if size else 1


cdef inline int hands_at(const Tables* t, const Spot* spot, int seat) noexcept nogil:
    return hands_of(t, spot.held[seat], spot.tiers[seat])


cdef inline int too_high(const Tables* t, const Spot* spot) noexcept nogil:
    # How many tiers would pass 31.
    return 13 - size_of(t.fits[spot.play.count] & EVERY_RANK)


cdef inline int hands_stuck(const Tables* t, const Spot* spot) noexcept nogil:
    # How many of the hands of the seat on turn must say go.
    return hands_of(t, spot.held[spot.play.turn], too_high(t, spot))


cdef inline Spot opening_spot() noexcept nogil:
    cdef Spot spot
    spot.play, spot.last = Play(0, 0, PONE), DEALER
    spot.held[PONE] = spot.held[DEALER] = 4
    spot.tiers[PONE] = spot.tiers[DEALER] = 13
    return spot


cdef inline int settle(const Tables* t, Spot* spot) noexcept nogil:
    # A seat is asked unless it is known to have no card that fits.
    cdef int high = too_high(t, spot), same = spot.last, other = 1 - spot.last
    spot.play.turn = same
    return pass_turn(
        &spot.play,
        (spot.held[other] > 0) & (spot.tiers[other] > high),
        (spot.held[same] > 0) & (spot.tiers[same] > high),
        spot.held[other] > 0,
    )


cdef inline int lay_at(const Tables* t, Spot* spot, int tier) noexcept nogil:
    # This and go_at return the points that `spot.last` pegs.
    cdef int points = lay_rank(t, &spot.play, flip(tier))
    spot.last = spot.play.turn
    spot.held[spot.last] -= 1
    return points + settle(t, spot)


cdef inline int go_at(const Tables* t, Spot* spot) noexcept nogil:
    spot.tiers[spot.play.turn] = too_high(t, spot)
    return settle(t, spot)
