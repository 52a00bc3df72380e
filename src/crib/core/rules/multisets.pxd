# Numbers for rank multisets. Sorted ranks r0 <= r1 <= ... have the index sum(C(ri + i, i + 1)),
# which leaves no gaps and orders them by top rank first.

from libc.stdint cimport uint16_t

from crib.core.rules.cards cimport Cards, Ranks, lowest_bit, lowest_rank, nibble, one_of, size_of
from crib.core.rules.tables cimport PAIRS, Split, Tables


cdef inline uint16_t place_of(int position, uint16_t rank) noexcept nogil:
    # C(rank + position, position + 1). For a constant position this is plain 16-bit arithmetic,
    # which vectorises where a look-up would not.
    cdef uint16_t place = rank
    if position >= 1:
        place = <uint16_t>(place * (rank + 1)) >> 1
    if position >= 2:
        place = <uint16_t>(place * (rank + 2)) // <uint16_t>3
    if position >= 3:
        place = <uint16_t>(place * (rank + 3)) >> 2
    if position >= 4:
        place = <uint16_t>(place * (rank + 4)) // <uint16_t>5
    if position >= 5:
        # Pascal's rule, as the product would not fit: C(n + 1, 6) = C(n, 5) + C(n, 6).
        place += <uint16_t>(place * (rank - 1)) // <uint16_t>6
    return place


cdef inline uint16_t pair_index(uint16_t low, uint16_t high) noexcept nogil:
    return low + place_of(1, high)


cdef inline int index_of_cards(const Tables* t, Cards cards, int size) noexcept nogil:
    cdef int position, index = 0
    for position in range(size):
        index += t.place[position][lowest_bit(cards) >> 2]
        cards &= cards - 1
    return index


cdef inline int index_of_ranks(const Tables* t, Ranks ranks) noexcept nogil:
    cdef int rank, position = 0, index = 0
    while ranks:
        rank = lowest_rank(ranks)
        index += t.place[position][rank]
        ranks -= one_of(rank)
        position += 1
    return index


cdef inline void index_keeps(const Tables* t, const int* ranks, int* keeps) noexcept nogil:
    # Of six sorted ranks, in the order of list_throws. Each differs from an earlier one in a place.
    cdef int low, high, keep, first = 0
    for low in range(4):
        first += t.place[low][ranks[low + 2]]
    for low in range(4):
        keep = first
        for high in range(low + 1, 5):
            keeps[0] = keep
            keeps += 1
            keep += t.place[high - 1][ranks[high]] - t.place[high - 1][ranks[high + 1]]
        keeps[0] = keep
        keeps += 1
        first += t.place[low][ranks[low]] - t.place[low][ranks[low + 2]]
    keeps[0] = first


cdef inline int ways_to_hold(const Tables* t, int size, int index, Ranks pool) noexcept nogil:
    # How many sets of cards from the pool have the ranks of that multiset.
    cdef const Split* split
    cdef int position, in_order = 1, orders = 1
    for position in range(size):
        split = &t.splits[size - 1][index][position]
        in_order *= nibble(pool, split.rank) - split.repeats
        orders *= split.repeats + 1
    return in_order // orders


cdef inline void next_multiset(int* ranks) noexcept nogil:
    # Sorted ranks, and then a 13. It raises the first that has room, and resets those below.
    cdef int place = 0
    while ranks[place] == ranks[place + 1]:
        ranks[place] = 0
        place += 1
    ranks[place] += 1


cdef inline void fill_multisets(Tables* t) noexcept nogil:
    cdef int k, size, rank, index, other, grown, below
    cdef Ranks ranks
    for size in range(6):
        for rank in range(14 if size < 5 else 13):  # the 14th is how many there are
            t.place[size][rank] = place_of(size, rank)
    t.multisets[0] = 1
    for size in range(4):
        t.multisets[size + 1] = place_of(size, 13)
        for index in range(t.multisets[size]):
            for rank in range(13):
                ranks = t.multiset[size][index] + one_of(rank)
                grown = index_of_ranks(t, ranks)
                t.grown[size][rank][index] = grown
                below = size_of(ranks & one_of(rank) - 1)
                for k in range(nibble(ranks, rank)):
                    t.splits[size][grown][below + k] = Split(index, rank, k)
                t.multiset[size + 1][grown] = ranks
    for index in range(PAIRS):
        for other in range(PAIRS):
            t.joined[index][other] = index_of_ranks(t, t.multiset[2][index] + t.multiset[2][other])
