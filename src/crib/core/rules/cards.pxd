# Card sets and rank multisets, each in one 64-bit word with a nibble to a rank.
#
#   bit      51..48  47..44  ...  7..4   3..0
#   rank      king   queen         two    ace
#   Cards    S H D C  in each nibble, so a card's bit is its number, rank * 4 + suit
#   Ranks    how many of that rank, 0 to 4, so multisets combine by addition
#   RankSet  1 if the rank is present

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards
ctypedef uint64_t Ranks
ctypedef uint64_t RankSet
ctypedef int Rank  # from 0 for an ace to 12 for a king
ctypedef int Tier  # a rank flipped, from 0 for a king: see solver/public_play.pxd
ctypedef int Seat  # 0 or 1; within one deal's model of the play, PONE or DEALER

cdef extern from "bits.h" nogil:
    int lowest_bit(uint64_t x)
    int highest_bit(uint64_t x)

cdef extern from *:
    const RankSet EVERY_RANK "0x1111111111111ULL"
    const Cards PACK "0xFFFFFFFFFFFFFULL"

cdef enum:
    FIVE = 4
    JACK = 10
    THROWS = 15  # ways to throw two of six


cdef inline Cards card_bit(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline Ranks one_of(Rank rank) noexcept nogil:
    return <Ranks>1 << 4 * rank


cdef inline int nibble(uint64_t word, Rank rank) noexcept nogil:
    return <int>(word >> 4 * rank & 15)


cdef inline int value_of(Rank rank) noexcept nogil:
    return min(rank + 1, 10)


cdef inline Rank lowest_rank(uint64_t word) noexcept nogil:
    return lowest_bit(word) >> 2


cdef inline Rank highest_rank(uint64_t word) noexcept nogil:
    return highest_bit(word) >> 2


cdef inline Cards whole_suit(int suit) noexcept nogil:
    return EVERY_RANK << suit


cdef inline Cards whole_rank(Rank rank) noexcept nogil:
    return <Cards>15 << 4 * rank


cdef inline Ranks ranks_of(Cards cards) noexcept nogil:
    cards -= cards >> 1 & 5 * EVERY_RANK
    return (cards & 3 * EVERY_RANK) + (cards >> 2 & 3 * EVERY_RANK)


cdef inline RankSet ranks_present(uint64_t cards_or_ranks) noexcept nogil:
    cards_or_ranks |= cards_or_ranks >> 2
    return (cards_or_ranks | cards_or_ranks >> 1) & EVERY_RANK


cdef inline int size_of(Ranks ranks) noexcept nogil:
    # For up to 15 cards: the product gathers every nibble in the king's.
    return nibble(ranks * EVERY_RANK, 12)


cdef inline int sum_nibbles(uint64_t nibbles) noexcept nogil:
    # As size_of, for any total.
    cdef uint64_t low = 0x0F0F0F0F0F0F0F0F
    return ((nibbles & low) + (nibbles >> 4 & low)) * (low // 15) >> 56


cdef inline uint64_t larger_nibbles(uint64_t one, uint64_t other) noexcept nogil:
    # Every second nibble at a time, with a bit above it that survives if `one` is not the smaller.
    cdef uint64_t low = 0x0F0F0F0F0F0F0F0F, above = low // 15 << 4, larger = 0, a, b, keeps
    cdef int shift
    for shift in range(0, 8, 4):
        a, b = one >> shift & low, other >> shift & low
        keeps = 15 * (((a | above) - b & above) >> 4)
        larger |= (a & keeps | b & ~keeps) << shift
    return larger


cdef inline int count_cards(Cards cards) noexcept nogil:
    # For up to 15 cards.
    return size_of(ranks_of(cards))


cdef inline int count_suit(Cards cards, int suit) noexcept nogil:
    return size_of(cards >> suit & EVERY_RANK)


cdef inline bint is_subset(Cards some, Cards whole) noexcept nogil:
    return not some & ~whole


cdef inline bint one_suit(Cards cards) noexcept nogil:
    return is_subset(cards, whole_suit(lowest_bit(cards) & 3))


cdef inline int card_of_rank(Cards hand, Rank rank) noexcept nogil:
    return lowest_bit(hand & whole_rank(rank))


cdef inline int nth_card(Cards cards, int n) noexcept nogil:
    cdef int _skipped
    for _skipped in range(n):
        cards &= cards - 1
    return lowest_bit(cards)


cdef inline int list_cards(Cards cards, int* listed) noexcept nogil:
    cdef int n = 0
    while cards:
        listed[n] = lowest_bit(cards)
        cards &= cards - 1
        n += 1
    return n


cdef inline bint is_hand(uint64_t word, int size) noexcept nogil:
    cdef int listed[64]
    return is_subset(word, PACK) and list_cards(word, listed) == size


cdef inline void list_throws(Cards six, Cards* throws) noexcept nogil:
    # In the order of itertools.combinations over the sorted hand.
    cdef int cards[6]
    cdef int first, second, n = 0
    list_cards(six, cards)
    for first in range(5):
        for second in range(first + 1, 6):
            throws[n] = card_bit(cards[first]) | card_bit(cards[second])
            n += 1
