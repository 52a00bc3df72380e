# My chances as the play ends, given the opponent's keep: the show, over the crib and the suits that
# I cannot see, and then the learnt value of the next deal.
#
# Only what a seat gains in all matters. So for each sort of crib and each amount of my pegging
# there is a line of chances, along which the opponent's pegging, its hand and its bonus add up.

from libc.string cimport memset

from crib.core.evaluator.belief cimport Evidence, Keep
from crib.core.evaluator.cribs cimport LINE, SORTS, Cribs
from crib.core.evaluator.fours cimport plus, scaled
from crib.core.evaluator.values cimport Chances, chances_from
from crib.core.hard.model cimport Model, after_the_show
from crib.core.hard.outcomes cimport reverse
from crib.core.hard.stakes cimport TOTALS
from crib.core.rules.cards cimport Seat
from crib.core.solver.payoff cimport PEGGING
from crib.core.solver.public_play cimport DEALER, PONE

cdef extern from "lanes.h" nogil:
    void add_scaled(float* row, float times, const float* a, int floats)

cdef enum:
    GAINS = LINE + TOTALS  # more than a seat can gain from the play, its hand and the crib

cdef struct Shows:
    const Model* model
    const Evidence* evidence
    Cribs cribs
    int my_show
    # These are made when first wanted, from the least pegging up.
    int gains
    Chances by_gain[LINE][GAINS]  # [my pegging, with the crib if it is mine][all that they gain]
    int pegged
    Chances lines[PEGGING][SORTS][LINE]


cdef inline void open_shows(
    const Model* model, const Evidence* evidence, int my_show, Shows* shows
) noexcept nogil:
    # Its cribs must have been counted.
    shows.model, shows.evidence, shows.my_show = model, evidence, my_show
    shows.gains = shows.pegged = 0


cdef inline Chances after_counting(
    const Shows* shows, int pegged, int shown, int theirs
) noexcept nogil:
    # For my pegging and my show, and all that the opponent gains.
    cdef Seat me = shows.evidence.me
    cdef int needs[2]
    needs[me] = shows.evidence.public.needs[me] - pegged
    needs[1 - me] = shows.evidence.public.needs[1 - me]
    if me == PONE:
        return chances_from(after_the_show(shows.model, needs, shown, theirs))
    return chances_from(reverse(after_the_show(shows.model, needs, theirs, shown)))


cdef inline const Chances* line_by_gain(Shows* shows, int gain) noexcept nogil:
    cdef int theirs, me = shows.evidence.me, they_need = shows.evidence.public.needs[1 - me]
    cdef Chances* line
    gain = min(gain, max(shows.evidence.public.needs[me] - shows.my_show, 0))  # more ends alike
    while shows.gains <= gain:
        line = shows.by_gain[shows.gains]
        for theirs in range(LINE if me == DEALER else GAINS):
            if theirs > they_need:
                line[theirs] = line[they_need]
            else:
                line[theirs] = after_counting(shows, 0, shows.my_show + shows.gains, theirs)
        shows.gains += 1
    return shows.by_gain[gain]


cdef inline void make_line(
    Shows* shows, const float* cribs, int pegged, Chances* line
) noexcept nogil:
    cdef int crib, theirs, me = shows.evidence.me, they_need = shows.evidence.public.needs[1 - me]
    cdef const Chances* given
    cdef Chances lost
    memset(line, 0, LINE * sizeof(Chances))
    for crib in range(TOTALS):
        if cribs[crib]:
            given = line_by_gain(shows, pegged + crib * (me == DEALER)) + crib * (me == PONE)
            add_scaled(<float*>line, cribs[crib], <const float*>given, 4 * LINE)
    if me == DEALER:  # then if pone counts out, only my pegging stands between me and a skunk
        lost = after_counting(shows, pegged, 0, they_need)
        for theirs in range(they_need, LINE):
            line[theirs] = lost


cdef inline void make_lines(Shows* shows, int most) noexcept nogil:
    # For my pegging up to so much.
    cdef int sort
    while shows.pegged <= most:
        for sort in range(SORTS):
            if shows.cribs.shares[sort] or not sort:  # a keep that they cannot have is of sort 0
                make_line(
                    shows, shows.cribs.totals[sort], shows.pegged, shows.lines[shows.pegged][sort]
                )
        shows.pegged += 1


cdef inline Chances given_keep(
    const Shows* shows, const Keep* keep, int mine, int theirs
) noexcept nogil:
    # Once we have pegged so many more. Nobody is out, and as pone my hand is not enough.
    cdef const Chances* line = &shows.lines[mine][0][theirs] + keep.place
    return plus(  # suits add 1 for nobs, and 4 or 5 for a flush
        plus(scaled(line[0], keep.bonuses[0]), scaled(line[1], keep.bonuses[1])),
        plus(
            plus(scaled(line[4], keep.bonuses[4]), scaled(line[5], keep.bonuses[5])),
            scaled(line[6], keep.bonuses[6]),
        ),
    )
