# The value of each throw: the learnt one, or a search of the play for each rank of starter.

from libc.string cimport memset

from crib.core.evaluator.belief cimport Evidence, form_belief
from crib.core.evaluator.cribs cimport cards_in
from crib.core.evaluator.fours cimport all_four
from crib.core.evaluator.methods cimport LEARNT, method_for, resolution_of
from crib.core.evaluator.search cimport LAST_TWO_EACH, Search, expectimax, play_to_win
from crib.core.evaluator.values cimport (
    Sums, Value, add_sums, give_places, merit_of, no_sums, set_level, value_from,
    value_of_sums,
)
from crib.core.hard.learnt cimport throw_values
from crib.core.hard.outcomes cimport Outcome
from crib.core.hard.public_state cimport holding_of, needs_by_seat, open_play
from crib.core.hard.stakes cimport BONUSES
from crib.core.hard.throw_policy cimport POINT_VALUE
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, card_bit, highest_bit, list_throws, lowest_bit, lowest_rank, ranks_of,
    whole_rank,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.show cimport show_points
from crib.core.rules.tables cimport Tables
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
    form_belief(search.model, evidence, search.prior, False, &search.belief)


cdef inline int search_throw(
    Search* search, const View* view, Cards thrown, Sums* total
) except -1 nogil:
    # Adds the part of its value that comes from the starters in the evidence. Those that give my
    # hand the same points share a search.
    cdef const Tables* t = search.model.tables
    cdef Cards alike, kept = view.hand ^ thrown, starters = search.evidence.starters
    cdef int card, bonus, by_ranks = t.show[index_of_cards(t, kept, 4)][lowest_rank(starters)]
    cdef Sums part
    for bonus in range(BONUSES):
        alike, part = 0, no_sums()
        for card in range(lowest_bit(starters), highest_bit(starters) + 1):
            if show_points(t, kept, card, False) == by_ranks + bonus:
                alike |= starters & card_bit(card)
        if not alike:
            continue
        search.mine = holding_of(search.model, view.dealer, kept, thrown, lowest_bit(alike))
        play_to_win(search, thrown)
        expectimax(search, &search.evidence.public, ranks_of(kept), search.belief.reach, &part)
        add_sums(total, part, all_four(<float>cards_in(alike) / cards_in(search.evidence.unseen)))
    return 0


cdef inline int search_throws(
    Search* search, const View* view, int method, Value* values
) except -1 nogil:
    cdef Cards throws[THROWS]
    cdef Sums totals[THROWS]
    cdef int option, rank
    list_throws(view.hand, throws)
    memset(totals, 0, sizeof(totals))
    search.opponent.resolution, search.choosing = resolution_of(method), LAST_TWO_EACH
    for rank in range(13):
        if whole_rank(rank) & ~view.hand:
            see_opening(search, view, whole_rank(rank) & ~view.hand)
            for option in range(THROWS):
                search_throw(search, view, throws[option], &totals[option])
    for option in range(THROWS):
        values[option] = value_of_sums(totals[option])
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
        merits[option] = merit_of(values[option]) + POINT_VALUE * points[option]
    star = give_places(values, merits, THROWS)
    set_level(values, THROWS, learnt[star].win)
    return star
