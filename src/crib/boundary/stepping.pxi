# Many games at once, for an agent that learns. The caller lets in one thread at a time.

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from crib.core.matches cimport stepping
from crib.core.matches.builtin cimport EXPERT, Builtin
from crib.core.rules.cards cimport list_cards
from crib.core.rules.game cimport start_game
from crib.core.rules.observation cimport OBSERVED, mark
from crib.core.rules.rng cimport key_of, random_word

cdef enum:
    WAITS = 255           # in place of a card, for a game that takes no step
    STEPS_AT_ONCE = 4096  # between looks for Ctrl-C, against a fixed player

NO_STEP = WAITS


@cython.final
cdef class Slots:
    """The slots of core/matches/stepping.pxd. Each method fills the array that it is given."""

    cdef stepping.Terms terms
    cdef stepping.Slot* slots
    cdef stepping.Slot* spare  # a step is made here, so that one cut short changes nothing
    cdef Py_ssize_t size
    cdef Strategy opponent  # keeps its model alive

    def __cinit__(
        self, Py_ssize_t size, uint64_t seed, Strategy opponent, int target, int first, int second
    ):
        cdef Py_ssize_t n
        require(size > 0 and target in (61, 121))
        require_scores(first, second, target)
        self.terms.fixed, self.terms.target, self.opponent = &player_tables, target, opponent
        self.terms.scores[0], self.terms.scores[1] = first, second
        if opponent is not None:
            self.terms.opponent, self.terms.has_opponent = opponent.ready_player(), True
        self.slots, self.size = <stepping.Slot*>calloc(size, sizeof(stepping.Slot)), size
        self.spare = <stepping.Slot*>calloc(size, sizeof(stepping.Slot))
        if not self.slots or not self.spare:
            raise MemoryError
        with nogil:
            for n in range(size):
                self.slots[n].stream = random_word(key_of(seed), n)
                stepping.start_next(&self.terms, &self.slots[n])
                self.hear_signals(n)

    def __dealloc__(self):
        free(self.slots)
        free(self.spare)

    cdef int hear_signals(self, Py_ssize_t n) except -1 nogil:
        # After the work of slot n.
        cdef Builtin opponent = self.terms.opponent
        cdef int at_once = 1 if opponent.kind == EXPERT else 16 if opponent.model else STEPS_AT_ONCE
        if not (n + 1) & at_once - 1:
            with gil:
                PyErr_CheckSignals()
        return 0

    cdef Buffer rows(self, array, int width, int flags=PyBUF_WRITABLE):
        cdef Buffer held = Buffer(array, flags)
        require(held.view.len == self.size * width)
        return held

    def seeds(self, array):
        cdef Buffer out = self.rows(array, 8)
        cdef Py_ssize_t n
        for n in range(self.size):
            (<uint64_t*>out.view.buf)[n] = self.slots[n].seed

    def turns(self, array):
        cdef Buffer out = self.rows(array, 1)
        cdef Py_ssize_t n
        for n in range(self.size):
            (<int8_t*>out.view.buf)[n] = self.slots[n].game.play.turn

    def legal(self, array):
        cdef Buffer out = self.rows(array, 52)
        cdef uint8_t* rows = <uint8_t*>out.view.buf
        cdef Py_ssize_t n
        with nogil:
            memset(rows, 0, 52 * self.size)
            for n in range(self.size):
                mark(stepping.choices(&self.terms, &self.slots[n]), 6, rows + 52 * n)

    def observe(self, int seat, array):
        """A seat of -1 is the one on turn."""
        cdef Buffer out = self.rows(array, OBSERVED)
        cdef Py_ssize_t n
        require(-1 <= seat <= 1)
        with nogil:
            memset(out.view.buf, 0, out.view.len)
            for n in range(self.size):
                stepping.observe(
                    &self.slots[n],
                    seat if seat >= 0 else self.slots[n].game.play.turn,
                    <uint8_t*>out.view.buf + OBSERVED * n,
                )

    def step(self, bytes cards not None, array):
        """Returns the first game whose card is illegal, with nothing changed, or else -1."""
        cdef Buffer given = self.rows(cards, 1, PyBUF_SIMPLE), out = self.rows(array, 1)
        cdef const uint8_t* card = <uint8_t*>given.view.buf
        cdef int8_t* results = <int8_t*>out.view.buf
        cdef Py_ssize_t n
        with nogil:
            for n in range(self.size):
                if card[n] != WAITS and not stepping.is_legal(&self.terms, &self.slots[n], card[n]):
                    with gil:
                        return n
            for n in range(self.size):
                self.spare[n], results[n] = self.slots[n], 0
                if card[n] != WAITS:
                    results[n] = stepping.take_step(&self.terms, &self.spare[n], card[n])
                self.hear_signals(n)
        PyErr_CheckSignals()
        self.slots, self.spare = self.spare, self.slots
        return -1

    def place(self, Py_ssize_t n):
        """(games begun, deals begun, dealer, the two scores as it began, its cards in order)."""
        require(0 <= n < self.size)
        cdef const stepping.Slot* slot = &self.slots[n]
        cdef int cards[16]
        cdef int dealer = slot.game.dealer, size = list_cards(slot.game.threw[1 - dealer], cards)
        size += list_cards(slot.game.threw[dealer] | slot.picked, cards + size)
        moves = [cards[k] for k in range(size)]
        moves += [slot.game.played >> 8 * k & 63 for k in range(slot.game.laid)]
        return slot.games, slot.deals, dealer, slot.opening[0], slot.opening[1], bytes(moves)

    def restore(
        self, Py_ssize_t n, uint64_t games, uint64_t deals, bint dealer, int first, int second,
        bytes cards not None,
    ):
        """From `place`. Both seats' cards are given, so the opponent may since have changed."""
        cdef stepping.Terms alone = self.terms
        cdef stepping.Slot slot
        require(0 <= n < self.size and len(cards) < 12)
        require_scores(first, second, self.terms.target)
        slot, alone.has_opponent = self.slots[n], False
        slot.games = games - 1
        stepping.next_seed(&slot)
        slot.deals = deals - 1
        start_game(&slot.game, alone.target, first, second, dealer)
        stepping.deal_next(&slot)
        for card in cards:
            require(stepping.is_legal(&alone, &slot, card))
            require(not stepping.take_step(&alone, &slot, card))
        require(not (self.terms.has_opponent and slot.game.play.turn))
        self.slots[n] = slot
