# Reads cards as programs send them: `5H TD`, a number, or a list or tuple of either. All else,
# every mistake included, is declined, and left to the library's reader.

cimport cython
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_GetLength
from libc.stdint cimport uint32_t, uint64_t

from crib.core.rules.cards cimport Cards, card_bit, lowest_bit

cdef extern from "Python.h":
    uint32_t PyUnicode_ReadChar(object text, Py_ssize_t place)

cdef struct Listed:
    Cards cards
    uint64_t in_order  # a byte a card, the first lowest
    int size

cdef const char* RANK_LETTERS = "A23456789TJQK"
cdef const char* SUIT_LETTERS = "CDHS"
RANKS, SUITS = RANK_LETTERS.decode(), SUIT_LETTERS.decode()


cdef inline int place_among(const char* letters, uint32_t letter) noexcept:
    cdef int place = 0
    while letters[place] and <uint32_t>letters[place] != letter:
        place += 1
    return place


cdef inline bint list_card(Listed* listed, Cards card) noexcept:
    if not card & ~listed.cards or listed.size == 8:
        return False
    listed.cards |= card
    listed.in_order |= <uint64_t>lowest_bit(card) << 8 * listed.size
    listed.size += 1
    return True


cdef bint list_item(Listed* listed, item) noexcept:
    cdef Py_ssize_t place, length
    cdef int rank, suit
    if type(item) is not str:
        # The library reads a number by its __index__, which a subclass may have changed.
        if PyType_GetSlot(type(item), Py_nb_index) != PyType_GetSlot(int, Py_nb_index):
            return False
        return list_card(listed, plain_card(<PyObject*>item))
    length = PyUnicode_GetLength(item)
    if length and length % 3 != 2:
        return False
    for place in range(0, length, 3):
        rank = place_among(RANK_LETTERS, PyUnicode_ReadChar(item, place))
        suit = place_among(SUIT_LETTERS, PyUnicode_ReadChar(item, place + 1))
        if rank == 13 or suit == 4 or (place and PyUnicode_ReadChar(item, place - 1) != ord(" ")):
            return False
        if not list_card(listed, card_bit(4 * rank + suit)):
            return False
    return True


cdef Listed list_plain(given) except *:
    # Up to eight different cards. The size is -1 for anything else.
    cdef Listed listed = Listed(0, 0, 0), declined = Listed(0, 0, -1)
    if type(given) is not list and type(given) is not tuple:
        return listed if list_item(&listed, given) else declined
    if len(given) > 8:
        return declined
    for item in given:
        if not list_item(&listed, item):
            return declined
    return listed


@cython.binding(False)
def plain_cards(tuple pack, given, /):
    """Up to eight different cards, in the order given, or None."""
    cdef Listed listed = list_plain(given)
    cdef int cards[8]
    cdef int n
    for n in range(listed.size):
        cards[n] = listed.in_order >> 8 * n & 63
    return card_tuple(pack, cards, listed.size) if listed.size >= 0 else None


@cython.binding(False)
def mask_of(cards, /):
    cdef Cards mask = 0
    cdef int card
    for card in cards:
        require(0 <= card < 52)
        mask |= card_bit(card)
    return mask
