# Chooses a move for any built-in player. Its luck comes from its key and what it has seen, so the
# same view always gets the same move, and a resumed or replayed game goes the same way.

from libc.stdint cimport uint64_t

from crib.core.cards cimport Cards, card_of_rank
from crib.core.hard.model cimport Model
from crib.core.players.casual cimport easy_lay, easy_throw, random_lay, random_throw
from crib.core.players.hard cimport hard_lay, hard_throw
from crib.core.players.medium cimport medium_lay
from crib.core.players.oneply cimport oneply_lay, oneply_throw
from crib.core.rng cimport random_word
from crib.core.tables cimport PAIRS, Tables
from crib.core.throw_rule cimport ThrowRule, throw_by_rule
from crib.core.view cimport View

cdef enum:
    RANDOM, EASY, MEDIUM, ONEPLY, HARD

cdef struct Knowledge:
    # What the players look up. Each part is filled when its player is first wanted.
    const Tables* tables
    ThrowRule medium[2]  # as pone, as dealer
    long long oneply_cribs[PAIRS]
    const Model* hard


cdef inline uint64_t luck_of(uint64_t key, const View* view) noexcept nogil:
    return random_word(key + view.played + 128 * view.my_score + view.their_score, view.hand)


cdef inline Cards medium_throws(
    const Knowledge* known, uint64_t key, const View* view
) noexcept nogil:
    return throw_by_rule(known.tables, &known.medium[view.dealer], view.hand, luck_of(key, view))


cdef inline int medium_lays(const Knowledge* known, const View* view) noexcept nogil:
    return card_of_rank(view.hand, medium_lay(known.tables, &view.play, view.hand))


cdef inline Cards choose_throw(
    const Knowledge* known, int player, uint64_t key, const View* view
) noexcept nogil:
    cdef const Tables* t = known.tables
    if player == MEDIUM:
        return medium_throws(known, key, view)
    if player == ONEPLY:
        return oneply_throw(t, known.oneply_cribs, view, luck_of(key, view))
    if player == HARD:
        return hard_throw(t, known.hard, view, luck_of(key, view))
    if player == EASY:
        return easy_throw(t, view, luck_of(key, view))
    return random_throw(view, luck_of(key, view))


cdef inline int choose_lay(
    const Knowledge* known, int player, uint64_t key, const View* view
) noexcept nogil:
    cdef const Tables* t = known.tables
    if player == MEDIUM:
        return medium_lays(known, view)
    if player == ONEPLY:
        return card_of_rank(view.hand, oneply_lay(t, view))
    if player == HARD:
        return card_of_rank(view.hand, hard_lay(t, known.hard, view))
    if player == EASY:
        return easy_lay(t, view, luck_of(key, view))
    return random_lay(t, view, luck_of(key, view))
