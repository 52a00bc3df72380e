# The game state, for the library's game loop.

cimport cython
from cpython.long cimport PyLong_AsLong
from libc.stdint cimport uint64_t

from crib.core.rules cimport game as rules
from crib.core.rules.cards cimport Cards, card_bit, count_cards, lowest_bit, value_of
from crib.core.rules.deal cimport Deal, cut_cards, cut_winner, deal_cards
from crib.core.rules.play cimport play_calls
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.show cimport Call
from crib.core.rules.view cimport View, legal_cards

cdef object SEAT_0 = 0, SEAT_1 = 1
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


def heels(unsigned char starter):
    return rules.heels_points(starter)


cdef Cards pack_card(tuple pack, card) except? 0:
    # The bit of one of the pack's own objects, and no bit for anything else.
    cdef long number
    if type(card) is not type(card_object(pack, 0)):
        return 0
    number = PyLong_AsLong(card)
    return card_bit(number) if 0 <= number < 52 else 0


@cython.final
@cython.no_gc
cdef class State:
    """The game state of core/rules/game.pxd.

    The `after_` methods leave it as it is and return the next. They return None for a move that is
    illegal, or is not given as the pack's own objects. Unbound methods are quicker to call.
    """

    cdef tuple pack
    cdef rules.Game game

    def __init__(self, tuple pack, int target, int first_score, int second_score, bint dealer):
        require_scores(first_score, second_score, target)
        self.pack = pack
        rules.start_game(&self.game, target, first_score, second_score, dealer)

    cpdef State copy(self):
        cdef State other = State.__new__(State)
        other.pack, other.game = self.pack, self.game
        return other

    @property
    def phase(self):
        return "over" if self.game.winner >= 0 else PHASES[self.game.phase]

    @property
    def starter(self):
        return card_object(self.pack, self.game.starter)

    @property
    def dealer(self):
        return self.game.dealer

    @property
    def turn(self):
        return self.game.play.turn

    @property
    def layer(self):
        """The seat to lay, while the play lasts."""
        is_on = self.game.phase == rules.PLAYING and self.game.winner < 0
        return self.game.play.turn if is_on else None

    @property
    def scores(self):
        return self.game.scores[0], self.game.scores[1]

    @property
    def winner(self):
        return self.game.winner if self.game.winner >= 0 else None

    def hand(self, bint seat):
        return cards_of(self.pack, self.game.hands[seat])

    cpdef dict view(self, bint seat):
        cdef View view
        rules.look(&self.game, seat, &view)
        fields = describe(self.pack, &view, self.game.play.turn == seat and self.game.winner < 0)
        if view.starter < 0:  # either seat may throw first
            fields["opponent_cards"] = count_cards(self.game.hands[1 - seat])
        return fields

    @cython.binding(False)
    def view_as(self, type kind, seat, /):
        """An instance of that class, or None unless the seat is a plain 0 or 1."""
        if seat is not SEAT_0 and seat is not SEAT_1:
            return None
        return instance_of(kind, self.view(seat is SEAT_1))

    def after_deal(self, uint64_t key, uint64_t number):
        cdef State after = self.copy()
        cdef Deal deal
        require(self.game.phase == rules.DEALING)
        deal_cards(key, number, &deal)
        rules.start_deal(&after.game, &deal)
        return after

    @cython.binding(False)
    def after_throw(self, bint seat, cards, /):
        cdef Cards thrown
        cdef State after
        if type(cards) is not tuple and type(cards) is not list or len(cards) != 2:
            return None
        one, other = cards
        thrown = (pack_card(self.pack, one) | pack_card(self.pack, other)) & self.game.hands[seat]
        if self.game.phase != rules.THROWING or self.game.threw[seat] or count_cards(thrown) != 2:
            return None
        after = self.copy()
        rules.throw_from(&after.game, seat, thrown)
        return after

    @cython.binding(False)
    def after_lay(self, card, /):
        cdef Cards laid = pack_card(self.pack, card)
        cdef State after
        if self.game.winner >= 0 or not laid & self.legal():
            return None
        after = self.copy()
        rules.lay_card(&tables, &after.game, lowest_bit(laid))
        return after

    def after_show(self):
        cdef State after = self.copy()
        rules.count_show(&tables, &after.game)
        return after

    cdef Cards legal(self) noexcept:
        cdef View view
        rules.look(&self.game, self.game.play.turn, &view)
        return legal_cards(&tables, &view)

    def deal(self, Cards first, Cards second, unsigned int starter):
        cdef Deal deal
        require(self.game.phase == rules.DEALING and starter < 52)
        require_cards(first, 6)
        require_cards(second, 6)
        require_cards(first | second | card_bit(starter), 13)
        deal.hands[0], deal.hands[1], deal.starter = first, second, starter
        rules.start_deal(&self.game, &deal)

    def throw(self, Cards thrown):
        require(self.game.phase == rules.THROWING)
        require(not thrown & ~self.game.hands[self.game.play.turn])
        require_cards(thrown, 2)
        rules.throw_cards(&self.game, thrown)

    def lay(self, unsigned int card):
        """Returns the card's calls, whether the other seat says go, and the point for the go."""
        cdef Call calls[2]
        cdef int size, go
        require(card < 52 and self.legal() >> card & 1)
        size = play_calls(&tables, &self.game.play, card >> 2, calls)
        go = rules.lay_card(&tables, &self.game, card).go
        return list_calls(calls, size), self.game.goes.said >> self.game.laid - 1 != 0, go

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
