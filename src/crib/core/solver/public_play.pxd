# The play as an onlooker sees it: the ranks laid and the goes, and neither hand.
#
# A go shows that a seat holds only high cards. So this folder numbers ranks from the king down, as
# "tiers", and the hands that a seat may still hold are always the first so many of their size.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport EVERY_RANK, Ranks, Seat, Tier, size_of
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport Play, lay_rank, pass_turn
from crib.core.rules.tables cimport Tables

cdef extern from "bits.h" nogil:
    uint64_t swap_bytes(uint64_t x)

cdef enum:
    PONE, DEALER

cdef struct PublicPlay:
    Play play     # its turn is the seat that must lay or say go
    Seat last     # the seat that laid last
    int held[2]
    int tiers[2]  # how many tiers its cards may be of


cdef inline int flip(int rank_or_tier) noexcept nogil:
    return 12 - rank_or_tier


cdef inline Ranks flip_all(Ranks hand) noexcept nogil:
    cdef uint64_t nibbles = 0x0F0F0F0F0F0F0F0F
    return swap_bytes((hand & nibbles) << 4 | hand >> 4 & nibbles) >> 4 * (16 - 13)


cdef inline int number_of_hand(const Tables* t, Ranks hand) noexcept nogil:
    return index_of_ranks(t, flip_all(hand))


cdef inline int hands_of(const Tables* t, int size, int tiers) noexcept nogil:
    return t.place[size - 1][tiers] if size else 1


cdef inline int hands_at(const Tables* t, const PublicPlay* state, Seat seat) noexcept nogil:
    return hands_of(t, state.held[seat], state.tiers[seat])


cdef inline int too_high(const Tables* t, const PublicPlay* state) noexcept nogil:
    # How many tiers would pass 31.
    return 13 - size_of(t.fits[state.play.count] & EVERY_RANK)


cdef inline int hands_stuck(const Tables* t, const PublicPlay* state) noexcept nogil:
    # How many of the hands of the seat on turn must say go.
    return hands_of(t, state.held[state.play.turn], too_high(t, state))


cdef inline PublicPlay opening_state() noexcept nogil:
    cdef PublicPlay state
    state.play, state.last = Play(0, 0, PONE), DEALER
    state.held[PONE] = state.held[DEALER] = 4
    state.tiers[PONE] = state.tiers[DEALER] = 13
    return state


cdef inline int settle(const Tables* t, PublicPlay* state) noexcept nogil:
    # A seat is asked unless it is known to have no card that fits.
    cdef int high = too_high(t, state), same = state.last, other = 1 - state.last
    state.play.turn = same
    return pass_turn(
        &state.play,
        (state.held[other] > 0) & (state.tiers[other] > high),
        (state.held[same] > 0) & (state.tiers[same] > high),
        state.held[other] > 0,
    )


cdef inline int lay_at(const Tables* t, PublicPlay* state, Tier tier) noexcept nogil:
    # This and go_at return the points that `state.last` pegs.
    cdef int points = lay_rank(t, &state.play, flip(tier))
    state.last = state.play.turn
    state.held[state.last] -= 1
    return points + settle(t, state)


cdef inline int go_at(const Tables* t, PublicPlay* state) noexcept nogil:
    state.tiers[state.play.turn] = too_high(t, state)
    return settle(t, state)
