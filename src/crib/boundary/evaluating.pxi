# The evaluator. A value goes out as (win, loss, skunk, skunked, I peg out, they do, exploitability,
# my pegging, theirs, place), and `standing` comes in as (my score, theirs, the target).

cimport cython
from cpython.object cimport PyObject
from libc.stdlib cimport free
from libc.string cimport memset

from crib.core.evaluator cimport kinds, methods
from crib.core.evaluator.lays cimport evaluate_lays, evaluate_pegging, see_play
from crib.core.evaluator.player cimport hard_policy, hard_throws
from crib.core.evaluator.replies cimport expect_replies
from crib.core.evaluator.search cimport Search, new_search
from crib.core.evaluator.throws cimport evaluate_throws
from crib.core.evaluator.values cimport Value
from crib.core.hard.lay cimport Policy, chance_of, list_lays
from crib.core.hard.model cimport Model
from crib.core.hard.throw cimport Throws
from crib.core.hard.throw_policy cimport chance_of_throw
from crib.core.oracles.exchanges cimport Exchanges
from crib.core.rules.cards cimport THROWS, Cards, list_throws, ranks_of, ranks_present
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.view cimport View, legal_cards, opponent_holds

cdef dict OPPONENTS = {"person": kinds.PERSON, "hard": kinds.HARD}
cdef dict EFFORTS = {"quick": methods.QUICK, "normal": methods.NORMAL, "deep": methods.DEEP}


cdef tuple parts_of(const Value* value):
    return (
        value.win, value.loss, value.skunk, value.skunked, value.pegs_out[0], value.pegs_out[1],
        value.exploitability, value.pegged[0], value.pegged[1], value.place,
    )


cdef list lay_places(const View* view):
    # For each legal card, its place in list_lays.
    cdef Policy lays
    list_lays(&tables, &view.play, ranks_of(view.hand), &lays)
    listed = [lays.ranks[n] for n in range(lays.size)]
    return [listed.index(rank) for rank in legal_ranks(view)]


@cython.final
@cython.internal
cdef class Workspace:
    """One search's memory, for as long as it lives."""

    cdef Search* search

    def __cinit__(self, HardModel hard not None, str opponent, poll, bint plays=True):
        self.search = new_search(hard.for_play() if plays else hard.model, OPPONENTS[opponent])
        self.search.poller.poll = <PyObject*>poll

    def __dealloc__(self):
        free(self.search)


def throw_values(HardModel hard, str opponent, str effort, Cards hand, bint dealer, standing, poll):
    """For each throw, in the order of throw_figures. `poll` is None, or may raise to stop it."""
    cdef View view = before_throw(hand, dealer, standing[0], standing[1], standing[2])
    cdef int how = EFFORTS[effort]
    cdef bint plays = methods.method_for(&view, how) != methods.LEARNT
    cdef Workspace work = Workspace(hard, opponent, poll, plays)
    cdef Value values[THROWS]
    with nogil:
        evaluate_throws(work.search, &view, how, values)
    return [parts_of(&values[n]) for n in range(THROWS)]


def search_lays(
    HardModel hard, str opponent, str effort, Position position not None, standing, bint explain,
    poll,
):
    """For each legal card, its value and then, if they hold one card, the part from each rank.

    Those rows come with None, or with `explain` the holdings and replies as `exchanges` gives them.
    With no `standing`, it plays for points.
    """
    cdef Workspace work = Workspace(hard, opponent, poll)
    cdef bint for_points = standing is None
    mine, theirs, target = (0, 0, 121) if for_points else standing
    cdef View view = position.at_scores(mine, theirs, target)
    cdef int place, rank, how = EFFORTS[effort]
    cdef int ranks = 13 * (opponent_holds(&view) == 1 and not for_points)
    cdef Value values[4]
    cdef Value by_card[4 * 13]
    cdef Exchanges found
    require(for_points or position.has_starter)
    memset(by_card, 0, sizeof(by_card))
    memset(&found, 0, sizeof(found))
    with nogil:
        if for_points:
            evaluate_pegging(work.search, &view, values)
        else:
            evaluate_lays(work.search, &view, how, values, &by_card[0] if ranks else NULL)
        if explain:
            if not for_points and methods.method_for(&view, how) == methods.LEARNT:
                see_play(work.search, &view, methods.COARSE_SEARCH)
            expect_replies(work.search, ranks_present(legal_cards(&tables, &view)), &found)
    rows = [
        [parts_of(&values[place])]
        + [parts_of(&by_card[13 * place + rank]) for rank in range(ranks)]
        for place in lay_places(&view)
    ]
    return rows, chances_in(&found, &view) if explain else None


def throw_shares(HardModel hard not None, Cards hand, bint dealer, standing):
    """(how often hard makes it, its mean pegging less the opponent's) for each throw."""
    cdef View view = before_throw(hand, dealer, standing[0], standing[1], standing[2])
    cdef Throws policy
    cdef const float* pegging = hard.model.learnt.pegging[dealer]
    cdef Cards throws[THROWS]
    list_throws(hand, throws)
    hard_throws(hard.model, &view, &policy)
    return [
        (chance_of_throw(&policy, throws[n]), pegging[index_of_cards(&tables, hand ^ throws[n], 4)])
        for n in range(THROWS)
    ]


def lay_shares(HardModel hard not None, Position position not None, standing):
    """How often hard lays the rank of each legal card."""
    cdef View view = position.at_scores(standing[0], standing[1], standing[2])
    cdef const Model* model = hard.for_play()
    cdef Policy policy
    with nogil:
        hard_policy(model, &view, &policy)
    return [chance_of(&policy, rank) for rank in legal_ranks(&view)]
