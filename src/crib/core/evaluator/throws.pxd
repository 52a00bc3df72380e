# The value of each throw: the learnt one, or a search of the play for each rank of starter.

from crib.core.evaluator.belief cimport Evidence, form_belief
from crib.core.evaluator.cribs cimport cards_in, count_by_starter
from crib.core.evaluator.methods cimport LEARNT, method_for, resolution_of
from crib.core.evaluator.search cimport LAST_TWO_EACH, Search, expectimax
from crib.core.evaluator.shows cimport open_shows
from crib.core.evaluator.values cimport (
    POINT_WORTH, Value, add_value, give_places, merit_of, no_value, set_level, value_from,
)
from crib.core.hard.learnt cimport throw_values
from crib.core.hard.outcomes cimport Outcome
from crib.core.hard.public_state cimport holding_of, needs_by_seat, open_play
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, list_throws, lowest_bit, ranks_of, whole_rank,
)
from crib.core.rules.crib_odds cimport hand_total
from crib.core.rules.game cimport heels_points
from crib.core.rules.view cimport View
from crib.core.solver.public_play cimport DEALER


cdef inline void see_opening(Search* search, const View* view, Cards starters) noexcept nogil:
    # Once one of these cards, which are of one rank, has been turned.
    cdef Evidence* evidence = &search.evidence
    needs_by_seat(view, evidence.past.opening)
    evidence.past.opening[DEALER] -= heels_points(lowest_bit(starters))
    open_play(&evidence.public, evidence.past.opening, lowest_bit(starters))
    evidence.me, evidence.past.size, evidence.shown = view.dealer, 0, 0
    evidence.unseen, evidence.starters = PACK ^ view.hand, starters
    form_belief(search.model, evidence, search.opponent, False, &search.belief)


cdef inline int search_throw(
    Search* search, const View* view, Cards thrown, Value* value
) except -1 nogil:
    # Adds the part of its value that comes from the starters in the evidence.
    cdef Evidence* evidence = &search.evidence
    cdef Cards kept = view.hand ^ thrown, starters = evidence.starters
    cdef int size = cards_in(starters)
    cdef Value part = no_value()
    search.mine = holding_of(search.model, view.dealer, kept, thrown, lowest_bit(starters))
    search.mine.show = (hand_total(search.model.tables, kept, starters) + size // 2) // size
    count_by_starter(search.model.tables, evidence, &search.belief, kept, thrown, &search.counts)
    open_shows(search.model, evidence, &search.belief, &search.counts, &search.shows)
    expectimax(search, &evidence.public, ranks_of(kept), search.belief.reach, &part)
    add_value(value, &part, <double>size / cards_in(evidence.unseen))
    return 0


cdef inline int search_throws(
    Search* search, const View* view, int method, Value* values
) except -1 nogil:
    cdef Cards throws[THROWS]
    cdef int option, rank
    list_throws(view.hand, throws)
    search.resolution, search.choosing = resolution_of(method), LAST_TWO_EACH
    for option in range(THROWS):
        values[option] = no_value()
    for rank in range(13):
        if whole_rank(rank) & ~view.hand:
            see_opening(search, view, whole_rank(rank) & ~view.hand)
            for option in range(THROWS):
                search_throw(search, view, throws[option], &values[option])
    return 0


cdef inline int evaluate_throws(
    Search* search, const View* view, int effort, Value* values
) except -1 nogil:
    # In the order of list_throws. Returns the star. The learnt value is between strong players.
    cdef int option, star, method = method_for(view, effort)
    cdef Outcome learnt[THROWS]
    cdef float points[THROWS]
    cdef double merits[THROWS]
    cdef int needs[2]
    needs_by_seat(view, needs)
    throw_values(search.model, view.hand, view.dealer, needs, learnt, points)
    for option in range(THROWS):
        values[option] = value_from(learnt[option])
    if method != LEARNT:
        search_throws(search, view, method, values)
    for option in range(THROWS):
        merits[option] = merit_of(&values[option]) + POINT_WORTH * points[option]
    star = give_places(values, merits, THROWS)
    set_level(values, THROWS, learnt[star].win)
    return star
