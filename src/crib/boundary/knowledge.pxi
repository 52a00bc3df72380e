# The tables. Each is filled under the GIL when first wanted and never changes, so threads share it.

from os import environ

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.hard.model cimport TICKS, Learnt, Model, derive_model
from crib.core.multisets cimport fill_multisets
from crib.core.oracles.rule_odds cimport Corrections, fill_corrections
from crib.core.play cimport fill_play
from crib.core.players.builtin cimport HARD, MEDIUM, ONEPLY, Knowledge
from crib.core.players.medium cimport fill_medium, set_medium_worths
from crib.core.players.oneply cimport fill_oneply_cribs
from crib.core.show cimport fill_show
from crib.core.tables cimport Tables, widest_path
from crib.core.throw_rule cimport ThrowRule, fill_best_throws

PATHS = ("portable", "avx2", "avx512")[:widest_path() + 1]
PLAYERS = ("random", "easy", "medium", "oneply", "hard")
LEARNT_SIZE = sizeof(Learnt)

cdef Tables tables
cdef Knowledge known
cdef Corrections corrections[2][2]  # [whether the rule is hard's][whether it deals]
cdef set filled = set()
cdef str forced_path = environ.get("CRIB_SIMD", "").strip().lower()
cdef object load_learnt = None
cdef list models_used = []  # never freed: another thread may be searching an earlier one

known.tables = &tables
tables.path = PATHS.index(forced_path) if forced_path in PATHS else widest_path()
fill_multisets(&tables)
fill_show(&tables)
fill_play(&tables)
fill_medium(&tables)


def path():
    return PATHS[tables.path]


def use_path(str name):
    tables.path = PATHS.index(name)


@cython.final
cdef class HardModel:
    """What hard knows, from the bytes of a Learnt."""

    cdef Model* model

    def __cinit__(self, bytes learnt):
        require(len(learnt) == LEARNT_SIZE)
        self.model = <Model*>calloc(1, sizeof(Model))
        if not self.model:
            raise MemoryError
        memcpy(&self.model.learnt, <const char*>learnt, sizeof(Learnt))
        require(0 <= self.model.learnt.for_mine <= TICKS)  # it indexes a table
        derive_model(&tables, self.model)

    def __dealloc__(self):
        free(self.model)

    def use(self):
        """Makes this the model behind the hard player and the oracles."""
        models_used.append(self)
        known.hard = self.model
        filled.difference_update([("hard", False, "corrections"), ("hard", True, "corrections")])


def load_hard_with(loader):
    """Sets the function that returns a Learnt's bytes when hard is first wanted."""
    global load_learnt
    load_learnt = loader


cdef const Model* hard_model() except NULL:
    if not known.hard:
        learnt = load_learnt()
        if not known.hard:  # loading lets other threads run
            HardModel(learnt).use()
    return known.hard


cdef const ThrowRule* throw_rule(str model, bint dealer) except? NULL:
    if model == "unknown":
        return NULL
    if model == "hard":
        return &hard_model().rules[dealer]
    require(model == "medium")
    if (model, dealer) not in filled:
        set_medium_worths(&tables, &known.medium[dealer], dealer)
        fill_best_throws(&tables, &known.medium[dealer])
        filled.add((model, dealer))
    return &known.medium[dealer]


cdef const Corrections* rule_corrections(str model, bint dealer) except? NULL:
    cdef const ThrowRule* rule = throw_rule(model, dealer)
    cdef bint is_hard = model == "hard"
    if not rule:
        return NULL
    if (model, dealer, "corrections") not in filled:
        fill_corrections(&tables, rule, &corrections[is_hard][dealer])
        filled.add((model, dealer, "corrections"))
    return &corrections[is_hard][dealer]


cdef int ready_player(str name) except -1:
    cdef int player = PLAYERS.index(name)
    if player == MEDIUM:
        throw_rule(name, False)
        throw_rule(name, True)
    elif player == ONEPLY and name not in filled:
        fill_oneply_cribs(&tables, known.oneply_cribs)
        filled.add(name)
    elif player == HARD:
        hard_model()
    return player


def ready(str name):
    """Fills the player's tables now, so that its first decision is as quick as the rest."""
    ready_player(name)
