# The value of each throw: the play from its opening, searched for each starter.
#
# A rough search saves time in two ways. Starters that are alike share a play, though not a show.
# And it takes the throws in the network's order, until its work is spent.

from libc.string cimport memcmp

from crib.core.evaluator.belief cimport Evidence, form_belief
from crib.core.evaluator.cribs cimport Counts, cards_in, count_by_starter
from crib.core.evaluator.methods cimport FINE_SEARCH, LEARNT, method_for, resolution_of
from crib.core.evaluator.search cimport Search, expectimax
from crib.core.evaluator.shows cimport open_shows
from crib.core.evaluator.values cimport Value, add_value, no_value, value_beside, value_from
from crib.core.hard.learnt cimport throw_values
from crib.core.hard.outcomes cimport Outcome, equity
from crib.core.hard.public_state cimport holding_of, needs_by_seat, open_play
from crib.core.rules.cards cimport (
    JACK, PACK, THROWS, Cards, list_throws, lowest_rank, nth_card, ranks_of, whole_rank,
)
from crib.core.rules.crib_odds cimport hand_total
from crib.core.rules.game cimport heels_points
from crib.core.rules.view cimport View
from crib.core.solver.public_play cimport DEALER

cdef enum:
    ROUGH_WORK = 700000  # some four throws, or more where the play is soon over


cdef inline int see_opening(Search* search, const View* view, Cards starters) noexcept nogil:
    # Returns the starter that stands for these in the play.
    cdef Evidence* evidence = &search.evidence
    cdef int starter = nth_card(starters, cards_in(starters) // 2)
    needs_by_seat(view, evidence.past.opening)
    evidence.past.opening[DEALER] -= heels_points(starter)
    open_play(&evidence.public, evidence.past.opening, starter)
    evidence.me, evidence.past.size, evidence.shown = view.dealer, 0, 0
    evidence.unseen, evidence.starters = PACK ^ view.hand, starters
    form_belief(search.model, evidence, search.opponent, False, &search.belief)
    return starter


cdef inline Cards starters_like(const Counts* counts, int rank, int method) noexcept nogil:
    # Roughly there are three sorts: a jack, those that help the keep, and the rest.
    cdef int other, total = 0
    cdef Cards alike = 0
    if method == FINE_SEARCH or rank == JACK:
        return whole_rank(rank)
    for other in range(13):
        total += counts.hand[other]
    for other in range(13):
        if other != JACK and (13 * counts.hand[other] > total) == (13 * counts.hand[rank] > total):
            alike |= whole_rank(other)
    return alike


cdef inline int search_throw(
    Search* search, const View* view, Cards thrown, const Counts* counts, int method, Value* value
) except -1 nogil:
    cdef Cards starters, left = PACK ^ view.hand, kept = view.hand ^ thrown
    cdef int starter, size
    cdef Value part
    value[0] = no_value()
    while left:
        starters = left & starters_like(counts, lowest_rank(left), method)
        left, size, part = left ^ starters, cards_in(starters), no_value()
        starter = see_opening(search, view, starters)
        search.mine = holding_of(search.model, view.dealer, kept, thrown, starter)
        search.mine.show = (hand_total(search.model.tables, kept, starters) + size // 2) // size
        open_shows(search.model, &search.evidence, &search.belief, counts, &search.shows)
        expectimax(search, &search.evidence.public, ranks_of(kept), search.belief.reach, &part)
        add_value(value, &part, size / 46.0)
    return 0


cdef inline void sort_throws(const Outcome* outcomes, int* order) noexcept nogil:
    # Best first.
    cdef int option, place
    for option in range(THROWS):
        place = option
        while place and equity(outcomes[order[place - 1]]) < equity(outcomes[option]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = option


cdef inline int search_throws(
    Search* search, const View* view, int method, const Outcome* learnt, Value* values
) except -1 nogil:
    cdef Cards throws[THROWS]
    cdef Counts* counts = search.counts
    cdef int order[THROWS]
    cdef int place, option, twin, last = 0
    list_throws(view.hand, throws)
    sort_throws(learnt, order)
    search.resolution, search.is_narrow = resolution_of(method), True
    see_opening(search, view, PACK ^ view.hand)
    for option in range(THROWS):
        count_by_starter(
            search.model.tables, &search.evidence, &search.belief, view.hand ^ throws[option],
            throws[option], &counts[option],
        )
    for place in range(THROWS):
        option = order[place]
        # To stop between equals would let the names of the suits decide.
        if method != FINE_SEARCH and search.poller.work > ROUGH_WORK and (
            equity(learnt[option]) < equity(learnt[last])
        ):
            values[option] = value_beside(&values[last], learnt[last], learnt[option])
            continue
        last = option
        for twin in order[:place]:
            if ranks_of(throws[twin]) == ranks_of(throws[option]) and not memcmp(
                &counts[twin], &counts[option], sizeof(Counts)
            ):
                values[option] = values[twin]
                break
        else:
            search_throw(search, view, throws[option], &counts[option], method, &values[option])
    return 0


cdef inline int evaluate_throws(
    Search* search, const View* view, int effort, Value* values
) except -1 nogil:
    # In the order of list_throws.
    cdef int option, method = method_for(view, effort)
    cdef Outcome learnt[THROWS]
    cdef int needs[2]
    needs_by_seat(view, needs)
    throw_values(search.model, view.hand, view.dealer, needs, learnt)
    if method != LEARNT:
        return search_throws(search, view, method, learnt, values)
    for option in range(THROWS):
        values[option] = value_from(learnt[option])
    return 0
