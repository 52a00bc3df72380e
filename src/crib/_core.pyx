"""The boundary between Python and the kernels. Private: use the names in `crib`.

Card sets cross as bit masks. The library checks input and words the errors; the checks here only
keep the kernels safe. Tables are filled under the GIL and never change, so threads share them.
"""

from os import environ

cimport cython
from cpython.buffer cimport (
    PyBUF_RECORDS_RO, PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core cimport game as rules
from crib.core.cards cimport (
    PACK, THROWS, Cards, card_bit, count_cards, is_hand, list_cards, list_throws, lowest_bit,
    ranks_present, value_of,
)
from crib.core.deal cimport Deal, cut_cards, cut_winner, deal_cards
from crib.core.history cimport SOUND, History, hidden_hands, read_history
from crib.core.match cimport OUTSIDER, Match, play_pairs_on
from crib.core.multisets cimport fill_multisets
from crib.core.oracles.discard cimport (
    ThrowFigures, exact_discards, exact_means_in_order, sample_discards,
)
from crib.core.oracles.pegging cimport (
    LayFigures, fitting_hands, ranks_medium_could_hold, value_lays,
)
from crib.core.oracles.rule_odds cimport Corrections, fill_corrections
from crib.core.play cimport fill_play, play_calls
from crib.core.players.builtin cimport MEDIUM, ONEPLY, Knowledge, choose_lay, choose_throw
from crib.core.players.medium cimport fill_medium, set_medium_worths
from crib.core.players.oneply cimport fill_oneply_cribs
from crib.core.rng cimport key_of, random_word
from crib.core.show cimport MOST_CALLS, Call, fill_show, show_calls, show_points
from crib.core.show_batch cimport ScoreJob, score_rows_on
from crib.core.tables cimport Tables, widest_path
from crib.core.throw_rule cimport ThrowRule, fill_best_throws
from crib.core.view cimport View, opponent_holds, played_card

MOST_SAMPLES = 10**9  # so that counts fit in 32 bits
PATHS = ("portable", "avx2", "avx512")[:widest_path() + 1]
PLAYERS = ("random", "easy", "medium", "oneply")

cdef Tables tables
cdef str forced_path
cdef Knowledge known
cdef Corrections corrections[2]
cdef set filled = set()
cdef tuple card_objects = tuple(range(52))

known.tables = &tables
forced_path = environ.get("CRIB_SIMD", "").strip().lower()
tables.path = PATHS.index(forced_path) if forced_path in PATHS else widest_path()
fill_multisets(&tables)
fill_show(&tables)
fill_play(&tables)
fill_medium(&tables)


cdef inline int require(bint condition) except -1:
    if not condition:
        raise ValueError("the core was given an impossible argument")
    return 0


cdef inline int require_cards(Cards cards, int size) except -1:
    return require(is_hand(cards, size))


cdef inline int require_scores(int mine, int theirs, int target) except -1:
    return require(0 <= mine < target and 0 <= theirs < target and target <= 121)


cdef const ThrowRule* throw_rule(str model, bint dealer) except? NULL:
    if model == "unknown":
        return NULL
    require(model == "medium")
    if (model, dealer) not in filled:
        set_medium_worths(&tables, &known.medium[dealer], dealer)
        fill_best_throws(&tables, &known.medium[dealer])
        filled.add((model, dealer))
    return &known.medium[dealer]


cdef const Corrections* rule_corrections(str model, bint dealer) except? NULL:
    if model == "unknown":
        return NULL
    if (model, dealer, "corrections") not in filled:
        fill_corrections(&tables, throw_rule(model, dealer), &corrections[dealer])
        filled.add((model, dealer, "corrections"))
    return &corrections[dealer]


cdef int ready_player(str name) except -1:
    cdef int player = PLAYERS.index(name)
    if player == MEDIUM:
        throw_rule(name, False)
        throw_rule(name, True)
    elif player == ONEPLY and name not in filled:
        fill_oneply_cribs(&tables, known.oneply_cribs)
        filled.add(name)
    return player


@cython.internal
cdef class Buffer:
    """Holds another object's memory for as long as it lives."""

    cdef Py_buffer view

    def __cinit__(self, source, int flags):
        PyObject_GetBuffer(source, &self.view, flags)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


def path():
    return PATHS[tables.path]


def use_path(str name):
    tables.path = PATHS.index(name)


def use_cards(tuple cards):
    """Sets the 52 objects that stand for cards in answers."""
    global card_objects
    require(len(cards) == 52)
    card_objects = cards


def card_value(unsigned char card):
    return value_of(card >> 2)


cpdef tuple cards_of(Cards cards):
    cdef int listed[64]
    return tuple([card_objects[listed[n]] for n in range(list_cards(cards & PACK, listed))])


# The show


cdef inline Cards plain_card(object card):
    if type(card) is not int and type(card) is not type(card_objects[0]):
        return 0
    try:
        return card_bit(<unsigned char>card) if <unsigned char>card < 52 else 0
    except OverflowError:
        return 0


def quick_score(hand, starter, is_crib, /):
    """The show of a list or tuple of four card numbers, or -1 for any other input."""
    cdef Cards four = 0, turned = plain_card(starter)
    if type(hand) is list:
        for card in <list>hand:
            four |= plain_card(card)
    elif type(hand) is tuple:
        for card in <tuple>hand:
            four |= plain_card(card)
    if not turned or not four or len(hand) != 4 or count_cards(four & ~turned) != 4:
        return -1
    if is_crib is not True and is_crib is not False:
        return -1
    return show_points(&tables, four, lowest_bit(turned), is_crib is True)


cdef list list_calls(const Call* calls, int size):
    return [(calls[n].kind, calls[n].points, calls[n].places) for n in range(size)]


def count_hand(Cards four, unsigned int starter, bint is_crib):
    cdef Call calls[MOST_CALLS]
    require_cards(four, 4)
    require(starter < 52)
    return list_calls(calls, show_calls(four, starter, is_crib, calls))


def score_rows(cards, bint is_crib, points):
    """Fills `points`, and returns the first bad row or -1."""
    cdef Buffer source = Buffer(cards, PyBUF_RECORDS_RO), out = Buffer(points, PyBUF_WRITABLE)
    cdef Py_buffer* view = &source.view
    cdef ScoreJob job
    require(view.ndim == 2 and view.shape[1] == 5 and view.itemsize in (1, 2, 4, 8))
    require(out.view.len == view.shape[0])
    job = ScoreJob(
        &tables, <char*>view.buf, view.shape[0], view.strides[0], view.strides[1], view.itemsize,
        is_crib, <uint8_t*>out.view.buf, -1,
    )
    with nogil:
        score_rows_on(tables.path, &job)
    return job.bad_row


# The oracles


def throw_figures(Cards hand, bint dealer, str model, uint64_t seed, uint64_t samples):
    """(cards, mean, margin, hand, crib) for each throw. Exact when `samples` is 0."""
    cdef const ThrowRule* rule = throw_rule(model, not dealer)
    cdef const Corrections* exact = NULL
    cdef ThrowFigures figures
    cdef Cards throws[THROWS]
    require_cards(hand, 6)
    require(samples <= MOST_SAMPLES)
    if not samples:
        exact = rule_corrections(model, not dealer)
    with nogil:
        if samples:
            sample_discards(&tables, rule, hand, dealer, seed, samples, &figures)
        else:
            exact_discards(&tables, rule, exact, hand, dealer, &figures)
    list_throws(hand, throws)
    return [
        (cards_of(throws[n]), figures.mean[n], figures.margin[n], figures.hand[n], figures.crib[n])
        for n in range(THROWS)
    ]


def throw_means(hands, bint dealer, str model, means):
    """Fills 15 doubles of `means` for each six bytes of `hands`, in the order of their places."""
    cdef Buffer source = Buffer(hands, PyBUF_SIMPLE), out = Buffer(means, PyBUF_WRITABLE)
    cdef const ThrowRule* rule = throw_rule(model, not dealer)
    cdef const Corrections* exact = rule_corrections(model, not dealer)
    cdef Py_ssize_t row, rows = source.view.len // 6
    cdef bint sound = True
    require(out.view.len == rows * THROWS * 8)
    with nogil:
        for row in range(rows):
            sound &= exact_means_in_order(
                &tables, rule, exact, <uint8_t*>source.view.buf + 6 * row, dealer,
                <double*>out.view.buf + THROWS * row,
            )
    require(sound)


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
        return cards_of(self.view.hand & tables.fits[self.view.play.count])

    @property
    def count(self):
        return self.view.play.count

    def fitted(self, str model):
        """The share of the opponent's possible hands that fit the evidence."""
        return fitting_hands(&tables, &self.history, self.possible_ranks(model)) / <double>(
            hidden_hands(&tables, &self.history, ranks_present(PACK))
        )

    def lay_figures(self, str model, uint64_t seed, uint64_t samples):
        """(mean, margin) for each legal card. Exact when `samples` is 0."""
        cdef uint64_t possible = self.possible_ranks(model)
        cdef LayFigures figures
        require(samples <= MOST_SAMPLES and self.fitted(model) > 0)
        with nogil:
            value_lays(&tables, &self.history, possible, seed, samples, &figures)
        return [(figures.mean[card >> 2], figures.margin[card >> 2]) for card in self.legal]

    def player_lay(self, str name, uint64_t seed, int mine, int theirs, int target):
        cdef int card, player = ready_player(name)
        cdef View view
        self.set_scores(&view, mine, theirs, target)
        with nogil:
            card = choose_lay(&known, player, key_of(~seed), &view)
        return card_objects[card]


cdef View before_throw(Cards hand, bint dealer, int mine, int theirs, int target) except *:
    cdef View view
    require_cards(hand, 6)
    require_scores(mine, theirs, target)
    memset(&view, 0, sizeof(view))
    view.hand, view.starter, view.dealer = hand, -1, dealer
    view.my_score, view.their_score, view.target = mine, theirs, target
    return view


def player_throw(
    str name, uint64_t seed, Cards hand, bint dealer, int mine, int theirs, int target
):
    cdef int player = ready_player(name)
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    with nogil:
        hand = choose_throw(&known, player, key_of(~seed), &view)
    return cards_of(hand)


# The game


def random_number(uint64_t seed, uint64_t counter):
    """A 64-bit word of the seed's stream. Number n also keys the deals of a match's nth pair."""
    return random_word(key_of(seed), counter)


def seeded_deal(uint64_t key, uint64_t number):
    cdef Deal deal
    deal_cards(key, number, &deal)
    return cards_of(deal.hands[0]), cards_of(deal.hands[1]), card_objects[deal.starter]


def seeded_cut(uint64_t key, uint64_t attempt):
    cdef int cards[2]
    cut_cards(key, attempt, cards)
    return card_objects[cards[0]], card_objects[cards[1]]


def first_dealer(int first_card, int second_card):
    """The seat whose cut card deals, or -1 to cut again."""
    return cut_winner(first_card, second_card)


def skunks(int margin):
    return rules.skunks(margin)


cdef Cards legal_cards(const View* view):
    return view.hand & tables.fits[view.play.count] if view.starter >= 0 else 0


cdef dict describe(const View* view, bint on_turn):
    cdef tuple played = tuple([card_objects[played_card(view, n)] for n in range(view.laid)])
    cdef int piled = count_cards(ranks_present(view.play.pile))
    return {
        "hand": cards_of(view.hand),
        "legal": cards_of(legal_cards(view)) if on_turn else (),
        "kept": cards_of(view.kept),
        "threw": cards_of(view.threw),
        "starter": card_objects[view.starter] if view.starter >= 0 else None,
        "played": played,
        "pile": played[view.laid - piled:],
        "count": view.play.count,
        "opponent_cards": (
            opponent_holds(view) if view.starter >= 0 else 4 if view.dealer else 6
        ),
        "dealer": view.dealer,
        "scores": (view.my_score, view.their_score),
        "target": view.target,
    }


@cython.final
cdef class State:
    """The game state of core/game.pxd."""

    cdef rules.Game game

    def __cinit__(self, int target, int first_score, int second_score, bint dealer):
        require_scores(first_score, second_score, target)
        rules.start_game(&self.game, target, first_score, second_score, dealer)

    def copy(self):
        cdef State other = State(121, 0, 0, 0)
        other.game = self.game
        return other

    @property
    def phase(self):
        return self.game.phase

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
        return cards_of(self.game.hands[seat])

    def view(self, bint seat):
        cdef View view
        rules.look(&self.game, seat, &view)
        fields = describe(&view, self.game.play.turn == seat and self.game.winner < 0)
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
        """Returns the card's calls, and the point for the go."""
        cdef Call calls[2]
        cdef int size
        cdef View view
        rules.look(&self.game, self.game.play.turn, &view)
        require(self.game.phase == rules.PLAYING and card < 52)
        require(legal_cards(&view) >> card & 1)
        size = play_calls(&tables, &self.game.play, card >> 2, calls)
        return list_calls(calls, size), rules.lay_card(&tables, &self.game, card).go

    def showing(self):
        """Whose cards are to be counted, which they are, and whether they are the crib."""
        cdef int phase = self.game.phase
        return (
            rules.showing_seat(&self.game, phase),
            cards_of(rules.showing_cards(&self.game, phase)),
            phase == rules.CRIB_SHOWS,
        )

    def peg(self, bint seat, unsigned char points):
        rules.peg(&self.game, seat, points)

    def finish_showing(self):
        require(self.game.phase >= rules.PONE_SHOWS)
        rules.finish_showing(&self.game)


# Matches


cdef Cards ask_python(void* outsider, const View* view, uint64_t pair, int seat) noexcept nogil:
    cdef Cards cards
    with gil:
        ask, errors = <tuple>outsider
        try:
            PyErr_CheckSignals()
            cards = ask(describe(view, True), pair, seat)
            require_cards(cards, 2 if view.starter < 0 else 1)
            require(not cards & ~(view.hand if view.starter < 0 else legal_cards(view)))
            return cards
        except BaseException as error:
            errors.append(error)
    return 0


def play_pairs(
    first, second, uint64_t seed, uint64_t first_pair, unsigned int pairs, int target,
    int first_dealer_score, int first_pone_score,
):
    """Returns the Tally of core/match.pxd as a dict.

    A side is a built-in player's name, or a function from (view's fields, pair, seat) to a mask.
    """
    cdef Match match
    cdef list errors = []
    cdef list outsiders = [(first, errors), (second, errors)]
    require_scores(first_dealer_score, first_pone_score, target)
    memset(&match, 0, sizeof(match))
    for side, player in enumerate((first, second)):
        match.sides[side].player = ready_player(player) if isinstance(player, str) else OUTSIDER
        match.sides[side].outsider = <void*>outsiders[side]
    match.known, match.ask, match.seed, match.target = &known, ask_python, seed, target
    match.first_pair, match.pairs = first_pair, pairs
    match.scores[0], match.scores[1] = first_dealer_score, first_pone_score
    with nogil:
        play_pairs_on(tables.path, &match)
    if errors:
        raise errors.pop()
    return match.tally
