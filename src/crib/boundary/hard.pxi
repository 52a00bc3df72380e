# Hard's model, and the chances of winning that it gives.

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.hard.lay cimport LayJob, search_lays
from crib.core.hard.model cimport FULL_GAME, TICKS, Learnt, Model, derive_model, less_optimism
from crib.core.hard.throw cimport ThrowJob, throw_chances_on
from crib.core.oracles.rule_odds cimport Corrections, fill_corrections
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport THROWS, Cards, list_cards, ranks_present
from crib.core.rules.view cimport View, legal_cards

LEARNT_SIZE = sizeof(Learnt)


@cython.final
cdef class HardModel:
    """What hard knows, from the bytes of a Learnt."""

    cdef Model* model
    cdef Corrections* corrections[2]  # as pone, as dealer; NULL until first wanted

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
        free(self.corrections[0])
        free(self.corrections[1])

    cdef const ThrowRule* throw_rule(self, bint dealer) noexcept:
        return &self.model.rules[dealer]

    cdef const Corrections* rule_corrections(self, bint dealer) except NULL:
        if not self.corrections[dealer]:
            self.corrections[dealer] = <Corrections*>calloc(1, sizeof(Corrections))
            if not self.corrections[dealer]:
                raise MemoryError
            fill_corrections(&tables, self.throw_rule(dealer), self.corrections[dealer])
        return self.corrections[dealer]

    def throw_chances(self, Cards hand, bint dealer, int mine, int theirs, int target):
        """(mean pegging, chance of winning) for each throw, in the order of throw_figures."""
        cdef View view = before_throw(hand, dealer, mine, theirs, target)
        cdef ThrowJob job
        job.tables, job.model, job.view = &tables, self.model, &view
        job.wanted = (1 << THROWS) - 1
        with nogil:
            throw_chances_on(tables.path, &job)
        return [
            (job.pegging[n], less_optimism(self.model, &view, job.win[n])) for n in range(THROWS)
        ]

    def searched(self, Position position not None, bint to_win, int mine, int theirs, int target):
        """The value of each legal card: the chance of winning, or else net pegging."""
        cdef int legal[4]
        cdef View view
        cdef LayJob job
        position.set_scores(&view, mine, theirs, target)
        job.tables, job.model, job.view, job.history = &tables, self.model, &view, &position.history
        job.ranks, job.to_win = ranks_present(legal_cards(&tables, &view)), to_win
        with nogil:
            search_lays(&job)
        size = list_cards(legal_cards(&tables, &view), legal)
        values = [job.values[legal[n] >> 2] for n in range(size)]
        return [less_optimism(self.model, &view, value) for value in values] if to_win else values

    def dealer_chance(self, int dealer, int pone, int target):
        """The dealer's chance of winning from these scores, before the cards are dealt."""
        require_scores(dealer, pone, target)
        return self.model.learnt.dealer_wins[FULL_GAME - target + dealer][FULL_GAME - target + pone]
