# The hard player. Its policy is a function from a view to chances, which it then samples.

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from crib.core.evaluator.kinds cimport PERSON
from crib.core.evaluator.lays cimport evaluate_lays
from crib.core.evaluator.methods cimport LEARNT, QUICK, method_for
from crib.core.evaluator.search cimport Search, new_search
from crib.core.evaluator.values cimport Value, equity_of, is_better
from crib.core.hard.lay cimport Policy, draw_lay, drop_rare_lays, lay_policy
from crib.core.hard.model cimport Model
from crib.core.hard.public_state cimport Holding, Past, PublicState, needs_by_seat, read_view
from crib.core.hard.throw cimport DEAL_REACH, choose_hard_throw
from crib.core.rules.cards cimport Cards, count_cards, nth_card, whole_rank
from crib.core.rules.exponential cimport exponential
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.view cimport View
from crib.core.solver.spot cimport DEALER, PONE


cdef inline Cards hard_throw(const Model* model, const View* view) noexcept nogil:
    cdef int needs[2]
    needs_by_seat(view, needs)
    return choose_hard_throw(model, view.hand, view.dealer, needs)


cdef inline void improve_policy(
    const Model* model, const View* view, Policy* policy
) noexcept nogil:
    # Each lay's chance grows as e to its equity, against a person. The temperature keeps the mix
    # where little is at stake: a small gain rests on a guess, and is not worth being read.
    cdef Search* search = new_search(model, PERSON)
    cdef Value values[4]
    cdef int option, best = 0
    cdef double temperature, loss
    if not search:
        return
    evaluate_lays(search, view, QUICK, values, NULL)
    free(search)
    for option in range(policy.size):
        best = option if is_better(&values[option], &values[best]) else best
    temperature = 1e-5 + 0.015 * sqrt(values[best].win * values[best].loss)
    for option in range(policy.size):
        loss = equity_of(&values[best]) - equity_of(&values[option])
        policy.chances[option] += <float>0.01
        policy.chances[option] *= exponential(-loss / temperature)
    drop_rare_lays(policy)


cdef inline void hard_policy(const Model* model, const View* view, Policy* policy) noexcept nogil:
    # The learnt policy, and near the end a search wherever that is quick.
    cdef PublicState public
    cdef Holding mine
    cdef Past past
    read_view(model, view, &public, &mine, &past)
    lay_policy(model, &public, &mine, policy)
    if (
        policy.size > 1 and min(public.needs[PONE], public.needs[DEALER]) <= DEAL_REACH
        and method_for(view, QUICK) != LEARNT
    ):
        improve_policy(model, view, policy)


cdef inline int either_suit(const View* view, int rank, uint64_t luck) noexcept nogil:
    # Always to lay the lowest suit of a pair would tell when it has none.
    cdef Cards alike = view.hand & whole_rank(rank)
    return nth_card(alike, random_word(luck, 0) % count_cards(alike))


cdef inline int hard_lay(const Model* model, const View* view, uint64_t luck) noexcept nogil:
    cdef Policy policy
    hard_policy(model, view, &policy)
    return either_suit(view, policy.ranks[draw_lay(&policy, fraction(luck))], luck)
