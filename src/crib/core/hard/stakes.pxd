# The solver's payoff when the game is at stake: pone's equity once the shows are counted.
#
# A keep's ranks and the starter's give most of its show. What the suits add is a lottery, and so is
# the crib. Keeps with like chances of a flush and of nobs are of one sort, and the table has a
# square for each pair of sorts: [pone's pegging and ranks][the dealer's]. There are two layers of
# squares, since a skunk may turn on the dealer's pegging alone.

from libc.math cimport sqrtf
from libc.string cimport memset

from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport equity, reverse, won
from crib.core.rules.cards cimport Rank
from crib.core.rules.game cimport skunks
from crib.core.rules.show cimport flush_points
from crib.core.rules.tables cimport KEEPS
from crib.core.solver.payoff cimport PEGGING, Payoff
from crib.core.solver.public_play cimport DEALER, PONE, number_of_hand

cdef enum:
    BONUSES = 7   # suits add 0 to 6 to a show: a flush, and nobs
    TOTALS = 36   # a show by ranks, with any bonus on top
    FLUSHES = 7   # levels of its chance, which lie closest near 0
    SORTS = FLUSHES * 5
    SIDE = 60     # pegging and a show by ranks come to less
    WIDE = SIDE + BONUSES
    SQUARE = SIDE * SIDE
    LAYER = SORTS * SORTS * SQUARE
    SCRATCH = 2 * LAYER + 2 * PEGGING
    STAKES_FLOATS = SCRATCH + 2 * WIDE * WIDE  # of which few are touched

cdef struct Lotteries:
    float flush[2][KEEPS]  # the chance that each seat's keep is one
    float nobs[2][KEEPS]
    float crib[TOTALS]


cdef inline int sort_of(float flush, float nobs) noexcept nogil:
    return <int>(sqrtf(flush) * (FLUSHES - 1) + <float>0.5) + FLUSHES * <int>(4 * nobs + <float>0.5)


cdef inline void bonuses_of(int sort, float* chances) noexcept nogil:
    cdef float flush = <float>(sort % FLUSHES * (sort % FLUSHES)) / ((FLUSHES - 1) * (FLUSHES - 1))
    cdef float chance, matches = <float>9 / 46  # the starter, a flush's suit
    cdef int nobs
    memset(chances, 0, BONUSES * sizeof(float))
    for nobs in range(2):
        chance = <float>(sort // FLUSHES if nobs else 4 - sort // FLUSHES) / 4
        chances[nobs] += chance * (1 - flush)
        chances[nobs + flush_points(True, False, False)] += chance * flush * (1 - matches)
        chances[nobs + flush_points(True, True, False)] += chance * flush * matches


cdef inline void count_out(
    const Model* model, const int* needs, int pegged, const float* crib, float* shown
) noexcept nogil:
    # Fills [pone's pegging and hand][the dealer's], as if the dealer had pegged so many of its own.
    cdef int left[2]
    cdef int pone, dealer, points
    cdef float total
    left[PONE], left[DEALER] = needs[PONE], needs[DEALER] - pegged
    for pone in range(WIDE):
        for dealer in range(WIDE):
            total = 0
            for points in range(TOTALS):
                if crib[points]:
                    total += crib[points] * equity(
                        after_the_show(model, left, pone, dealer - pegged + points)
                    )
            shown[WIDE * pone + dealer] = total


cdef inline void fill_squares(float* shown, const bint* is_used, float* layer) noexcept nogil:
    # `is_used` is by seat and sort. There is room after `shown` for as much again.
    cdef float chances[BONUSES]
    cdef float* rows = shown + WIDE * WIDE
    cdef float* square
    cdef int pone, dealer, bonus, row, n
    for pone in range(SORTS):
        if not is_used[pone]:
            continue
        bonuses_of(pone, chances)
        memset(rows, 0, SIDE * WIDE * sizeof(float))
        for bonus in range(BONUSES):
            for n in range(SIDE * WIDE):
                rows[n] += chances[bonus] * shown[n + WIDE * bonus]
        for dealer in range(SORTS):
            if not is_used[SORTS + dealer]:
                continue
            bonuses_of(dealer, chances)
            square = layer + (SORTS * pone + dealer) * SQUARE
            memset(square, 0, SQUARE * sizeof(float))
            for bonus in range(BONUSES):
                for row in range(SIDE if chances[bonus] else 0):
                    for n in range(SIDE):
                        square[SIDE * row + n] += chances[bonus] * rows[WIDE * row + n + bonus]


cdef inline void pay_outcomes(
    const Model* model, const int* needs, Rank starter_rank, const Lotteries* lotteries,
    Payoff* payoff,
) noexcept nogil:
    # Its table needs STAKES_FLOATS.
    cdef float* shown = payoff.table + SCRATCH
    cdef bint is_used[2 * SORTS]
    cdef int seat, keep, sort, show, pone, dealer, pegged, layer = -1
    memset(is_used, 0, sizeof(is_used))
    for seat in range(2):
        payoff.needs[seat] = min(needs[seat], <int>PEGGING)
        for keep in range(KEEPS):
            sort = sort_of(lotteries.flush[seat][keep], lotteries.nobs[seat][keep])
            is_used[SORTS * seat + sort] = True
            show = min(model.tables.show[keep][starter_rank], 28)  # five of a kind would be more
            payoff.keeps[seat][number_of_hand(model.tables, model.tables.multiset[4][keep])] = (
                sort * SQUARE * SORTS + show * SIDE if seat == PONE else sort * SQUARE + show
            )
        for pegged in range(PEGGING):
            payoff.pegged_out[seat][pegged] = 2 * LAYER + PEGGING * seat + pegged
            payoff.table[payoff.pegged_out[seat][pegged]] = equity(
                won(needs[DEALER] - pegged) if seat == PONE else reverse(won(needs[PONE] - pegged))
            )
    for dealer in range(payoff.needs[DEALER]):
        if not dealer or skunks(needs[DEALER] - dealer + 1) and not skunks(needs[DEALER] - dealer):
            layer += 1
            count_out(model, needs, dealer, lotteries.crib, shown)
            fill_squares(shown, is_used, payoff.table + layer * LAYER)
        for pone in range(PEGGING):
            payoff.pegged[pone][dealer] = layer * LAYER + SIDE * pone + dealer
