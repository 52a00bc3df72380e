# The cards of a game, which its key alone fixes, whatever is played.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.rules.cards cimport Cards, card_bit
from crib.core.rules.rng cimport draw, random_word

cdef struct Deal:
    Cards hands[2]  # by seat
    int starter


cdef inline void fresh_pack(uint8_t* pack) noexcept nogil:
    cdef int card
    for card in range(64):  # a whole number of vectors
        pack[card] = <uint8_t>card


cdef inline int take_card(uint8_t* pack, int left, uint64_t* word) noexcept nogil:
    cdef int place = draw(word, left)
    cdef int card = pack[place]
    pack[place] = pack[left - 1]
    return card


cdef inline void deal_cards(uint64_t key, uint64_t number, Deal* deal) noexcept nogil:
    cdef uint8_t pack[64]
    cdef uint64_t first = random_word(key, 2 * number + 1)
    cdef uint64_t second = random_word(key, 2 * number + 2)
    cdef Cards one = 0, other = 0
    cdef int n
    fresh_pack(pack)
    for n in range(6):
        one |= card_bit(take_card(pack, 52 - n, &first))
    for n in range(6):
        other |= card_bit(take_card(pack, 46 - n, &second))
    deal.hands[0], deal.hands[1] = one, other
    deal.starter = take_card(pack, 40, &second)


cdef inline void cut_cards(uint64_t key, uint64_t attempt, int* cards) noexcept nogil:
    cdef uint8_t pack[64]
    cdef uint64_t word = random_word(random_word(key, 0), attempt)
    fresh_pack(pack)
    cards[0] = take_card(pack, 52, &word)
    cards[1] = take_card(pack, 51, &word)


cdef inline int cut_winner(int first, int second) noexcept nogil:
    # The seat that deals, or -1 to cut again.
    return -1 if first >> 2 == second >> 2 else second < first
