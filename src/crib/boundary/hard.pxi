# Hard's model, and the chances before a deal. An outcome goes out as (win, skunk, skunked).

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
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


@cython.final
cdef class HardModel:
    """What hard knows. It starts blank: write its sections through its buffer, then `derive`."""

    cdef Model* model
    cdef Corrections* corrections[2]  # as pone, as dealer; NULL until first wanted

    def __cinit__(self):
        self.model = <Model*>calloc_large(sizeof(Model))
        if not self.model:
            raise MemoryError
        self.model.tables = &tables
        grow_tree(&tables, self.model.nodes)

    def __dealloc__(self):
        free(self.model)
        free(self.corrections[0])
        free(self.corrections[1])

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, &self.model.learnt, sizeof(Learnt), False, flags)

    cdef object span(self, const void* start, Py_ssize_t size):
        cdef Py_ssize_t offset = <const char*>start - <const char*>&self.model.learnt
        return memoryview(self)[offset:offset + size]

    def sections(self):
        """The memory of each part of a Learnt, by name."""
        cdef Learnt* learnt = &self.model.learnt
        return {
            "pegging": self.span(learnt.pegging, sizeof(learnt.pegging)),
            "chances": self.span(learnt.chances, sizeof(learnt.chances)),
            "logits": self.span(learnt.logits, sizeof(learnt.logits)),
            "lay_network": self.span(learnt.lay_network, sizeof(learnt.lay_network)),
            "throw_network": self.span(learnt.throw_network, sizeof(learnt.throw_network)),
            "habits": self.span(learnt.discards, sizeof(learnt.discards)),
            "solution": self.span(learnt.solution, sizeof(learnt.solution)),
        }

    def derive(self):
        derive_means(self.model)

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
