# The hard player: whichever choice wins most often against a good opponent.

from libc.stdint cimport uint64_t

from crib.core.hard.habits cimport Lays, best_lay, lays_within, list_lays
from crib.core.hard.lay cimport LayJob, search_lays
from crib.core.hard.model cimport (
    ANY_GAP, DEAL_REACH, LAYS_TO_WIN, PEGGING_REACH, SEARCHES, THROWS_TO_WIN, TICKS, Model,
    board_score,
)
from crib.core.hard.throw cimport ThrowJob, throw_chances_on
from crib.core.players.throw_rule cimport keep_the_best, throw_by_rule, throw_worth, with_tie_break
from crib.core.rules.cards cimport (
    THROWS, Cards, RankSet, list_throws, lowest_rank, one_of, ranks_of,
)
from crib.core.rules.history cimport History, read_history
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View, leader_needs, opponent_holds

cdef enum:
    # Chances of winning are told apart to one part in this many. Points decide the rest, which
    # keeps hard sensible in a game that is as good as over.
    WIN_STEPS = 100000
    # The gaps of hard/model.pxd. Only the first card of each seat costs enough to need one.
    THROW_GAP = 1800  # thousandths of a point
    LEAD_GAP = 2
    REPLY_GAP = 3 * TICKS // 2
    # A game is as good as over when one seat has less than one chance in this many.
    HOPELESS = 300


cdef inline int widen(const Model* model, const View* view, int gap, int reach) noexcept nogil:
    # The gap grows as the end nears, and within `reach` of it everything is searched.
    cdef float chance = model.learnt.dealer_wins[board_score(view, True)][board_score(view, False)]
    if leader_needs(view) > DEAL_REACH or min(chance, 1 - chance) * HOPELESS < 1:
        return gap
    return ANY_GAP if leader_needs(view) <= reach else 3 * gap


cdef inline Cards hard_throw(
    const Tables* t, const Model* model, const View* view, uint64_t luck
) noexcept nogil:
    cdef Cards throws[THROWS]
    cdef long long worths[THROWS]
    cdef ThrowJob job
    cdef long long best = -ANY_GAP * <long long>ANY_GAP
    cdef int option, gap = widen(model, view, THROW_GAP, DEAL_REACH)
    if not model.learnt.skills & THROWS_TO_WIN:
        return throw_by_rule(t, &model.rules[view.dealer], view.hand, luck)
    list_throws(view.hand, throws)
    for option in range(THROWS):
        worths[option] = throw_worth(t, &model.rules[view.dealer], view.hand, throws[option], True)
        best = max(best, worths[option])
    job.tables, job.model, job.view, job.wanted = t, model, view, 0
    for option in range(THROWS):
        if best - worths[option] <= with_tie_break(gap, 0):
            job.wanted |= 1 << option
    if job.wanted & job.wanted - 1:
        throw_chances_on(t.path, &job)
        for option in range(THROWS):
            if job.wanted >> option & 1:
                worths[option] += <long long>(job.win[option] * WIN_STEPS + 1.5) << 40
    keep_the_best(throws, worths)
    return throws[0]


cdef inline int hard_lay(const Tables* t, const Model* model, const View* view) noexcept nogil:
    cdef History history
    cdef LayJob job
    cdef Lays lays
    cdef RankSet ranks
    cdef int choice, gap = ANY_GAP
    if view.laid < 2:
        gap = widen(model, view, REPLY_GAP if view.laid else LEAD_GAP, PEGGING_REACH)
    list_lays(t, model, &view.play, ranks_of(view.hand), opponent_holds(view), &lays)
    choice, ranks = lays.ranks[best_lay(&lays)], lays_within(&lays, gap)
    if ranks == one_of(choice) or not model.learnt.skills & SEARCHES:
        return choice
    read_history(t, view, 0, &history)
    job.tables, job.model, job.view, job.history = t, model, view, &history
    job.ranks, job.to_win = ranks, model.learnt.skills & LAYS_TO_WIN != 0
    search_lays(&job)
    while ranks:
        if job.values[lowest_rank(ranks)] > job.values[choice]:
            choice = lowest_rank(ranks)
        ranks &= ranks - 1
    return choice
