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
from crib.core.solver.public_play cimport DEALER, PONE

cdef enum:
    GAINS = 96   # more than a seat can gain from the play and its hand
    BY_KEEP = 8  # a keep's sum is remembered while neither seat has pegged so many more

cdef enum:
    # A loss has a sum of its own, so that no rounding makes or spoils a certainty.
    WIN, LOSS, SKUNK, SKUNKED

ctypedef Four Chances

cdef struct Term:
    # One way for the show to go, but for the crib's total.
    uint8_t hands[2]
    uint8_t sort
    float chance

cdef struct Span:
    int first
    int end

cdef struct Shows:
    const Model* model
    const Evidence* evidence
    const Belief* belief
    const Counts* counts
    # Each of these is made when first wanted. The sums are by [pone's points][the dealer's].
    int used
    Span spans[KEEPS]
    uint8_t has_gains[GAINS][GAINS][SORTS]
    uint8_t has_keep[BY_KEEP][BY_KEEP][KEEPS]
    Term terms[KEEPS * 13 * BONUSES * BONUSES]
    Chances by_gains[GAINS][GAINS][SORTS]
    Chances by_keep[BY_KEEP][BY_KEEP][KEEPS]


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
    memset(shows.has_gains, 0, sizeof(shows.has_gains))


cdef inline Chances sum_cribs(const Shows* shows, const int* needs, Term term) noexcept nogil:
    cdef const Counts* counts = shows.counts
    cdef Chances total = all_four(0)
    cdef Outcome outcome
    cdef bint is_out
    cdef int crib
    for crib in range(TOTALS):
        # Once somebody is out, every larger crib ends alike.
        is_out = term.hands[PONE] >= needs[PONE] or term.hands[DEALER] + crib >= needs[DEALER]
        outcome = after_the_show(shows.model, needs, term.hands[PONE], term.hands[DEALER] + crib)
        total = plus(total, scaled(
            chances_from(outcome if shows.evidence.me == PONE else reverse(outcome)),
            counts.at_least[term.sort][crib] if is_out else counts.cribs[term.sort][crib],
        ))
        if is_out or not counts.at_least[term.sort][crib + 1]:
            break
    return total


cdef inline void list_terms(Shows* shows, int keep) noexcept nogil:
    cdef const Tables* t = shows.model.tables
    cdef const Counts* counts = shows.counts
    cdef const float* bonuses = &shows.belief.keeps[keep].bonuses[0]
    cdef Ranks starters = starters_beside(shows.evidence, t.multiset[4][keep])
    cdef int mine, theirs, rank, me = shows.evidence.me
    cdef float chance, each = <float>1 / sum_nibbles(starters)
    cdef Term* term
    shows.spans[keep].first = shows.used
    while starters:
        rank = lowest_rank(starters)
        for mine in range(BONUSES):
            chance = each * nibble(starters, rank) * counts.bonuses[rank][mine]
            for theirs in range(BONUSES if chance else 0):
                term = &shows.terms[shows.used]
                term.hands[me] = counts.hand[rank] + mine
                term.hands[1 - me] = t.show[keep][rank] + theirs
                term.sort = counts.sorts[keep] if counts.is_by_keep else rank
                term.chance = chance * bonuses[theirs]
                shows.used += bonuses[theirs] > 0
        starters &= ~whole_rank(rank)
    shows.spans[keep].end = shows.used


cdef inline Chances sum_terms(Shows* shows, int pone, int dealer, int keep) noexcept nogil:
    cdef Chances total = all_four(0)
    cdef int n, row, column
    cdef int needs[2]
    cdef Term term
    needs[PONE] = shows.evidence.public.needs[PONE] - pone
    needs[DEALER] = shows.evidence.public.needs[DEALER] - dealer
    if not shows.spans[keep].end:
        list_terms(shows, keep)
    for n in range(shows.spans[keep].first, shows.spans[keep].end):
        term = shows.terms[n]
        # Only what a seat gains in all matters, and the dealer's hand not if pone is out first.
        row = pone + term.hands[PONE]
        column = dealer + term.hands[DEALER] * (term.hands[PONE] < needs[PONE])
        if not shows.has_gains[row][column][term.sort]:
            shows.has_gains[row][column][term.sort] = True
            shows.by_gains[row][column][term.sort] = sum_cribs(shows, needs, term)
        total = plus(total, scaled(shows.by_gains[row][column][term.sort], term.chance))
    return total


cdef inline Chances given_keep(Shows* shows, int pone, int dealer, int keep) noexcept nogil:
    # Once the seats have pegged so many more, and the play is over.
    if max(pone, dealer) >= BY_KEEP:
        return sum_terms(shows, pone, dealer, keep)
    if not shows.has_keep[pone][dealer][keep]:
        shows.has_keep[pone][dealer][keep] = True
        shows.by_keep[pone][dealer][keep] = sum_terms(shows, pone, dealer, keep)
    return shows.by_keep[pone][dealer][keep]
