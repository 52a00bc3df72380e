# Where a search stops: a seat has pegged out, or neither has a choice left.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.evaluator.fours cimport Four, all_four, four, lane, plus, scaled
from crib.core.evaluator.shows cimport (
    LOSS, SKUNK, SKUNKED, WIN, Chances, Shows, chances_from, given_keep,
)
from crib.core.evaluator.values cimport Value
from crib.core.hard.outcomes cimport reverse, won
from crib.core.rules.cards cimport Ranks, lowest_rank, one_of
from crib.core.rules.play cimport Play, live_pile
from crib.core.rules.tables cimport Tables
from crib.core.solver.leaves cimport Ending, end_together
from crib.core.solver.public_play cimport flip

cdef enum:
    ROW_BITS = 12

cdef struct Rows:
    # How the last cards fall, for each card of the opponent's. Many lines of play end alike.
    uint64_t keys[1 << ROW_BITS]
    Ending rows[1 << ROW_BITS][13]

cdef struct Sums:
    Chances chances
    Four others  # as a Value's pegs_out and pegged


cdef inline void open_rows(Rows* rows) noexcept nogil:
    memset(rows.keys, 0, sizeof(rows.keys))


cdef inline const Ending* endings_after(
    const Tables* t, Rows* rows, Play play, bint i_laid, Ranks mine, int they_hold
) noexcept nogil:
    # Just after a card that leaves each seat with one at most. From the king down.
    cdef uint64_t key, slot
    cdef Ranks theirs
    cdef int flipped
    play.pile = live_pile(&play, 2)
    key = (
        <uint64_t>play.pile << 16 | play.count << 8 | (lowest_rank(mine) + 1 if mine else 0) << 2
        | they_hold << 1 | i_laid
    )
    slot = key * <uint64_t>0x9E3779B97F4A7C15 >> 64 - ROW_BITS
    if rows.keys[slot] != key:
        rows.keys[slot] = key
        for flipped in range(13 if they_hold else 1):
            theirs = they_hold * one_of(flip(flipped))
            rows.rows[slot][flipped] = end_together(
                t, play, mine if i_laid else theirs, theirs if i_laid else mine
            )
    return rows.rows[slot]


cdef inline Sums no_sums() noexcept nogil:
    cdef Sums sums
    sums.chances = sums.others = all_four(0)
    return sums


cdef inline void add_ending(
    Shows* shows, int me, const int* before, int i_need, int they_need, int keep, float weight,
    Sums* sums,
) noexcept nogil:
    # `before` has the needs where the search began. Without shows, only the points are added.
    cdef int mine = before[me] - i_need, theirs = before[1 - me] - they_need
    cdef Chances chances
    sums.others = plus(sums.others, scaled(four(0, 0, mine, theirs), weight))
    if not shows:
        return
    if min(i_need, they_need) > 0:
        chances = given_keep(shows, theirs if me else mine, mine if me else theirs, keep)
    else:
        chances = chances_from(won(they_need) if i_need <= 0 else reverse(won(i_need)))
        sums.others = plus(sums.others, scaled(four(i_need <= 0, i_need > 0, 0, 0), weight))
    sums.chances = plus(sums.chances, scaled(chances, weight))


cdef inline void add_sums(Value* total, Sums sums) noexcept nogil:
    cdef int n
    total.win += lane(sums.chances, WIN)
    total.loss += lane(sums.chances, LOSS)
    total.skunk += lane(sums.chances, SKUNK)
    total.skunked += lane(sums.chances, SKUNKED)
    for n in range(2):
        total.pegs_out[n] += lane(sums.others, n)
        total.pegged[n] += lane(sums.others, 2 + n)
