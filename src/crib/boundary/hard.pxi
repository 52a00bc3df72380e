# Hard's model, and the chances before a deal. An outcome goes out as (win, skunk, skunked).

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE
from libc.stdlib cimport calloc, free

from crib.core.hard.means cimport derive_means
from crib.core.hard.model cimport Learnt, Model
from crib.core.hard.outcomes cimport Outcome, reverse
from crib.core.oracles.corrections cimport Corrections, fill_corrections
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.solver.tree cimport grow_tree

cdef extern from "large_memory.h":
    void* calloc_large(size_t size)


cdef tuple chances_of(Outcome outcome):
    return outcome.win, outcome.skunk, outcome.skunked


# The bytes in each part of a Learnt, in order.
cdef Learnt* SHAPE = NULL
SECTIONS = {
    "pegging": sizeof(SHAPE.pegging),
    "chances": sizeof(SHAPE.chances),
    "logits": sizeof(SHAPE.logits),
    "lay_network": sizeof(SHAPE.lay_network),
    "throw_network": sizeof(SHAPE.throw_network),
    "discards": sizeof(SHAPE.discards),
    "solution": sizeof(SHAPE.solution),
}


@cython.final
cdef class HardModel:
    """What hard knows. It works in the memory that holds its sections; call `derive` to use it."""

    cdef Model* model  # enough for a throw; a lay needs `for_play`
    cdef bint has_tree
    cdef Buffer buffer
    cdef readonly object memory
    cdef Corrections* corrections[2]  # as pone, as dealer; NULL until first wanted

    def __cinit__(self, memory):
        self.memory, self.buffer = memory, Buffer(memory, PyBUF_SIMPLE)
        require(self.buffer.view.len == sum(SECTIONS.values()))
        require(<size_t>self.buffer.view.buf % sizeof(float) == 0)
        self.model = <Model*>calloc_large(sizeof(Model))
        if not self.model:
            raise MemoryError
        self.model.tables, self.model.learnt = &tables, <Learnt*>self.buffer.view.buf

    def __dealloc__(self):
        free(self.model)
        free(self.corrections[0])
        free(self.corrections[1])

    @property
    def address(self):
        """Of its Model, for the workshop's kernels."""
        return <size_t>self.for_play()

    def derive(self):
        derive_means(self.model)

    cdef const Model* for_play(self) noexcept:
        # The tree of the play takes 6 ms and 6 MB, so it waits until it is wanted.
        with cython.critical_section(FILLING):
            if not self.has_tree:
                grow_tree(&tables, self.model.nodes)
                self.has_tree = True
        return self.model

    cdef const ThrowRule* throw_rule(self, bint dealer) noexcept:
        return &self.model.rules[dealer]

    cdef const Corrections* rule_corrections(self, bint dealer) except NULL:
        with cython.critical_section(FILLING):
            if not self.corrections[dealer]:
                self.corrections[dealer] = <Corrections*>calloc(1, sizeof(Corrections))
                if not self.corrections[dealer]:
                    raise MemoryError
                fill_corrections(&tables, self.throw_rule(dealer), self.corrections[dealer])
        return self.corrections[dealer]

    def chances(self, bint dealer, int mine, int theirs, int target):
        """The outcome from these scores, before the cards are dealt."""
        require_scores(mine, theirs, target)
        if dealer:
            return chances_of(self.model.learnt.chances[target - mine][target - theirs])
        return chances_of(reverse(self.model.learnt.chances[target - theirs][target - mine]))
