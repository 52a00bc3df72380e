# What lies behind foresight's figures: the cards in its belief, and the opponent's next move.

from libc.stdlib cimport free, malloc

from crib.core.hard.belief cimport Belief, expect_lays, form_belief
from crib.core.hard.lay cimport Lays, list_lays
from crib.core.hard.model cimport Model
from crib.core.hard.position cimport Holding, Past, Public, lay_on, read_view
from crib.core.oracles.exchanges cimport NO_CARD, Exchanges, add_holding
from crib.core.rules.cards cimport value_of
from crib.core.rules.play cimport can_lay
from crib.core.rules.view cimport View


cdef inline void add_replies(
    const Model* model, Public public, const Belief* belief, int rank, double* replies
) noexcept nogil:
    cdef int n, option, me = public.spot.play.turn
    cdef bint makes_31 = public.spot.play.count + value_of(rank) == 31
    cdef Lays lays
    lay_on(model, &public, rank)
    for n in range(belief.size):
        if (
            public.spot.play.turn == me or not (public.spot.play.count or makes_31)
            or not can_lay(model.tables, &public.spot.play, belief.guesses[n].hand)
        ):
            replies[<int>NO_CARD] += belief.guesses[n].weight
            continue
        expect_lays(model, &public, &belief.guesses[n], &lays, NULL)
        for option in range(lays.size):
            replies[lays.ranks[option]] += belief.guesses[n].weight * lays.shares[option]


cdef inline int expect_replies(
    const Model* model, const View* view, Exchanges* found
) except -1 nogil:
    # Leaves `pegged` to foresight.
    cdef Public now
    cdef Holding mine
    cdef Past past
    cdef Lays lays
    cdef int n
    cdef Belief* belief = <Belief*>malloc(sizeof(Belief))
    if not belief:
        raise MemoryError
    read_view(model, view, &now, &mine, &past)
    form_belief(model, view, &now, &past, 0, belief)
    for n in range(belief.size):
        add_holding(found, belief.guesses[n].hand, belief.guesses[n].weight)
    list_lays(model.tables, &view.play, mine.hand, &lays)
    for n in range(lays.size):
        add_replies(model, now, belief, lays.ranks[n], found.replies[lays.ranks[n]])
    free(belief)
    return 0
