# Advice and choices for a lay.

cimport cython
from libc.stdint cimport uint64_t

from crib.core.matches.builtin cimport Builtin, choose_lay
from crib.core.oracles.pegging cimport LayFigures, ranks_medium_could_hold, value_lays
from crib.core.rules.cards cimport EVERY_RANK, Cards, card_bit, count_cards
from crib.core.rules.history cimport (
    FALSE_GO, FIFTH_CARD, FITTED_AT_GO, MY_TURN, NO_CARDS_FIT_GOES, NOTHING_TO_LAY, OVER_31, SOUND,
    THEIR_TURN, History, hidden_hands, read_history,
)
from crib.core.rules.rng cimport key_of
from crib.core.rules.view cimport View, legal_cards

cdef dict FAULTS = {
    MY_TURN: "my turn", THEIR_TURN: "their turn", OVER_31: "over 31", FIFTH_CARD: "fifth card",
    FITTED_AT_GO: "fitted at go", FALSE_GO: "false go", NOTHING_TO_LAY: "nothing to lay",
    NO_CARDS_FIT_GOES: "no cards fit goes",
}


class HistoryError(ValueError):
    """Its arguments are the name of a fault and the position of the card."""


@cython.final
cdef class Position:
    """A seat that is to lay a card, with the play so far checked."""

    cdef tuple pack
    cdef View view
    cdef History history

    def __cinit__(
        self, tuple pack, Cards kept, Cards threw, unsigned int starter, bytes played, int goes,
        bint dealer,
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
        self.view.dealer, self.pack = dealer, pack
        fault = read_history(&tables, &self.view, goes, &self.history)
        if fault != SOUND:
            raise HistoryError(FAULTS[fault], self.history.position)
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
        return cards_of(self.pack, legal_cards(&tables, &self.view))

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

    def player_lay(self, who, uint64_t seed, int mine, int theirs, int target):
        cdef Builtin player = ready_player(who)
        cdef int card
        cdef View view
        self.set_scores(&view, mine, theirs, target)
        with nogil:
            card = choose_lay(&player_tables, player, key_of(~seed), &view)
        return card_object(self.pack, card)
