# The fallible player: it follows a strategy loosely, and makes too much of what is in front of it,
# the points on offer and those that it lays itself open to. Solving against a share of it makes a
# strategy punish weak play, and gives a belief after any lay at all.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport nibble
from crib.core.rules.exponential cimport exponential
from crib.core.rules.play cimport Play, lay_rank, points_by_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.spot cimport Spot


cdef inline float temptation_of(const Tables* t, const Spot* spot, int rank) noexcept nogil:
    # For a rank that fits. A third of a point makes a lay e times likelier.
    cdef Play play = spot.play
    cdef int reply, open_to = 0, points = lay_rank(t, &play, rank)
    cdef uint64_t replies = points_by_rank(t, &play) & t.fits[play.count]
    for reply in range(13):
        open_to += nibble(replies, reply)
    return exponential(3 * (points - <float>open_to * spot.held[1 - play.turn] / 13))


cdef inline float appeal_of(float share, float temptation) noexcept nogil:
    # Its weight for a legal card that the strategy lays with that share.
    return (share + <float>0.5) * temptation
