# The value of each lay.

from crib.core.evaluator.belief cimport Evidence, form_belief
from crib.core.evaluator.cribs cimport Counts, count_by_keep, count_by_starter
from crib.core.evaluator.methods cimport (
    COARSE_SEARCH, FINE_SEARCH, LEARNT, ROUGH_SEARCH, method_for, resolution_of,
)
from crib.core.evaluator.resolving cimport Subgame, free_subgame, solve_rest
from crib.core.evaluator.search cimport Search, after_my_lay
from crib.core.evaluator.shows cimport open_shows
from crib.core.evaluator.values cimport Value, no_value, value_from
from crib.core.hard.lay cimport Policy, list_lays
from crib.core.hard.learnt cimport lay_values
from crib.core.hard.outcomes cimport Outcome
from crib.core.hard.public_state cimport read_view
from crib.core.rules.cards cimport card_bit
from crib.core.rules.view cimport UNTOLD, View, played_cards, unseen_in_play


cdef inline void see_play(Search* search, const View* view, int method) noexcept nogil:
    # Forms the belief of a seat that is to lay.
    cdef Evidence* evidence = &search.evidence
    read_view(search.model, view, &evidence.public, &search.mine, &evidence.past)
    evidence.me, evidence.unseen = view.dealer, unseen_in_play(view)
    evidence.shown = played_cards(view) & ~view.kept
    evidence.starters = evidence.unseen if view.starter == UNTOLD else card_bit(view.starter)
    search.resolution = resolution_of(method)
    form_belief(search.model, evidence, search.opponent, method == COARSE_SEARCH, &search.belief)


cdef inline int search_lays(
    Search* search, const View* view, int method, Value* values, Value* by_card
) except -1 nogil:
    cdef Subgame* game = NULL
    cdef Policy lays
    cdef int option
    list_lays(search.model.tables, &view.play, search.mine.hand, &lays)
    try:
        if method == FINE_SEARCH:
            solve_rest(search, view, &game)
        search.solved = &game.solver if game else NULL
        for option in range(lays.size):
            values[option] = no_value()
            search.by_card = by_card + 13 * option if by_card else NULL
            after_my_lay(
                search, &search.evidence.public, search.mine.hand, lays.ranks[option],
                search.belief.reach, &values[option],
            )
            values[option].exploitability = game.exploitability if game else 0
    finally:
        search.solved = NULL
        free_subgame(game)
    return 0


cdef inline int evaluate_lays(
    Search* search, const View* view, int effort, Value* values, Value* by_card
) except -1 nogil:
    # In the order of list_lays. If the opponent holds one card, `by_card` may be 13 blank values
    # for each lay, which get the part of its value that comes from each rank.
    cdef int option, size, method = method_for(view, effort)
    cdef Evidence* evidence = &search.evidence
    cdef Outcome outcomes[4]
    cdef Counts* counts = search.counts
    if method == LEARNT:
        read_view(search.model, view, &evidence.public, &search.mine, &evidence.past)
        size = lay_values(search.model, &evidence.public, view.kept, &search.mine, outcomes)
        for option in range(size):
            values[option] = value_from(outcomes[option])
        return 0
    see_play(search, view, method)
    if method == COARSE_SEARCH:
        count_by_starter(
            search.model.tables, evidence, &search.belief, view.kept, view.threw, counts
        )
    else:
        count_by_keep(search.model, evidence, &search.belief, view.kept, view.threw, counts)
    open_shows(search.model, evidence, &search.belief, counts, &search.shows)
    return search_lays(search, view, method, values, by_card)


cdef inline int evaluate_pegging(Search* search, const View* view, Value* values) except -1 nogil:
    # For points alone, in a view that is far from the end.
    search.for_points = search.is_narrow = True
    see_play(search, view, ROUGH_SEARCH)
    return search_lays(search, view, ROUGH_SEARCH, values, NULL)
