# A built-in player, as matches play it and as the oracles model it.
# Each table is filled when first wanted and never changes, so threads share it.

cimport cython

from crib.core.matches.builtin cimport (
    EASY, EXPERT, HARD, LADDER, MEDIUM, ONEPLY, RANDOM, Builtin, PlayerTables,
)
from crib.core.oracles.corrections cimport Corrections, fill_corrections
from crib.core.players.medium cimport set_medium_values
from crib.core.players.oneply cimport fill_oneply
from crib.core.players.throw_rule cimport ThrowRule, fill_best_throws

cdef dict PLAYER_KINDS = {
    "random": RANDOM, "easy": EASY, "medium": MEDIUM, "oneply": ONEPLY, "hard": HARD,
    "expert": EXPERT, "ladder": LADDER,
}
PLAYERS = tuple([name for name in PLAYER_KINDS if name != "ladder"])

cdef PlayerTables player_tables
cdef Corrections medium_corrections[2]  # as pone, as dealer
cdef bint has_medium_rule[2]
cdef bint has_medium_corrections[2]
cdef bint has_oneply_tables = False

player_tables.tables = &tables


@cython.final
cdef class Strategy:
    """A way of choosing moves, with the model and the temperature that it needs, if any."""

    cdef Builtin player
    cdef HardModel model

    def __cinit__(self, str name, HardModel model=None, float temperature=1):
        self.player, self.model = Builtin(PLAYER_KINDS[name], temperature, NULL), model
        require((model is not None) == (self.player.kind >= HARD) and 0.01 <= temperature <= 100)

    def ready(self):
        """Fills its tables now, so that its first decision is as quick as the rest."""
        self.ready_player()

    cdef Builtin ready_player(self) except *:
        global has_oneply_tables
        if self.model is not None:
            self.player.model = self.model.for_play()
        elif self.player.kind == MEDIUM:
            throw_rule(self, False)
            throw_rule(self, True)
        elif self.player.kind == ONEPLY:
            with cython.critical_section(FILLING):
                if not has_oneply_tables:
                    fill_oneply(&tables, &player_tables.oneply)
                    has_oneply_tables = True
        return self.player


cdef const ThrowRule* throw_rule(Strategy thrower, bint dealer) except? NULL:
    # None, which throws any two cards, has no rule.
    if thrower is None:
        return NULL
    if thrower.model is not None:
        return thrower.model.throw_rule(dealer)
    require(thrower.player.kind == MEDIUM)
    with cython.critical_section(FILLING):
        if not has_medium_rule[dealer]:
            set_medium_values(&tables, &player_tables.medium[dealer], dealer)
            fill_best_throws(&tables, &player_tables.medium[dealer])
            has_medium_rule[dealer] = True
    return &player_tables.medium[dealer]


cdef const Corrections* rule_corrections(Strategy thrower, bint dealer) except? NULL:
    cdef const ThrowRule* rule = throw_rule(thrower, dealer)
    if not rule:
        return NULL
    if thrower.model is not None:
        return thrower.model.rule_corrections(dealer)
    with cython.critical_section(FILLING):
        if not has_medium_corrections[dealer]:
            fill_corrections(&tables, rule, &medium_corrections[dealer])
            has_medium_corrections[dealer] = True
    return &medium_corrections[dealer]
