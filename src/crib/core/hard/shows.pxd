# The chances as the play ends, over the crib and the suits that a seat cannot see.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.hard.belief cimport Belief, Guess
from crib.core.hard.model cimport Habits, Model, after_the_show, odds_from
from crib.core.hard.outcomes cimport Outcome, add_outcome
from crib.core.rules.cards cimport Cards, Ranks, count_suit, ranks_of, whole_suit
from crib.core.rules.multisets cimport index_of_cards, ways_to_hold
from crib.core.rules.show cimport flush_points, nobs_points, show_points
from crib.core.rules.tables cimport PAIRS, Tables
from crib.core.rules.view cimport View, unseen_in_play
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    TOTALS = 36  # a show by ranks, with nobs and a flush on top
    PEGGED = 60  # four cards peg at most 14 each, and a go

cdef struct Shows:
    const Model* model
    bint dealer
    int mine
    int flush_points  # theirs
    int needs[2]      # now
    float crib[TOTALS]
    # For pone, by [pone's pegging from now][the dealer's][their hand], filled when first wanted.
    uint8_t known[PEGGED][PEGGED][TOTALS]
    Outcome outcomes[PEGGED][PEGGED][TOTALS]


cdef inline void add_maybe(float* chances, int points, float chance) noexcept nogil:
    # Points that come with this chance, whatever else is scored.
    cdef int total
    for total in range(TOTALS - 1 - points, -1, -1):
        chances[total + points] += chances[total] * chance
        chances[total] *= 1 - chance


cdef inline float add_cribs(
    const Tables* t, const Habits* theirs, int mine, float times, Ranks unseen, int starter,
    float* cribs,
) noexcept nogil:
    # Adds the cribs with my two ranks, and returns their weight.
    cdef float weight, whole = 0
    cdef int pair
    for pair in range(PAIRS):
        weight = times * odds_from(theirs.throws[pair]) * ways_to_hold(t, 2, pair, unseen)
        cribs[t.show[t.joined[mine][pair]][starter >> 2]] += weight
        whole += weight
    return whole


cdef inline void open_shows(
    const Model* model, const View* view, const int* needs, const Belief* belief, Shows* shows
) noexcept nogil:
    # A throw that is not told is taken to follow hard's habits.
    cdef const Tables* t = model.tables
    cdef const Habits* my_habits = belief.habits + (1 if view.dealer else -1)
    cdef Cards unseen = unseen_in_play(view)
    cdef Ranks pool = ranks_of(unseen)
    cdef int pair, ways, n, hidden = 2 if view.threw else 4
    cdef float whole = 0, suited = count_suit(unseen, view.starter & 3), cards = 0, flush = 1
    memset(shows.crib, 0, sizeof(shows.crib))
    memset(shows.known, 0, sizeof(shows.known))
    shows.model, shows.dealer, shows.flush_points = model, view.dealer, belief.flush_points
    shows.mine = show_points(t, view.kept, view.starter, False)
    shows.needs[PONE], shows.needs[DEALER] = needs[PONE], needs[DEALER]
    if view.threw:
        pair = index_of_cards(t, view.threw, 2)
        whole = add_cribs(t, belief.habits, pair, 1, pool, view.starter, shows.crib)
    for pair in range(0 if view.threw else PAIRS):
        ways = ways_to_hold(t, 2, pair, pool)
        if ways:
            whole += add_cribs(
                t, belief.habits, pair, odds_from(my_habits.throws[pair]) * ways,
                pool - t.multiset[2][pair], view.starter, shows.crib,
            )
    for n in range(TOTALS):
        shows.crib[n] /= whole
    for n in range(4):
        cards += count_suit(unseen, n)
    add_maybe(
        shows.crib, 1,
        nobs_points(view.threw, view.starter) + nobs_points(unseen, view.starter) * hidden / cards,
    )
    if not view.threw & ~whole_suit(view.starter & 3):
        for n in range(hidden):
            flush *= suited - n
        for n in range(hidden):
            flush /= cards - n
        add_maybe(shows.crib, flush_points(True, True, True), flush)


cdef inline Outcome with_their_hand(Shows* shows, const int* needs, int theirs) noexcept nogil:
    cdef int crib, pone = shows.needs[PONE] - needs[PONE]
    cdef int dealer = shows.needs[DEALER] - needs[DEALER]
    cdef Outcome* outcome = &shows.outcomes[pone][dealer][theirs]
    if not shows.known[pone][dealer][theirs]:
        shows.known[pone][dealer][theirs], outcome[0] = True, Outcome(0, 0, 0)
        pone = theirs if shows.dealer else shows.mine
        dealer = shows.mine if shows.dealer else theirs
        for crib in range(TOTALS):
            if shows.crib[crib]:
                add_outcome(
                    outcome, after_the_show(shows.model, needs, pone, dealer + crib),
                    shows.crib[crib],
                )
    return outcome[0]


cdef inline Outcome with_guess(Shows* shows, const int* needs, const Guess* guess) noexcept nogil:
    # For pone.
    cdef Outcome total = Outcome(0, 0, 0)
    cdef int nobs, flush
    for nobs in range(1 + (guess.nobs > 0)):
        for flush in range(1 + (guess.flush > 0)):
            add_outcome(
                &total,
                with_their_hand(shows, needs, guess.show + nobs + flush * shows.flush_points),
                (guess.nobs if nobs else 1 - guess.nobs)
                * (guess.flush if flush else 1 - guess.flush),
            )
    return total
