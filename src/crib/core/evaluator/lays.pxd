# The value of each lay.

from libc.string cimport memset

from crib.core.evaluator.belief cimport Evidence, form_belief
from crib.core.evaluator.fours cimport four, total_of
from crib.core.evaluator.kinds cimport ByKind
from crib.core.evaluator.methods cimport (
    COARSE_SEARCH, LEARNT, ROUGH_SEARCH, SOLVED_SEARCH, method_for, resolution_of,
)
from crib.core.evaluator.resolving cimport Subgame, free_subgame, solve_rest
from crib.core.evaluator.search cimport (
    ALL_CARDS, LAST_THREE, LAST_TWO_EACH, Search, after_my_lay, play_for_points, play_to_win,
)
from crib.core.evaluator.values cimport (
    UNKNOWN, Sums, Value, chance_of_winning, give_places, is_certain, merit_of, no_sums, set_level,
    value_from, value_of_sums,
)
from crib.core.hard.lay cimport Policy, list_lays, winning_ranks
from crib.core.hard.learnt cimport lay_values
from crib.core.hard.outcomes cimport Outcome
from crib.core.hard.public_state cimport read_view
from crib.core.rules.cards cimport Rank, RankSet, card_bit, nibble, ranks_of
from crib.core.rules.view cimport UNTOLD, View, opponent_holds, played_cards, unseen_in_play


cdef inline void read_evidence(Search* search, const View* view) noexcept nogil:
    # Of a seat that is to lay.
    cdef Evidence* evidence = &search.evidence
    read_view(search.model, view, &evidence.public, &search.mine, &evidence.past)
    evidence.me, evidence.unseen = view.dealer, unseen_in_play(view)
    evidence.shown = played_cards(view) & ~view.kept
    evidence.starters = evidence.unseen if view.starter == UNTOLD else card_bit(view.starter)


cdef inline void see_play(Search* search, const View* view, int method) noexcept nogil:
    read_evidence(search, view)
    search.opponent.resolution = resolution_of(method)
    form_belief(
        search.model, &search.evidence, search.prior, method == COARSE_SEARCH, &search.belief
    )


cdef inline int place_lays(const Search* search, const Policy* lays, Value* values) noexcept nogil:
    # Returns the star. A card that wins on the spot passes one that is only sure to.
    cdef RankSet wins = winning_ranks(search.model.tables, &search.evidence.public)
    cdef double merits[4]
    cdef int option
    for option in range(lays.size):
        merits[option] = merit_of(values[option]) + nibble(wins, lays.ranks[option])
    return give_places(values, merits, lays.size)


cdef inline int search_lay(
    Search* search, Rank rank, const ByKind* reach, Value* value
) except -1 nogil:
    cdef Sums sums = no_sums()
    after_my_lay(search, &search.evidence.public, search.mine.hand, rank, reach, &sums)
    value[0] = value_of_sums(sums)
    return 0


cdef inline int search_lays(
    Search* search, const Policy* lays, Value* values, Value* by_card
) except -1 nogil:
    # Against the opponent assumed. Returns the star.
    cdef Sums parts[13]
    cdef int option, rank
    search.by_card = &parts[0] if by_card else NULL
    for option in range(lays.size):
        memset(parts, 0, sizeof(parts))
        search_lay(search, lays.ranks[option], search.belief.reach, &values[option])
        for rank in range(13 if by_card else 0):
            by_card[13 * option + rank] = value_of_sums(parts[rank])
    search.by_card = NULL
    return place_lays(search, lays, values)


cdef inline int value_between_strong_players(
    Search* search, Rank rank, Value* value
) except -1 nogil:
    # Whatever the opponent may hold, it now lays as the strong kind does. So do I, since the best
    # reply to hard's policy would count on its mistakes. A solution makes none.
    cdef int hand
    for hand in range(search.belief.size):
        search.strong[hand] = four(total_of(search.belief.reach[hand]), 0, 0, 0)
    search.choosing = ALL_CARDS if search.opponent.solved else LAST_THREE
    return search_lay(search, rank, search.strong, value)


cdef inline Rank best_lay(Search* search, const View* view, int effort) except -1 nogil:
    # The rank that evaluate_lays stars, at an effort that searches and solves nothing.
    cdef int method = method_for(view, effort)
    cdef Value values[4]
    cdef Policy lays
    list_lays(search.model.tables, &view.play, ranks_of(view.hand), &lays)
    if lays.size == 1:
        return lays.ranks[0]
    see_play(search, view, method)
    play_to_win(search, view.threw)
    return lays.ranks[search_lays(search, &lays, values, NULL)]


cdef inline void estimate_lays(
    Search* search, const View* view, const Policy* lays, Value* values
) noexcept nogil:
    cdef Outcome outcomes[4]
    cdef int option
    read_evidence(search, view)
    lay_values(search.model, &search.evidence.public, view.kept, &search.mine, outcomes)
    for option in range(lays.size):
        values[option] = value_from(outcomes[option])
    set_level(values, lays.size, values[place_lays(search, lays, values)].win)


cdef inline int evaluate_lays(
    Search* search, const View* view, int effort, Value* values, Value* by_card
) except -1 nogil:
    # In the order of list_lays. If the opponent holds one card, `by_card` may be 13 values
    # for each lay, which get the part of its value that comes from each rank.
    cdef int option, star, method = method_for(view, effort)
    cdef Subgame* game = NULL
    cdef Policy lays
    cdef Value level
    list_lays(search.model.tables, &view.play, ranks_of(view.hand), &lays)
    if method == LEARNT:
        estimate_lays(search, view, &lays, values)
        return 0
    see_play(search, view, method)
    play_to_win(search, view.threw)
    try:
        if method == SOLVED_SEARCH:
            solve_rest(search, view, &game)
        search.opponent.solved = &game.solver if game else NULL
        star = search_lays(search, &lays, values, by_card)
        level = values[star]
        if opponent_holds(view) > 1 and not is_certain(&level):  # else its kind cannot matter
            value_between_strong_players(search, lays.ranks[star], &level)
        set_level(values, lays.size, chance_of_winning(&level))
        for option in range(lays.size):
            values[option].exploitability = game.exploitability if game else UNKNOWN
    finally:
        search.opponent.solved = NULL
        free_subgame(game)
    return 0


cdef inline int evaluate_pegging(Search* search, const View* view, Value* values) except -1 nogil:
    # For points alone, in a view that is far from the end.
    cdef Policy lays
    list_lays(search.model.tables, &view.play, ranks_of(view.hand), &lays)
    see_play(search, view, ROUGH_SEARCH)
    play_for_points(search)
    search.choosing = LAST_TWO_EACH
    return search_lays(search, &lays, values, NULL)
