# Readies a player, or the oracle's model of one. Python gives `who` as a name, a HardModel, or
# for the ladder a HardModel and a temperature.
# Each table is filled when first wanted and never changes, so threads share it.

cimport cython

from crib.core.matches.builtin cimport (
    EASY, HARD, LADDER, MEDIUM, ONEPLY, RANDOM, Builtin, PlayerTables,
)
from crib.core.oracles.corrections cimport Corrections, fill_corrections
from crib.core.players.medium cimport set_medium_worths
from crib.core.players.oneply cimport fill_oneply_cribs
from crib.core.players.throw_rule cimport ThrowRule, fill_best_throws

cdef dict FIXED_PLAYERS = {"random": RANDOM, "easy": EASY, "medium": MEDIUM, "oneply": ONEPLY}
PLAYERS = (*FIXED_PLAYERS, "hard")

cdef PlayerTables player_tables
cdef Corrections medium_corrections[2]  # as pone, as dealer
cdef bint has_medium_rule[2]
cdef bint has_medium_corrections[2]
cdef bint has_oneply_cribs = False

player_tables.tables = &tables


cdef const ThrowRule* throw_rule(who, bint dealer) except? NULL:
    if isinstance(who, HardModel):
        return (<HardModel>who).throw_rule(dealer)
    if who == "unknown":
        return NULL
    require(who == "medium")
    with cython.critical_section(FILLING):
        if not has_medium_rule[dealer]:
            set_medium_worths(&tables, &player_tables.medium[dealer], dealer)
            fill_best_throws(&tables, &player_tables.medium[dealer])
            has_medium_rule[dealer] = True
    return &player_tables.medium[dealer]


cdef const Corrections* rule_corrections(who, bint dealer) except? NULL:
    cdef const ThrowRule* rule = throw_rule(who, dealer)
    if isinstance(who, HardModel):
        return (<HardModel>who).rule_corrections(dealer)
    if not rule:
        return NULL
    with cython.critical_section(FILLING):
        if not has_medium_corrections[dealer]:
            fill_corrections(&tables, rule, &medium_corrections[dealer])
            has_medium_corrections[dealer] = True
    return &medium_corrections[dealer]


cdef Builtin ready_player(who) except *:
    global has_oneply_cribs
    if isinstance(who, HardModel):
        return Builtin(HARD, 0, (<HardModel>who).model)
    if isinstance(who, tuple):
        hard, temperature = who
        require(isinstance(hard, HardModel) and 0.01 <= temperature <= 100)
        return Builtin(LADDER, temperature, (<HardModel>hard).model)
    if who == "medium":
        throw_rule(who, False)
        throw_rule(who, True)
    elif who == "oneply":
        with cython.critical_section(FILLING):
            if not has_oneply_cribs:
                fill_oneply_cribs(&tables, player_tables.oneply_cribs)
                has_oneply_cribs = True
    return Builtin(FIXED_PLAYERS[who], 0, NULL)


def ready(who):
    """Fills the player's tables now, so that its first decision is as quick as the rest."""
    ready_player(who)
