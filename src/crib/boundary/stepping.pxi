# Many games at once, for an agent that learns. The caller lets in one thread at a time.

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from crib.core.matches cimport stepping
from crib.core.rules.rng cimport key_of, random_word

OBSERVATION_SIZE = stepping.OBSERVED


@cython.final
cdef class Slots:
    """The slots of core/matches/stepping.pxd. Each method fills the array that it is given."""

    cdef stepping.Terms terms
    cdef stepping.Slot* slots
    cdef Py_ssize_t size
    cdef object who  # keeps hard's model alive

    def __cinit__(self, Py_ssize_t size, uint64_t seed, who, int target):
        cdef Py_ssize_t n
        require(size > 0 and target in (61, 121))
        self.terms.fixed, self.terms.target, self.who = &player_tables, target, who
        if who is not None:
            self.terms.opponent, self.terms.has_opponent = ready_player(who), True
        self.slots, self.size = <stepping.Slot*>calloc(size, sizeof(stepping.Slot)), size
        if not self.slots:
            raise MemoryError
        with nogil:
            for n in range(size):
                self.slots[n].stream = random_word(key_of(seed), n)
                stepping.start_next(&self.terms, &self.slots[n])

    def __dealloc__(self):
        free(self.slots)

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
                stepping.mark(stepping.choices(&self.terms, &self.slots[n]), 6, rows + 52 * n)

    def observe(self, int seat, array):
        """A seat of -1 is the one on turn."""
        cdef Buffer out = self.rows(array, stepping.OBSERVED)
        cdef Py_ssize_t n
        require(-1 <= seat <= 1)
        with nogil:
            memset(out.view.buf, 0, out.view.len)
            for n in range(self.size):
                stepping.observe(
                    &self.slots[n],
                    seat if seat >= 0 else self.slots[n].game.play.turn,
                    <uint8_t*>out.view.buf + stepping.OBSERVED * n,
                )

    def step(self, bytes cards not None, array):
        """Returns the first game whose card is illegal, with nothing changed, or else -1."""
        cdef Buffer given = self.rows(cards, 1, PyBUF_SIMPLE), out = self.rows(array, 1)
        cdef const uint8_t* card = <uint8_t*>given.view.buf
        cdef int8_t* results = <int8_t*>out.view.buf
        cdef Py_ssize_t n
        with nogil:
            for n in range(self.size):
                if card[n] > 51 or not stepping.choices(&self.terms, &self.slots[n]) >> card[n] & 1:
                    with gil:
                        return n
            for n in range(self.size):
                results[n] = stepping.take_step(&self.terms, &self.slots[n], card[n])
        return -1
