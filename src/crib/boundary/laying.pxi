# Advice and choices for a lay.

cimport cython
from libc.stdint cimport uint64_t

from crib.core.cards cimport EVERY_RANK, Cards, card_bit, count_cards, ranks_present
from crib.core.hard.lay cimport LayJob, search_lays
from crib.core.hard.model cimport sober
from crib.core.history cimport SOUND, History, hidden_hands, read_history
from crib.core.oracles.pegging cimport LayFigures, ranks_medium_could_hold, value_lays
from crib.core.players.builtin cimport choose_lay
from crib.core.rng cimport key_of
from crib.core.view cimport View, legal_cards


class HistoryError(ValueError):
    """Its arguments are a fault from core/history.pxd and the position of the card."""


@cython.final
cdef class Position:
    """A seat that is to lay a card, with the play so far checked."""

    cdef View view
    cdef History history

    def __cinit__(
        self, Cards kept, Cards threw, unsigned int starter, bytes played, int goes, bint dealer
    ):
        cdef Cards seen = 0
        cdef int fault
        require(starter < 52 and len(played) <= 8 and all([card < 52 for card in played]))
        for card in played:
            seen |= card_bit(card)
        require_cards(kept, 4)
        require_cards(threw, 2)
        require_cards(seen, len(played))
        require_cards((kept | seen) ^ threw ^ card_bit(starter), count_cards(kept | seen) + 3)
        self.view.kept, self.view.threw, self.view.starter = kept, threw, starter
        self.view.played, self.view.laid = int.from_bytes(played, "little"), len(played)
        self.view.dealer = dealer
        fault = read_history(&tables, &self.view, goes, &self.history)
        if fault != SOUND:
            raise HistoryError(fault, self.history.position)
        self.view.hand, self.view.play = self.history.hand, self.history.now

    cdef int set_scores(self, View* view, int mine, int theirs, int target) except -1:
        require_scores(mine, theirs, target)
        view[0] = self.view
        view.my_score, view.their_score, view.target = mine, theirs, target
        return 0

    cdef uint64_t possible_ranks(self, str model):
        if model == "medium":
            return ranks_medium_could_hold(&tables, &self.history)
        return self.history.possible

    @property
    def legal(self):
        return cards_of(legal_cards(&tables, &self.view))

    @property
    def count(self):
        return self.view.play.count

    def fitted(self, str model):
        """The share of the opponent's possible hands that fit the evidence."""
        cdef uint64_t possible = self.possible_ranks(model)
        cdef double hands = hidden_hands(&self.history, EVERY_RANK)
        return hidden_hands(&self.history, possible) / hands if possible else 0.0

    def lay_figures(self, str model, uint64_t seed, uint64_t samples):
        """(mean, margin) for each legal card. Exact when `samples` is 0."""
        cdef uint64_t possible = self.possible_ranks(model)
        cdef LayFigures figures
        require(samples <= MOST_SAMPLES and self.fitted(model) > 0)
        with nogil:
            value_lays(&tables, &self.history, possible, seed, samples, &figures)
        return [(figures.mean[card >> 2], figures.margin[card >> 2]) for card in self.legal]

    def searched(self, bint to_win, int mine, int theirs, int target):
        """Hard's value for each legal card: the chance of winning, or else net pegging."""
        cdef View view
        cdef LayJob job
        self.set_scores(&view, mine, theirs, target)
        job.tables, job.model, job.view, job.history = &tables, hard_model(), &view, &self.history
        job.ranks, job.to_win = ranks_present(legal_cards(&tables, &view)), to_win
        with nogil:
            search_lays(&job)
        values = [job.values[card >> 2] for card in self.legal]
        return [sober(job.model, &view, value) for value in values] if to_win else values

    def player_lay(self, str name, uint64_t seed, int mine, int theirs, int target):
        cdef int card, player = ready_player(name)
        cdef View view
        self.set_scores(&view, mine, theirs, target)
        with nogil:
            card = choose_lay(&known, player, key_of(~seed), &view)
        return card_objects[card]
