# Hard's model, and the chances that it gives. An outcome goes out as (win, skunk, skunked).

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdlib cimport calloc, free

from crib.core.hard cimport foresight
from crib.core.hard.lay cimport Lays, list_lays, share_of
from crib.core.hard.lay_rehearsal cimport rehearse_lays
from crib.core.hard.means cimport derive_means
from crib.core.hard.model cimport Learnt, Model
from crib.core.hard.outcomes cimport Outcome, reverse
from crib.core.hard.player cimport hard_lays, hard_throw, needs_by_seat
from crib.core.hard.throw cimport Throws, count_throws, judge_throws
from crib.core.hard.throw_rehearsal cimport rehearse_throws
from crib.core.oracles.corrections cimport Corrections, fill_corrections
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport THROWS, Cards, list_cards, ranks_of
from crib.core.rules.view cimport View, legal_cards
from crib.core.solver.tree cimport grow_tree

cdef extern from "large_memory.h":
    void* calloc_large(size_t size)

cdef dict AIMS = {
    "as hard": foresight.AS_HARD, "for points": foresight.FOR_POINTS, "to win": foresight.TO_WIN,
}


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
            "habits": self.span(learnt.habits, sizeof(learnt.habits)),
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

    def throw_chances(
        self, Cards hand, bint dealer, int mine, int theirs, int target, bint rehearse=True
    ):
        """(hard's share, mean pegging, outcome) for each throw, in the order of throw_figures."""
        cdef View view = before_throw(hand, dealer, mine, theirs, target)
        cdef Cards chosen = hard_throw(self.model, &view)
        cdef Throws throws
        cdef int needs[2]
        needs_by_seat(&view, needs)
        count_throws(self.model, hand, dealer, &throws)
        judge_throws(self.model, hand, dealer, needs, &throws)
        if rehearse:
            with nogil:
                rehearse_throws(self.model, hand, dealer, needs, &throws)
        return [
            (
                float(throws.options[n].thrown == chosen), throws.options[n].pegging,
                chances_of(throws.options[n].outcome),
            )
            for n in range(THROWS)
        ]

    def lay_shares(self, Position position not None, int mine, int theirs, int target):
        """How often hard lays the rank of each legal card."""
        cdef View view
        cdef Lays lays
        position.set_scores(&view, mine, theirs, target)
        with nogil:
            hard_lays(self.model, &view, &lays)
        return [share_of(&lays, rank) for rank in legal_ranks(&view)]

    def prospects(
        self, Position position not None, str aim, int mine, int theirs, int target,
        unsigned int parts=0,
    ):
        """(my pegging, theirs, outcome) for each legal card, with my later lays made for `aim`.

        With the number of `parts` in a question, a close finish is played out for outcomes alone.
        """
        cdef foresight.Prospect found[4]
        cdef int how = AIMS[aim]
        cdef bint done
        cdef View view
        cdef Lays lays
        position.set_scores(&view, mine, theirs, target)
        list_lays(&tables, &view.play, ranks_of(view.hand), &lays)
        require(parts <= 100)
        with nogil:
            done = parts and rehearse_lays(self.model, &view, parts, &lays, found)
            done = done or foresight.foresee(self.model, &view, how, 0, &lays, found)
        if not done:
            raise MemoryError
        by_rank = {
            lays.ranks[n]: (found[n].mine, found[n].theirs, chances_of(found[n].outcome))
            for n in range(lays.size)
        }
        return [by_rank[rank] for rank in legal_ranks(&view)]

    def chances(self, bint dealer, int mine, int theirs, int target):
        """The outcome from these scores, before the cards are dealt."""
        require_scores(mine, theirs, target)
        if dealer:
            return chances_of(self.model.learnt.chances[target - mine][target - theirs])
        return chances_of(reverse(self.model.learnt.chances[target - theirs][target - mine]))


cdef list legal_ranks(const View* view):
    cdef int legal[4]
    cdef int size = list_cards(legal_cards(&tables, view), legal)
    return [legal[n] >> 2 for n in range(size)]
