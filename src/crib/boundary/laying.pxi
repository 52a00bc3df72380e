# Advice and choices for a lay.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.hard.model cimport Model
from crib.core.hard.replies cimport expect_replies
from crib.core.matches.builtin cimport Builtin, choose_lay
from crib.core.oracles.exchanges cimport Exchanges, follow_exchanges
from crib.core.oracles.pegging cimport LayFigures, ranks_medium_could_hold, value_lays
from crib.core.rules.cards cimport EVERY_RANK, Cards, card_bit, one_of
from crib.core.rules.history cimport (
    FALSE_GO, FIFTH_CARD, FITTED_AT_GO, MY_TURN, NO_CARDS_FIT_GOES, NOTHING_TO_LAY, OVER_31, SOUND,
    THEIR_TURN, History, hidden_hands, read_history,
)
from crib.core.rules.play cimport ME, THEM, Play, add_to_pile, can_lay, play_calls
from crib.core.rules.rng cimport key_of
from crib.core.rules.show cimport Call
from crib.core.rules.view cimport UNTOLD, View, legal_cards

UNTOLD_STARTER = UNTOLD

cdef dict FAULTS = {
    MY_TURN: "my turn", THEIR_TURN: "their turn", OVER_31: "over 31", FIFTH_CARD: "fifth card",
    FITTED_AT_GO: "fitted at go", FALSE_GO: "false go", NOTHING_TO_LAY: "nothing to lay",
    NO_CARDS_FIT_GOES: "no cards fit goes",
}


class HistoryError(ValueError):
    """Its arguments are the name of a fault and the position of the card."""


@cython.final
cdef class Position:
    """A seat that is to lay a card, with the play so far checked.

    For advice alone, `threw` may be empty and `starter` UNTOLD_STARTER.
    """

    cdef tuple pack
    cdef View view
    cdef History history

    def __cinit__(
        self, tuple pack, Cards kept, Cards threw, unsigned int starter, bytes played, int goes,
        bint dealer,
    ):
        cdef Cards seen = 0
        cdef int fault
        require(starter <= UNTOLD and len(played) <= 8 and all([card < 52 for card in played]))
        for card in played:
            seen |= card_bit(card)
        require_cards(kept, 4)
        require_cards(threw, 2 if threw else 0)
        require_cards(seen, len(played))
        require(not (kept | seen) & threw and not (kept | seen | threw) & card_bit(starter))
        self.view.kept, self.view.threw, self.view.starter = kept, threw, starter
        self.view.played, self.view.laid = int.from_bytes(played, "little"), len(played)
        self.view.dealer, self.pack = dealer, pack
        fault = read_history(&tables, &self.view, goes, &self.history)
        if fault != SOUND:
            raise HistoryError(FAULTS[fault], self.history.position)
        self.view.hand, self.view.play = self.history.hand, self.history.now

    cdef int set_scores(self, View* view, int mine, int theirs, int target) except -1:
        require_scores(mine, theirs, target)
        require(self.view.starter != UNTOLD or (mine, theirs, target) == (0, 0, 121))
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

    @property
    def has_starter(self):
        return self.view.starter != UNTOLD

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
        require(self.view.threw and self.view.starter != UNTOLD)
        self.set_scores(&view, mine, theirs, target)
        with nogil:
            card = choose_lay(&player_tables, player, key_of(~seed), &view)
        return card_object(self.pack, card)


def exchanges(Position position not None, who, uint64_t seed, uint64_t samples):
    """The chance that they hold each rank, and (my pegging, theirs, replies) for each legal card.

    The replies are a chance for each rank, then for none. Hard leaves the pegging to `prospects`.
    """
    cdef const Model* model = (<HardModel>who).model if isinstance(who, HardModel) else NULL
    cdef uint64_t possible
    cdef Exchanges found
    cdef View view
    memset(&found, 0, sizeof(found))
    position.set_scores(&view, 0, 0, 121)
    if model:
        with nogil:
            expect_replies(model, &view, &found)
    else:
        possible = position.possible_ranks(who)
        require(samples <= MOST_SAMPLES and position.fitted(who) > 0)
        with nogil:
            follow_exchanges(&tables, &position.history, possible, seed, samples, &found)
    return list(found.holdings), [
        (found.pegged[rank][<int>ME], found.pegged[rank][<int>THEM], list(found.replies[rank]))
        for rank in legal_ranks(&view)
    ]


def calls_after(Position position not None, bytes ranks not None):
    """What the last of these ranks would peg if they were laid next, on the same count."""
    cdef Play play = position.view.play
    cdef Call calls[2]
    cdef int rank, size = 0
    require(len(ranks) <= 2 and all([rank < 13 for rank in ranks]))
    for rank in ranks:
        if not can_lay(&tables, &play, one_of(rank)):
            return []
        size = play_calls(&tables, &play, rank, calls)
        add_to_pile(&play, rank)
    return list_calls(calls, size)
