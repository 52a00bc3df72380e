# A seat's chances as the play ends, given the opponent's keep: the show, over the crib, the suits
# and any starter that it cannot see, and then the learnt value of the next deal.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.evaluator.belief cimport BONUSES, Belief, Evidence, starters_beside
from crib.core.evaluator.cribs cimport SORTS, TOTALS, Counts
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport Outcome, reverse
from crib.core.rules.cards cimport RankSet, lowest_rank, ranks_present
from crib.core.rules.tables cimport KEEPS, Tables
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    # Sums are remembered while neither seat has pegged so many more.
    BY_TOTAL = 20
    BY_KEEP = 8

cdef struct Chances:
    # A loss has a sum of its own, so that no rounding makes or spoils a certainty.
    float win
    float loss
    float skunk
    float skunked

cdef struct Shows:
    const Model* model
    const Evidence* evidence
    const Belief* belief
    const Counts* counts
    # By [pone's pegging from now][the dealer's]; each sum is made when first wanted.
    uint8_t has_total[SORTS][BY_TOTAL][BY_TOTAL][TOTALS]
    uint8_t has_keep[BY_KEEP][BY_KEEP][KEEPS]
    Chances by_total[SORTS][BY_TOTAL][BY_TOTAL][TOTALS]
    Chances by_keep[BY_KEEP][BY_KEEP][KEEPS]


cdef inline Chances chances_from(Outcome outcome) noexcept nogil:
    return Chances(outcome.win, 1 - outcome.win, outcome.skunk, outcome.skunked)


cdef inline void add_chances(Chances* total, Chances part, float times) noexcept nogil:
    total.win += times * part.win
    total.loss += times * part.loss
    total.skunk += times * part.skunk
    total.skunked += times * part.skunked


cdef inline void open_shows(
    const Model* model, const Evidence* evidence, const Belief* belief, const Counts* counts,
    Shows* shows,
) noexcept nogil:
    cdef int sort
    shows.model, shows.evidence, shows.belief, shows.counts = model, evidence, belief, counts
    memset(shows.has_keep, 0, sizeof(shows.has_keep))
    for sort in range(SORTS):
        if counts.at_least[sort][0]:
            memset(shows.has_total[sort], 0, sizeof(shows.has_total[sort]))


cdef inline Chances sum_cribs(
    const Shows* shows, const int* needs, int rank, int sort, int theirs
) noexcept nogil:
    cdef const Counts* counts = shows.counts
    cdef Chances total = Chances(0, 0, 0, 0)
    cdef Outcome outcome
    cdef int hands[2]
    cdef float chance
    cdef bint is_out
    cdef int bonus, crib, me = shows.evidence.me
    for bonus in range(BONUSES):
        hands[me], hands[1 - me] = counts.hand[rank] + bonus, theirs
        for crib in range(TOTALS if counts.bonuses[rank][bonus] else 0):
            # Once somebody is out, every larger crib ends alike.
            is_out = hands[PONE] >= needs[PONE] or hands[DEALER] + crib >= needs[DEALER]
            chance = counts.at_least[sort][crib] if is_out else counts.cribs[sort][crib]
            outcome = after_the_show(shows.model, needs, hands[PONE], hands[DEALER] + crib)
            add_chances(
                &total, chances_from(outcome if me == PONE else reverse(outcome)),
                counts.bonuses[rank][bonus] * chance,
            )
            if is_out or not counts.at_least[sort][crib]:
                break
    return total


cdef inline Chances given_total(
    Shows* shows, const int* needs, int rank, int sort, int theirs
) noexcept nogil:
    cdef int pone = shows.evidence.public.needs[PONE] - needs[PONE]
    cdef int dealer = shows.evidence.public.needs[DEALER] - needs[DEALER]
    if max(pone, dealer) >= BY_TOTAL:
        return sum_cribs(shows, needs, rank, sort, theirs)
    if not shows.has_total[sort][pone][dealer][theirs]:
        shows.has_total[sort][pone][dealer][theirs] = True
        shows.by_total[sort][pone][dealer][theirs] = sum_cribs(shows, needs, rank, sort, theirs)
    return shows.by_total[sort][pone][dealer][theirs]


cdef inline Chances sum_starters(Shows* shows, const int* needs, int keep) noexcept nogil:
    cdef const Tables* t = shows.model.tables
    cdef const float* bonuses = &shows.belief.keeps[keep].bonuses[0]
    cdef RankSet ranks = ranks_present(shows.evidence.starters)
    cdef Chances total = Chances(0, 0, 0, 0), mean = total
    cdef int bonus, rank, sort, starters, all_starters = 0
    while ranks:
        rank = lowest_rank(ranks)
        starters = starters_beside(shows.evidence, t.multiset[4][keep], rank)
        all_starters += starters
        sort = shows.counts.sorts[keep] if shows.counts.is_by_keep else rank
        ranks &= ranks - 1
        for bonus in range(BONUSES):
            if bonuses[bonus]:
                add_chances(
                    &total, given_total(shows, needs, rank, sort, t.show[keep][rank] + bonus),
                    starters * bonuses[bonus],
                )
    add_chances(&mean, total, <float>1 / all_starters)
    return mean


cdef inline Chances given_keep(Shows* shows, const int* needs, int keep) noexcept nogil:
    # From the needs as the play ends.
    cdef int pone = shows.evidence.public.needs[PONE] - needs[PONE]
    cdef int dealer = shows.evidence.public.needs[DEALER] - needs[DEALER]
    if max(pone, dealer) >= BY_KEEP:
        return sum_starters(shows, needs, keep)
    if not shows.has_keep[pone][dealer][keep]:
        shows.has_keep[pone][dealer][keep] = True
        shows.by_keep[pone][dealer][keep] = sum_starters(shows, needs, keep)
    return shows.by_keep[pone][dealer][keep]
