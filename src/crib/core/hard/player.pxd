# The hard player. Its strategy is a function from a view to shares, which it then samples.

from libc.math cimport sqrtf
from libc.stdint cimport uint64_t

from crib.core.hard.foresight cimport AS_HARD, Prospect, foresee
from crib.core.hard.lay cimport Lays, draw_lay, normalise, strategy
from crib.core.hard.model cimport Model
from crib.core.hard.outcomes cimport Outcome, merit
from crib.core.hard.position cimport Holding, Past, Public, read_view
from crib.core.hard.throw cimport DEAL_REACH, choose_hard_throw
from crib.core.rules.cards cimport Cards, count_cards, nth_card, whole_rank
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.view cimport View
from crib.core.solver.spot cimport DEALER, PONE


cdef inline void needs_by_seat(const View* view, int* needs) noexcept nogil:
    needs[view.dealer] = view.target - view.my_score
    needs[1 - view.dealer] = view.target - view.their_score


cdef inline Cards hard_throw(const Model* model, const View* view) noexcept nogil:
    cdef int needs[2]
    needs_by_seat(view, needs)
    return choose_hard_throw(model, view.hand, view.dealer, needs)


cdef inline void check_lays(const Model* model, const View* view, Lays* lays) noexcept nogil:
    # Drops the lays that foresight finds clearly worse than the best. Trusting the opponent to
    # follow hard's strategy would rule out hands that others do hold, so it gives that even odds.
    cdef Prospect prospects[4]
    cdef int option, best = 0
    cdef float least, win, kept = 0, doubt = 0.5
    prospects[0].outcome = Outcome(0, 0, 0)  # the compiler cannot see that foresee fills it
    if not foresee(model, view, AS_HARD, doubt, lays, prospects):
        return
    for option in range(lays.size):
        if merit(prospects[option].outcome) > merit(prospects[best].outcome):
            best = option
    # A small gain rests on that guess about the opponent, and is not worth the loss of the mix.
    win = prospects[best].outcome.win
    least = merit(prospects[best].outcome) - <float>2e-5 - sqrtf(max(win * (1 - win), 0)) / 10
    for option in range(lays.size):
        lays.shares[option] *= merit(prospects[option].outcome) >= least
        kept += lays.shares[option]
    lays.shares[best] += kept == 0
    normalise(lays)


cdef inline bint is_worth_checking(const Model* model, const Public* public) noexcept nogil:
    # Each hidden card makes foresight some five times dearer. A third is worth it where only a
    # skunk is at stake, which is too little for the network to have learnt well.
    cdef int hidden = public.spot.held[1 - public.spot.play.turn]
    cdef Outcome chances = model.learnt.chances[public.needs[DEALER]][public.needs[PONE]]
    if min(public.needs[PONE], public.needs[DEALER]) > DEAL_REACH:
        return False
    if not 0.02 < chances.win < 0.98 and 0.001 < chances.skunk + chances.skunked < 0.999:
        return 0 < hidden <= 3
    return 0 < hidden <= 2


cdef inline void hard_lays(const Model* model, const View* view, Lays* lays) noexcept nogil:
    cdef Public public
    cdef Holding mine
    cdef Past past
    read_view(model, view, &public, &mine, &past)
    strategy(model, &public, &mine, lays)
    if lays.size > 1 and is_worth_checking(model, &public):
        check_lays(model, view, lays)


cdef inline int hard_lay(const Model* model, const View* view, uint64_t luck) noexcept nogil:
    # The card. Always to lay the lowest suit of a pair would tell when it has none.
    cdef Lays lays
    cdef Cards alike
    hard_lays(model, view, &lays)
    alike = view.hand & whole_rank(lays.ranks[draw_lay(&lays, fraction(luck))])
    return nth_card(alike, random_word(luck, 0) % count_cards(alike))
