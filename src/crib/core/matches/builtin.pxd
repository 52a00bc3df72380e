# Chooses a move for any built-in player. Its random word comes from its key and what it has seen,
# so the same view always gets the same move, and a resumed or replayed game goes the same way.

from libc.stdint cimport uint64_t

from crib.core.evaluator.expert cimport expert_lay, expert_throw
from crib.core.evaluator.ladder cimport ladder_lay, ladder_throw
from crib.core.evaluator.player cimport hard_lay, hard_throw
from crib.core.hard.model cimport Model
from crib.core.players.casual cimport easy_lay, easy_throw, random_lay, random_throw
from crib.core.players.medium cimport medium_lay
from crib.core.players.oneply cimport Oneply, oneply_lay, oneply_throw
from crib.core.players.throw_rule cimport ThrowRule, throw_by_rule
from crib.core.rules.cards cimport Cards, card_of_rank
from crib.core.rules.rng cimport random_word
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View

cdef enum:
    RANDOM, EASY, MEDIUM, ONEPLY
    HARD, EXPERT, LADDER  # from here on, each needs a model

cdef struct PlayerTables:
    # What the fixed players look up. Each part is filled when its player is first wanted.
    const Tables* tables
    ThrowRule medium[2]  # as pone, as dealer
    Oneply oneply

cdef struct Builtin:
    int kind
    float temperature    # on the ladder
    const Model* model   # hard's, so that two models can meet in one process


cdef inline uint64_t word_for(uint64_t key, const View* view) noexcept nogil:
    return random_word(key + view.played + 128 * view.my_score + view.their_score, view.hand)


cdef inline Cards choose_throw(
    const PlayerTables* fixed, Builtin player, uint64_t key, const View* view
) except 0 nogil:
    cdef const Tables* t = fixed.tables
    if player.kind == MEDIUM:
        return throw_by_rule(t, &fixed.medium[view.dealer], view.hand, word_for(key, view))
    if player.kind == ONEPLY:
        return oneply_throw(t, &fixed.oneply, view, word_for(key, view))
    if player.kind == HARD:
        return hard_throw(player.model, view, word_for(key, view))
    if player.kind == EXPERT:
        return expert_throw(player.model, view)
    if player.kind == LADDER:
        return ladder_throw(player.model, player.temperature, view, word_for(key, view))
    if player.kind == EASY:
        return easy_throw(t, view, word_for(key, view))
    return random_throw(view, word_for(key, view))


cdef inline int choose_lay(
    const PlayerTables* fixed, Builtin player, uint64_t key, const View* view
) except -1 nogil:
    cdef const Tables* t = fixed.tables
    if player.kind == MEDIUM:
        return card_of_rank(view.hand, medium_lay(t, &view.play, view.hand))
    if player.kind == ONEPLY:
        return card_of_rank(view.hand, oneply_lay(t, view))
    if player.kind == HARD:
        return hard_lay(player.model, view, word_for(key, view))
    if player.kind == EXPERT:
        return expert_lay(player.model, view)
    if player.kind == LADDER:
        return ladder_lay(player.model, player.temperature, view, word_for(key, view))
    if player.kind == EASY:
        return easy_lay(t, view, word_for(key, view))
    return random_lay(t, view, word_for(key, view))
