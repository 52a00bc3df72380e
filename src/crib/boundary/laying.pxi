# Advice and choices for a lay.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.matches.builtin cimport Builtin, choose_lay
from crib.core.oracles.discard cimport ThrowFigures
from crib.core.oracles.exchanges cimport Exchanges, follow_exchanges
from crib.core.oracles.pegging cimport LayFigures, ranks_medium_could_hold, value_lays
from crib.core.oracles.playouts cimport Tablebase, ready_tablebase
from crib.core.rules.cards cimport EVERY_RANK, Cards, card_bit, list_cards, one_of, ranks_of
from crib.core.rules.history cimport (
    FALSE_GO, FIFTH_CARD, FITTED_AT_GO, MY_TURN, NO_CARDS_FIT_GOES, NOTHING_TO_LAY, OVER_31, SOUND,
    THEIR_TURN, History, complete_view, hidden_hands, read_history,
)
from crib.core.rules.play cimport ME, THEM, Play, add_to_pile, can_lay, play_calls
from crib.core.rules.rng cimport key_of
from crib.core.rules.show cimport Call
from crib.core.rules.view cimport UNTOLD, View, legal_cards

UNTOLD_STARTER = UNTOLD

cdef Tablebase tablebase  # filled under the GIL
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
        self, tuple pack, Cards kept, Cards threw, unsigned int starter, bytes played not None,
        int goes, bint dealer,
    ):
        cdef Listed laid = Listed(0, 0, 0)
        cdef int fault, card
        for card in played:
            require(0 <= card < 52 and list_card(&laid, card_bit(card)))
        require_cards(kept, 4)
        require_cards(threw, 2 if threw else 0)
        require(starter <= UNTOLD and not (kept | laid.cards) & threw)
        require(not (kept | laid.cards | threw) & card_bit(starter))
        self.view.kept, self.view.threw, self.view.starter = kept, threw, starter
        self.view.played, self.view.laid = laid.in_order, laid.size
        self.view.dealer, self.pack = dealer, pack
        fault = read_history(&tables, &self.view, goes, &self.history)
        if fault != SOUND:
            raise HistoryError(FAULTS[fault], self.history.position)
        complete_view(&self.history, &self.view)

    cdef View at_scores(self, int mine, int theirs, int target) except *:
        cdef View view = self.view
        require_scores(mine, theirs, target)
        require(self.view.starter != UNTOLD or (mine, theirs, target) == (0, 0, 121))
        view.my_score, view.their_score, view.target = mine, theirs, target
        return view

    cdef uint64_t possible_ranks(self, str model):
        if model == "medium":
            return ranks_medium_could_hold(&tables, &self.history)
        return self.history.possible

    @property
    def has_starter(self):
        return self.view.starter != UNTOLD

    def fields(self, int mine, int theirs, int target):
        """Those of the seat's view."""
        cdef View view = self.view
        view.my_score, view.their_score, view.target = mine, theirs, target
        return describe(self.pack, &view, True)

    def fitted(self, str model):
        """The share of the opponent's possible hands that fit the evidence."""
        cdef uint64_t possible = self.possible_ranks(model)
        cdef double hands = hidden_hands(&self.history, EVERY_RANK)
        return hidden_hands(&self.history, possible) / hands if possible else 0.0

    def lay_figures(self, dict blank, str model, uint64_t seed, uint64_t samples):
        """For the legal cards, from the lowest. Exact when `samples` is 0."""
        cdef uint64_t possible = self.possible_ranks(model)
        cdef LayFigures by_rank
        cdef ThrowFigures points
        cdef Cards moves[4]
        cdef int legal[4]
        cdef int n, size = list_cards(legal_cards(&tables, &self.view), legal)
        require(samples <= MOST_SAMPLES and possible and hidden_hands(&self.history, possible))
        ready_tablebase(&tables, &tablebase, ranks_of(self.view.hand))
        with nogil:
            value_lays(&tables, &tablebase, &self.history, possible, seed, samples, &by_rank)
        memset(&points, 0, sizeof(points))
        for n in range(size):
            moves[n] = card_bit(legal[n])
            points.mean[n] = by_rank.mean[legal[n] >> 2]
            points.margin[n] = by_rank.margin[legal[n] >> 2]
        return point_fields(self.pack, blank, moves, size, &points)

    def player_lay(
        self, Strategy strategy not None, uint64_t seed, int mine, int theirs, int target
    ):
        cdef Builtin player = strategy.ready_player()
        cdef int card
        cdef View view = self.at_scores(mine, theirs, target)
        require(self.view.threw and self.view.starter != UNTOLD)
        with nogil:
            card = choose_lay(&player_tables, player, key_of(~seed), &view)
        return card_object(self.pack, card)


def plain_position(tuple pack, hand, threw, starter, played, bint dealer, /):
    """None unless every part is given as plain cards, and the play could have gone that way."""
    cdef Listed kept = list_plain(hand), thrown = list_plain(threw), turned = list_plain(starter)
    cdef Listed laid = list_plain(played)
    if kept.size != 4 or thrown.size != 2 or turned.size != 1 or laid.size < 0:
        return None
    in_order = bytes([laid.in_order >> 8 * n & 63 for n in range(laid.size)])
    try:
        return Position(pack, kept.cards, thrown.cards, turned.in_order, in_order, 0, dealer)
    except ValueError:
        return None


cdef list legal_ranks(const View* view):
    cdef int legal[4]
    cdef int size = list_cards(legal_cards(&tables, view), legal)
    return [legal[n] >> 2 for n in range(size)]


cdef list chances_in(Exchanges* found, const View* view):
    # That they hold each rank. Then, for each legal card, that they reply with each, or with none.
    return [list(found.holdings), *[list(found.replies[rank]) for rank in legal_ranks(view)]]


def exchanges(Position position not None, str model, uint64_t seed, uint64_t samples):
    """The rows of `chances_in`, and the pegging (mine, theirs) for each legal card."""
    cdef uint64_t possible = position.possible_ranks(model)
    cdef Exchanges found
    memset(&found, 0, sizeof(found))
    require(samples <= MOST_SAMPLES and position.fitted(model) > 0)
    ready_tablebase(&tables, &tablebase, ranks_of(position.view.hand))
    with nogil:
        follow_exchanges(&tables, &tablebase, &position.history, possible, seed, samples, &found)
    return chances_in(&found, &position.view), [
        (found.pegged[rank][<int>ME], found.pegged[rank][<int>THEM])
        for rank in legal_ranks(&position.view)
    ]


def calls_after(bytes ranks not None):
    """What the last of these ranks pegs, or None if one does not fit. 31 restarts the count."""
    cdef Play play
    cdef Call calls[2]
    cdef int rank, size = 0
    require(all([rank < 13 and ranks.count(rank) <= 4 for rank in ranks]))
    memset(&play, 0, sizeof(play))
    for rank in ranks:
        if play.count == 31:
            memset(&play, 0, sizeof(play))
        if not can_lay(&tables, &play, one_of(rank)):
            return None
        size = play_calls(&tables, &play, rank, calls)
        add_to_pile(&play, rank)
    return list_calls(calls, size)
