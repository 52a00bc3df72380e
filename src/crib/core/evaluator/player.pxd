# The hard player. Its policy is a function from a view to chances, which it then samples.

from libc.stdint cimport uint64_t

from crib.core.hard.lay cimport Policy, draw_lay, lay_policy
from crib.core.hard.model cimport Model
from crib.core.hard.public_state cimport Holding, Past, PublicState, needs_by_seat, read_view
from crib.core.hard.throw cimport Throws
from crib.core.hard.throw_policy cimport draw_throw, throw_policy
from crib.core.rules.cards cimport Cards, Rank, count_cards, nth_card, whole_rank
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.view cimport View


cdef inline void hard_throws(const Model* model, const View* view, Throws* throws) noexcept nogil:
    cdef int needs[2]
    needs_by_seat(view, needs)
    throw_policy(model, view.hand, view.dealer, needs, throws)


cdef inline Cards hard_throw(const Model* model, const View* view, uint64_t luck) noexcept nogil:
    cdef Throws throws
    hard_throws(model, view, &throws)
    return draw_throw(&throws, fraction(luck))


cdef inline void hard_policy(const Model* model, const View* view, Policy* policy) noexcept nogil:
    cdef PublicState public
    cdef Holding mine
    cdef Past past
    read_view(model, view, &public, &mine, &past)
    lay_policy(model, &public, &mine, policy)


cdef inline int either_suit(const View* view, Rank rank, uint64_t luck) noexcept nogil:
    # Always to lay the lowest suit of a pair would tell when it has none.
    cdef Cards alike = view.hand & whole_rank(rank)
    return nth_card(alike, random_word(luck, 0) % count_cards(alike))


cdef inline int hard_lay(const Model* model, const View* view, uint64_t luck) noexcept nogil:
    cdef Policy policy
    hard_policy(model, view, &policy)
    return either_suit(view, policy.ranks[draw_lay(&policy, fraction(luck))], luck)
