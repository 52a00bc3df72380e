# How a good player pegs without searching. A lay is worth its own points plus a learnt value for
# what it leaves, and its likelihood grows exponentially with that worth. No card is impossible.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memset

from crib.core.hard.model cimport LOWEST_WORTH, RESTS, PILE_SHAPES, Model
from crib.core.rules.cards cimport (
    EVERY_RANK, Ranks, RankSet, lowest_rank, nibble, one_of, ranks_present, size_of,
)
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport Play, add_to_pile, points_by_rank
from crib.core.rules.tables cimport Tables

cdef struct Lays:
    # The different ranks that may be laid.
    int size
    int ranks[4]
    int cells[4]   # in lay_worth, read as one row
    int worths[4]


cdef inline int shape_of(const Tables* t, const Play* after) noexcept nogil:
    # What a pile invites. 0: no run. 1 to 5: its top two cards are this near, from two down to two
    # up. 6 and 7: one rank or two would make a run of four. 8: one would make a longer run.
    cdef int top = after.pile & 15, under = after.pile >> 4 & 15
    cdef uint64_t points = points_by_rank(t, after) - t.count_points[after.count]
    cdef RankSet runs = points >> 2 & EVERY_RANK & t.fits[after.count] & ~one_of(top - 1)
    if runs:
        return 8 if runs & (points | points >> 1) else 7 if runs & runs - 1 else 6
    return (top - under + 3) * ((under != 0) & ((top - under) * (top - under) <= 4))


cdef inline int first_cell(
    const Tables* t, const Play* play, int rank, int left, int other_holds
) noexcept nogil:
    # Where the values start for laying `rank` with `left` cards to come; the index of those cards
    # is added. The pile is known by its count, its top card and its shape.
    cdef Play after = play[0]
    cdef int size, cell
    add_to_pile(&after, rank)
    cell = ((other_holds > left) * 32 + after.count) * 13 + rank
    cell = (cell * PILE_SHAPES + shape_of(t, &after)) * RESTS
    for size in range(left):
        cell += t.multisets[size]
    return cell


cdef inline const int8_t* worths_from(const Model* model, int cell) noexcept nogil:
    return <const int8_t*>&model.learnt.lay_worth[0][0] + cell


cdef inline double appeal_of(const Model* model, int worth) noexcept nogil:
    return model.appeal[worth - LOWEST_WORTH]


cdef inline void list_lays(
    const Tables* t, const Model* model, const Play* play, Ranks hand, int other_holds, Lays* lays
) noexcept nogil:
    cdef RankSet legal = ranks_present(hand) & t.fits[play.count]
    cdef uint64_t points = points_by_rank(t, play)
    cdef int rank, cell
    memset(lays, 0, sizeof(Lays))
    while legal:
        rank = lowest_rank(legal)
        cell = first_cell(t, play, rank, size_of(hand) - 1, other_holds)
        cell += index_of_ranks(t, hand - one_of(rank))
        lays.ranks[lays.size], lays.cells[lays.size] = rank, cell
        lays.worths[lays.size] = (
            model.learnt.for_mine * nibble(points, rank) + worths_from(model, cell)[0]
        )
        lays.size += 1
        legal &= legal - 1


cdef inline int best_lay(const Lays* lays) noexcept nogil:
    cdef int option, best = 0
    for option in range(1, lays.size):
        best = option if lays.worths[option] >= lays.worths[best] else best
    return best


cdef inline RankSet lays_within(const Lays* lays, int gap) noexcept nogil:
    # The ranks that are at most `gap` ticks worse than the best.
    cdef int option, least = lays.worths[best_lay(lays)] - gap
    cdef RankSet ranks = 0
    for option in range(lays.size):
        ranks |= (lays.worths[option] >= least) * one_of(lays.ranks[option])
    return ranks


cdef inline double total_appeal(const Model* model, const Lays* lays) noexcept nogil:
    cdef double total = 0
    cdef int option
    for option in range(lays.size):
        total += appeal_of(model, lays.worths[option])
    return total


cdef inline double chance_of_lay(const Model* model, const Lays* lays, int rank) noexcept nogil:
    cdef int option = 0
    while lays.ranks[option] != rank:
        option += 1
    return appeal_of(model, lays.worths[option]) / total_appeal(model, lays)


cdef inline int likely_lay(const Model* model, const Lays* lays, double luck) noexcept nogil:
    # An option drawn by its likelihood, with luck between 0 and 1.
    cdef int option
    luck *= total_appeal(model, lays)
    for option in range(lays.size - 1):
        luck -= appeal_of(model, lays.worths[option])
        if luck < 0:
            return option
    return lays.size - 1
