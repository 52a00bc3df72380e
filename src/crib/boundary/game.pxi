# The game state, for the library's game loop.

cimport cython
from libc.stdint cimport uint64_t

from crib.core.rules cimport game as rules
from crib.core.rules.cards cimport Cards, card_bit, count_cards, value_of
from crib.core.rules.deal cimport Deal, cut_cards, cut_winner, deal_cards
from crib.core.rules.goes cimport goes_said
from crib.core.rules.play cimport play_calls
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.show cimport Call
from crib.core.rules.view cimport View, legal_cards

cdef dict PHASES = {
    rules.DEALING: "deal", rules.THROWING: "discard", rules.PLAYING: "play",
    rules.PONE_SHOWS: "show", rules.DEALER_SHOWS: "show", rules.CRIB_SHOWS: "show",
}


def card_value(unsigned char card):
    return value_of(card >> 2)


def random_number(uint64_t seed, uint64_t counter):
    """A 64-bit word of the seed's stream. Number n also keys the deals of a match's nth pair."""
    return random_word(key_of(seed), counter)


def seeded_deal(tuple pack, uint64_t key, uint64_t number):
    cdef Deal deal
    deal_cards(key, number, &deal)
    first, second = cards_of(pack, deal.hands[0]), cards_of(pack, deal.hands[1])
    return first, second, card_object(pack, deal.starter)


def seeded_cut(tuple pack, uint64_t key, uint64_t attempt):
    cdef int cards[2]
    cut_cards(key, attempt, cards)
    return card_tuple(pack, cards, 2)


def first_dealer(int first_card, int second_card):
    """The seat whose cut card deals, or -1 to cut again."""
    return cut_winner(first_card, second_card)


def skunks(int margin):
    return rules.skunks(margin)


@cython.final
cdef class State:
    """The game state of core/rules/game.pxd."""

    cdef tuple pack
    cdef rules.Game game

    def __cinit__(self, tuple pack, int target, int first_score, int second_score, bint dealer):
        require_scores(first_score, second_score, target)
        self.pack = pack
        rules.start_game(&self.game, target, first_score, second_score, dealer)

    def copy(self):
        cdef State other = State(self.pack, 121, 0, 0, 0)
        other.game = self.game
        return other

    @property
    def phase(self):
        return PHASES[self.game.phase]

    @property
    def dealer(self):
        return self.game.dealer

    @property
    def turn(self):
        return self.game.play.turn

    @property
    def count(self):
        return self.game.play.count

    @property
    def scores(self):
        return self.game.scores[0], self.game.scores[1]

    @property
    def winner(self):
        return self.game.winner if self.game.winner >= 0 else None

    def hand(self, bint seat):
        return cards_of(self.pack, self.game.hands[seat])

    def view(self, bint seat):
        cdef View view
        rules.look(&self.game, seat, &view)
        fields = describe(self.pack, &view, self.game.play.turn == seat)
        if self.game.winner >= 0:
            fields["legal"] = ()
        fields["opponent_cards"] = count_cards(self.game.hands[1 - seat])
        return fields

    def deal(self, Cards first, Cards second, unsigned int starter):
        cdef Deal deal
        require(self.game.phase == rules.DEALING and starter < 52)
        require_cards(first, 6)
        require_cards(second, 6)
        require_cards(first | second | card_bit(starter), 13)
        deal.hands[0], deal.hands[1], deal.starter = first, second, starter
        rules.start_deal(&self.game, &deal)

    def throw(self, Cards thrown):
        """Returns his heels."""
        require(self.game.phase == rules.THROWING)
        require(not thrown & ~self.game.hands[self.game.play.turn])
        require_cards(thrown, 2)
        return rules.throw_cards(&self.game, thrown)

    def lay(self, unsigned int card):
        """Returns the card's calls, whether the other seat says go, and the point for the go."""
        cdef Call calls[2]
        cdef int size
        cdef int go, seat = self.game.play.turn
        cdef View view
        rules.look(&self.game, seat, &view)
        require(self.game.phase == rules.PLAYING and card < 52)
        require(legal_cards(&tables, &view) >> card & 1)
        size = play_calls(&tables, &self.game.play, card >> 2, calls)
        go = rules.lay_card(&tables, &self.game, card).go
        rules.look(&self.game, seat, &view)
        says_go = goes_said(&view, self.game.play.turn == seat) >> view.laid - 1 != 0
        return list_calls(calls, size), says_go, go

    def showing(self):
        """Whose cards are to be counted, which they are, and whether they are the crib."""
        cdef int phase = self.game.phase
        return (
            rules.showing_seat(&self.game, phase),
            cards_of(self.pack, rules.showing_cards(&self.game, phase)),
            phase == rules.CRIB_SHOWS,
        )

    def peg(self, bint seat, unsigned char points):
        rules.peg(&self.game, seat, points)

    def finish_showing(self):
        require(self.game.phase >= rules.PONE_SHOWS)
        rules.finish_showing(&self.game)
