# The show: what four cards and a starter score.

from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, highest_rank, list_cards, lowest_bit, lowest_rank, nibble, one_of, one_suit,
    value_of,
)
from crib.core.rules.multisets cimport index_of_cards, index_of_ranks
from crib.core.rules.tables cimport KEEPS, NO_STARTER, Tables

cdef enum:
    FIFTEEN, PAIR, RUN, FLUSH, NOBS, THIRTY_ONE

cdef enum:
    MOST_CALLS = 32

cdef struct Call:
    int kind
    int points
    int places  # bit i is set if the i-th card takes part


cdef inline int rank_calls(const int* ranks, int size, Call* calls) noexcept nogil:
    # Lists the fifteens, pairs and runs among up to five ranks, and returns how many there are.
    cdef int total[32]
    cdef int cards[32]
    cdef int present[32]
    cdef int straight[32]
    cdef int subset, rest, rank, bits, n = 0, straights = 0, longest = 3
    total[0] = cards[0] = present[0] = 0
    for subset in range(1, 1 << size):
        rest = subset & subset - 1
        rank = ranks[lowest_bit(subset)]
        total[subset] = total[rest] + value_of(rank)
        cards[subset] = cards[rest] + 1
        present[subset] = bits = present[rest] | 1 << rank
        if total[subset] == 15:
            calls[n] = Call(FIFTEEN, 2, subset)
            n += 1
        if cards[subset] >= longest and bits >> lowest_bit(bits) == (1 << cards[subset]) - 1:
            longest = cards[subset]
            straight[straights] = subset
            straights += 1
    for subset in range(1, size):
        for rest in range(subset):
            if ranks[rest] == ranks[subset]:
                calls[n] = Call(PAIR, 2, 1 << rest | 1 << subset)
                n += 1
    for subset in range(straights):
        if cards[straight[subset]] == longest:
            calls[n] = Call(RUN, longest, straight[subset])
            n += 1
    return n


cdef inline int flush_points(bint four_match, bint starter_matches, bint is_crib) noexcept nogil:
    return (4 + starter_matches) if four_match & (starter_matches | (not is_crib)) else 0


cdef inline int nobs_card(int starter) noexcept nogil:
    return JACK * 4 + (starter & 3)


cdef inline int nobs_points(Cards cards, int starter) noexcept nogil:
    return <int>(cards >> nobs_card(starter) & 1)


cdef inline int show_flush(Cards four, int starter, bint is_crib) noexcept nogil:
    return flush_points(one_suit(four), (lowest_bit(four) ^ starter) & 3 == 0, is_crib)


cdef inline int show_points(const Tables* t, Cards four, int starter, bint is_crib) noexcept nogil:
    return (
        t.show[index_of_cards(t, four, 4)][starter >> 2]
        + show_flush(four, starter, is_crib)
        + nobs_points(four, starter)
    )


cdef inline int show_calls(Cards four, int starter, bint is_crib, Call* calls) noexcept nogil:
    # Places 0 to 3 are the four cards in order, and 4 is the starter.
    cdef int cards[5]
    cdef int ranks[5]
    cdef int place, n, flush = show_flush(four, starter, is_crib)
    list_cards(four, cards)
    cards[4] = starter
    for place in range(5):
        ranks[place] = cards[place] >> 2
    n = rank_calls(ranks, 5, calls)
    if flush:
        calls[n] = Call(FLUSH, flush, (1 << flush) - 1)
        n += 1
    for place in range(4):
        if cards[place] == nobs_card(starter):
            calls[n] = Call(NOBS, 1, 1 << place)
            n += 1
    return n


cdef inline int rank_points(Ranks hand) noexcept nogil:
    cdef Call calls[MOST_CALLS]
    cdef int ranks[5]
    cdef int call, size = 0, points = 0
    while hand:
        ranks[size] = lowest_rank(hand)
        hand -= one_of(ranks[size])
        size += 1
    for call in range(rank_calls(ranks, size, calls)):
        points += calls[call].points
    return points


cdef inline void fill_show(Tables* t) noexcept nogil:
    # Each five ranks are counted once, then filed under every choice of starter among them.
    cdef int keep, top, starter, points
    cdef Ranks four, five, rest
    for keep in range(KEEPS):
        four = t.multiset[4][keep]
        t.show[keep][NO_STARTER] = rank_points(four)
        for top in range(highest_rank(four), 13):
            five = rest = four + one_of(top)
            # Five of a rank have no weight anywhere, but their 40 would overrun a row of totals.
            points = rank_points(five) if nibble(five, top) <= 4 else 0
            while rest:
                starter = lowest_rank(rest)
                t.show[index_of_ranks(t, five - one_of(starter))][starter] = points
                rest -= one_of(starter)
