# The hard player. Its strategy is a function from a view to shares, which it then samples.

from libc.stdint cimport uint64_t

from crib.core.hard.foresight cimport AS_HARD, Prospect, foresee
from crib.core.hard.lay cimport Lays, draw_lay, normalise, strategy
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport Outcome, merit
from crib.core.hard.position cimport Holding, Past, Public, read_view
from crib.core.hard.throw cimport DEAL_REACH, choose_hard_throw
from crib.core.rules.cards cimport Cards
from crib.core.rules.rng cimport fraction
from crib.core.rules.view cimport View, leader_needs
from crib.core.solver.spot cimport DEALER, PONE


cdef inline void needs_by_seat(const View* view, int* needs) noexcept nogil:
    needs[view.dealer] = view.target - view.my_score
    needs[1 - view.dealer] = view.target - view.their_score


cdef inline Cards hard_throw(const Model* model, const View* view) noexcept nogil:
    cdef int needs[2]
    needs_by_seat(view, needs)
    return choose_hard_throw(model, view.hand, view.dealer, needs)


cdef inline void check_lays(const Model* model, const View* view, Lays* lays) noexcept nogil:
    # Keeps the mix among the lays that foresight finds about as good as the best.
    cdef Prospect prospects[4]
    cdef int option, best = 0
    cdef float least, win, kept = 0
    if not foresee(model, view, AS_HARD + 2 * model.knobs[6], model.knobs[2] / <float>100, lays, prospects):
        return
    for option in range(lays.size):
        if merit(prospects[option].outcome) > merit(prospects[best].outcome):
            best = option
    win = prospects[best].outcome.win
    least = merit(prospects[best].outcome) - <float>0.001 * model.knobs[5] * win * (1 - win) - <float>2e-5
    for option in range(lays.size):
        lays.shares[option] *= merit(prospects[option].outcome) >= least
        kept += lays.shares[option]
    lays.shares[best] += kept == 0
    normalise(lays)


cdef inline bint is_about_a_skunk(const Model* model, const int* needs) noexcept nogil:
    # The stakes are then too small for the network to have learnt them well.
    cdef Outcome chances = model.chances[needs[DEALER]][needs[PONE]]
    return (
        min(needs[PONE], needs[DEALER]) <= DEAL_REACH and not 0.02 < chances.win < 0.98
        and 0.001 < chances.skunk + chances.skunked < 0.999
    )


cdef inline void hard_lays(const Model* model, const View* view, Lays* lays) noexcept nogil:
    cdef Public public
    cdef Holding mine
    cdef Past past
    read_view(model, view, &public, &mine, &past)
    strategy(model, &public, &mine, lays)
    # The opening lead would take longer to check than all the rest of a game.
    if lays.size > 1 and view.laid and is_about_a_skunk(model, public.needs):
        check_lays(model, view, lays)
    elif lays.size > 1 and view.laid >= model.knobs[1] and leader_needs(view) <= model.knobs[0]:
        check_lays(model, view, lays)


cdef inline int hard_lay(const Model* model, const View* view, uint64_t luck) noexcept nogil:
    cdef Lays lays
    hard_lays(model, view, &lays)
    return lays.ranks[draw_lay(&lays, fraction(luck))]
