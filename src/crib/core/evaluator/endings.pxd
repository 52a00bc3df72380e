# Where a search stops: a seat has pegged out, or neither has a choice left.

from libc.stdint cimport uint64_t

from crib.core.evaluator.belief cimport Evidence, Keep
from crib.core.evaluator.fours cimport Four, all_four, four, spread_total
from crib.core.evaluator.kinds cimport ByKind
from crib.core.evaluator.shows cimport Shows, given_keep, make_lines
from crib.core.evaluator.values cimport Chances, Sums, add_sums, chances_from, sums_of
from crib.core.hard.outcomes cimport reverse, won
from crib.core.hard.public_state cimport PublicState
from crib.core.rules.cards cimport Ranks, Seat, Tier, nibble
from crib.core.rules.last_cards cimport LastCards, last_cards
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport ME, THEM, Play, lay_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.payoff cimport PEGGING
from crib.core.solver.public_play cimport PONE, flip

cdef struct Stakes:
    # What pegging is worth, counted from where the search began. An index of 2 is ME or THEM.
    const Tables* tables
    const Keep* keeps
    Shows* shows     # NULL when playing for points
    Seat me
    int needs[2]
    int enough[2]    # with less pegging than this on both sides, the shows decide
    Four pegged[PEGGING][PEGGING]  # as in Sums.pegging

cdef struct Rows:
    # Lays by the seat on turn that leave the opponent one card, and me one at most.
    const Stakes* stakes
    const PublicState* public
    Ranks mine           # once it is laid
    Tier first           # of those laid
    Tier end
    const ByKind* reach  # a row of 13 for each, by the tier of the opponent's last card
    Sums* total

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_end_rows)"""
    void end_rows_on "crib_end_rows_on"(int path, Rows* job)


cdef inline void open_stakes(
    const Tables* t, const Evidence* evidence, const Keep* keeps, Shows* shows, Stakes* stakes
) noexcept nogil:
    cdef const PublicState* public = &evidence.public
    cdef int mine, theirs, me = evidence.me
    cdef int counted_first = shows.my_show if shows and me == PONE else 0
    stakes.tables, stakes.keeps, stakes.shows, stakes.me = t, keeps, shows, me
    stakes.needs[ME], stakes.needs[THEM] = public.needs[me], public.needs[1 - me]
    stakes.enough[ME] = min(stakes.needs[ME] - counted_first, <int>PEGGING)
    stakes.enough[THEM] = min(stakes.needs[THEM], <int>PEGGING)
    for mine in range(PEGGING):
        for theirs in range(PEGGING):
            stakes.pegged[mine][theirs] = four(0, 0, mine, theirs)


cdef inline bint shows_decide(const Stakes* stakes, int mine, int theirs) noexcept nogil:
    return mine < stakes.enough[ME] and theirs < stakes.enough[THEM]


cdef inline Sums before_the_shows(const Stakes* stakes, int mine, int theirs) noexcept nogil:
    # Somebody has pegged out, or as pone I will count out.
    cdef int i_need = stakes.needs[ME] - mine, they_need = stakes.needs[THEM] - theirs
    cdef Chances chances = chances_from(won(they_need) if they_need > 0 else reverse(won(i_need)))
    return sums_of(chances, four(i_need <= 0, they_need <= 0, mine, theirs))


cdef inline Sums by_the_shows(const Stakes* stakes, int keep, int mine, int theirs) noexcept nogil:
    cdef Sums sums = sums_of(all_four(0), stakes.pegged[mine][theirs])
    if stakes.shows:
        sums.chances = given_keep(stakes.shows, &stakes.keeps[keep], mine, theirs)
    return sums


cdef inline Sums ending(const Stakes* stakes, int keep, int mine, int theirs) noexcept nogil:
    # If one seat has pegged out, the other must not have.
    if not shows_decide(stakes, mine, theirs):
        return before_the_shows(stakes, mine, theirs)
    if stakes.shows:
        make_lines(stakes.shows, mine)
    return by_the_shows(stakes, keep, mine, theirs)


cdef inline int above_nibbles(uint64_t nibbles) noexcept nogil:
    # No less than the largest.
    nibbles |= nibbles >> 32
    nibbles |= nibbles >> 16
    nibbles |= nibbles >> 8
    return (nibbles | nibbles >> 4) & 15


cdef inline void end_row(
    const Stakes* stakes, LastCards last, int laid, int had, int they_had, int tiers,
    const ByKind* reach, bint may_end, Sums* total,
) noexcept nogil:
    # `laid` numbers the opponent's first three cards. We had pegged so many before these points.
    cdef int rank, keep, mine, theirs
    cdef Sums one
    for rank in range(12, 12 - tiers, -1):
        keep = stakes.tables.grown[3][rank][laid]
        mine, theirs = had + nibble(last.mine, rank), they_had + nibble(last.theirs, rank)
        if not may_end or shows_decide(stakes, mine, theirs):
            one = by_the_shows(stakes, keep, mine, theirs)
        elif nibble(last.i_peg_first, rank):
            one = before_the_shows(stakes, mine, they_had if mine >= stakes.needs[ME] else theirs)
        else:
            one = before_the_shows(stakes, had if theirs >= stakes.needs[THEM] else mine, theirs)
        add_sums(total, one, spread_total(reach[flip(rank)]))


cdef inline void end_rows "crib_end_rows"(void* argument) noexcept nogil:
    cdef const Rows* job = <Rows*>argument
    cdef const Stakes* stakes = job.stakes
    cdef const PublicState* public = job.public
    cdef const Tables* t = stakes.tables
    cdef int me = stakes.me, i_lay = public.state.play.turn == me, tier, points, had, they_had
    cdef int laid = index_of_ranks(t, public.laid[1 - me])
    cdef int keep, most, tiers = public.state.tiers[1 - me]
    cdef Shows* shows = stakes.shows
    cdef const ByKind* reach
    cdef Sums total = job.total[0]
    cdef LastCards last
    cdef Play play
    for tier in range(job.first, job.end):
        play = public.state.play
        points = lay_rank(t, &play, flip(tier))
        had = stakes.needs[ME] - public.needs[me] + points * i_lay
        they_had = stakes.needs[THEM] - public.needs[1 - me] + points * (not i_lay)
        last = last_cards(t, play, i_lay, job.mine)
        if had >= stakes.needs[ME] or they_had >= stakes.needs[THEM]:
            last.mine = last.theirs = 0
        most = had + above_nibbles(last.mine)
        if shows:
            make_lines(shows, min(most, stakes.enough[ME] - 1))
        keep = laid if i_lay else t.grown[2][flip(tier)][laid]
        reach = job.reach + 13 * (tier - job.first)
        # As a constant, `may_end` takes the tests out of the commonest loop.
        if not shows_decide(stakes, most, they_had + above_nibbles(last.theirs)):
            end_row(stakes, last, keep, had, they_had, tiers, reach, True, &total)
        else:
            end_row(stakes, last, keep, had, they_had, tiers, reach, False, &total)
    job.total[0] = total
