# A seat's chances as the play ends, given the opponent's keep: the show, over the crib, the suits
# and any starter that it cannot see, and then the learnt value of the next deal.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.evaluator.belief cimport Belief, Evidence, starters_beside
from crib.core.evaluator.cribs cimport SORTS, Counts
from crib.core.evaluator.fours cimport Four, all_four, four, plus, scaled
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse
from crib.core.hard.stakes cimport BONUSES, TOTALS
from crib.core.rules.cards cimport Ranks, lowest_rank, nibble, sum_nibbles, whole_rank
from crib.core.rules.tables cimport KEEPS, Tables
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    # Sums are remembered while neither seat has pegged so many more.
    BY_TOTAL = 16
    BY_KEEP = 8

cdef enum:
    # A loss has a sum of its own, so that no rounding makes or spoils a certainty.
    WIN, LOSS, SKUNK, SKUNKED

ctypedef Four Chances

cdef struct Term:
    # One show that a keep may have: its sort of crib times TOTALS, plus its total.
    int show
    float chance

cdef struct Span:
    int first
    int end

cdef struct Shows:
    const Model* model
    const Evidence* evidence
    const Belief* belief
    const Counts* counts
    # Each of these is made when first wanted. The sums are by [pone's pegging][the dealer's].
    int used
    Span spans[KEEPS]
    uint8_t has_total[BY_TOTAL][BY_TOTAL][SORTS * TOTALS]
    uint8_t has_keep[KEEPS][BY_KEEP][BY_KEEP]
    uint8_t is_cleared[BY_TOTAL][BY_TOTAL]
    Term terms[KEEPS * 13 * BONUSES]
    Chances by_total[BY_TOTAL][BY_TOTAL][SORTS * TOTALS]
    Chances by_keep[KEEPS][BY_KEEP][BY_KEEP]


cdef inline Chances chances_from(Outcome outcome) noexcept nogil:
    return four(outcome.win, 1 - outcome.win, outcome.skunk, outcome.skunked)


cdef inline void open_shows(
    const Model* model, const Evidence* evidence, const Belief* belief, const Counts* counts,
    Shows* shows,
) noexcept nogil:
    shows.model, shows.evidence, shows.belief, shows.counts = model, evidence, belief, counts
    shows.used = 0
    memset(shows.spans, 0, sizeof(shows.spans))
    memset(shows.has_keep, 0, sizeof(shows.has_keep))
    memset(shows.is_cleared, 0, sizeof(shows.is_cleared))


cdef inline Chances sum_cribs(const Shows* shows, const int* needs, int show) noexcept nogil:
    cdef const Counts* counts = shows.counts
    cdef Chances total = all_four(0)
    cdef Outcome outcome
    cdef int hands[2]
    cdef float chance
    cdef bint is_out
    cdef int bonus, crib, me = shows.evidence.me, sort = show // TOTALS
    cdef int rank = shows.evidence.public.starter_rank if counts.is_by_keep else sort
    for bonus in range(BONUSES):
        hands[me], hands[1 - me] = counts.hand[rank] + bonus, show % TOTALS
        for crib in range(TOTALS if counts.bonuses[rank][bonus] else 0):
            # Once somebody is out, every larger crib ends alike.
            is_out = hands[PONE] >= needs[PONE] or hands[DEALER] + crib >= needs[DEALER]
            chance = counts.at_least[sort][crib] if is_out else counts.cribs[sort][crib]
            if chance:
                outcome = after_the_show(shows.model, needs, hands[PONE], hands[DEALER] + crib)
                total = plus(total, scaled(
                    chances_from(outcome if me == PONE else reverse(outcome)),
                    counts.bonuses[rank][bonus] * chance,
                ))
            if is_out or not counts.at_least[sort][crib]:
                break
    return total


cdef inline void list_terms(Shows* shows, int keep) noexcept nogil:
    cdef const Tables* t = shows.model.tables
    cdef const float* bonuses = &shows.belief.keeps[keep].bonuses[0]
    cdef Ranks starters = starters_beside(shows.evidence, t.multiset[4][keep])
    cdef int bonus, rank, sort
    cdef float each = <float>1 / sum_nibbles(starters)
    shows.spans[keep].first = shows.used
    while starters:
        rank = lowest_rank(starters)
        sort = shows.counts.sorts[keep] if shows.counts.is_by_keep else rank
        for bonus in range(BONUSES):
            shows.terms[shows.used] = Term(
                sort * TOTALS + t.show[keep][rank] + bonus,
                each * nibble(starters, rank) * bonuses[bonus],
            )
            shows.used += bonuses[bonus] > 0
        starters &= ~whole_rank(rank)
    shows.spans[keep].end = shows.used


cdef inline Chances sum_terms(Shows* shows, int pone, int dealer, int keep) noexcept nogil:
    cdef Chances total = all_four(0)
    cdef bint is_remembered = max(pone, dealer) < BY_TOTAL
    cdef int n, row = pone * is_remembered, column = dealer * is_remembered
    cdef uint8_t* has_total = shows.has_total[row][column]
    cdef Chances* by_total = shows.by_total[row][column]
    cdef int needs[2]
    cdef Term term
    needs[PONE] = shows.evidence.public.needs[PONE] - pone
    needs[DEALER] = shows.evidence.public.needs[DEALER] - dealer
    if not shows.spans[keep].end:
        list_terms(shows, keep)
    if not shows.is_cleared[row][column]:
        shows.is_cleared[row][column] = True
        memset(has_total, 0, SORTS * TOTALS)
    for n in range(shows.spans[keep].first, shows.spans[keep].end):
        term = shows.terms[n]
        if not is_remembered:
            total = plus(total, scaled(sum_cribs(shows, needs, term.show), term.chance))
            continue
        if not has_total[term.show]:
            has_total[term.show], by_total[term.show] = True, sum_cribs(shows, needs, term.show)
        total = plus(total, scaled(by_total[term.show], term.chance))
    return total


cdef inline Chances given_keep(Shows* shows, int pone, int dealer, int keep) noexcept nogil:
    # Once the seats have pegged so many more, and the play is over.
    if max(pone, dealer) >= BY_KEEP:
        return sum_terms(shows, pone, dealer, keep)
    if not shows.has_keep[keep][pone][dealer]:
        shows.has_keep[keep][pone][dealer] = True
        shows.by_keep[keep][pone][dealer] = sum_terms(shows, pone, dealer, keep)
    return shows.by_keep[keep][pone][dealer]
