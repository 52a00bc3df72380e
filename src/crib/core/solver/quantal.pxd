# A weak player, as a quantal response. It follows a strategy loosely, and makes too much of what is
# in front of it: the points on offer, and those that it lays itself open to. Solving against a
# share of it makes a strategy punish weak play.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport Rank, sum_nibbles
from crib.core.rules.exponential cimport exponential
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.public_play cimport PublicPlay

cdef extern from *:
    const double GREED "3.0"      # so a third of a point makes a lay e times likelier
    const float LOOSENESS "0.5f"  # the weight of a lay that the strategy never makes


cdef inline float points_open(uint64_t replies, int cards) noexcept nogil:
    # About what so many unknown cards would peg, from the points for each rank.
    return <float>sum_nibbles(replies) * cards / 13


cdef inline float temptation_of(const Tables* t, const PublicPlay* state, Rank rank) noexcept nogil:
    # For a rank that fits.
    cdef Play play = state.play
    cdef int points = lay_rank(t, &play, rank)
    cdef uint64_t replies = points_by_rank(t, &play) & t.fits[play.count]
    return exponential(GREED * (points - points_open(replies, state.held[1 - play.turn])))


cdef inline float quantal_weight(float chance, float temptation) noexcept nogil:
    # For a legal card that the strategy lays with that chance.
    return (chance + LOOSENESS) * temptation
