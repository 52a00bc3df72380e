# The play: what a card scores, and who lays next. Suits never matter here.

from libc.stdint cimport uint32_t, uint64_t

from crib.core.rules.cards cimport (
    EVERY_RANK, Rank, RankSet, Seat, highest_rank, lowest_rank, nibble, one_of, value_of,
    whole_rank,
)
from crib.core.rules.show cimport FIFTEEN, PAIR, RUN, THIRTY_ONE, Call
from crib.core.rules.tables cimport Tables

cdef extern from *:
    # Marks the table entries of three cards that may be part of a run of five or more.
    const uint64_t LOOK_DEEPER "(1ULL << 63)"

cdef enum:
    ME, THEM  # the seats, where the play is followed from one side

cdef struct Play:
    uint32_t pile  # since the count restarted: rank + 1 a nibble, the newest lowest
    int count
    Seat turn      # the seat to lay


cdef inline uint64_t pattern_points(uint32_t pile) noexcept nogil:
    # What each rank would score in pairs and runs, a nibble a rank.
    cdef uint64_t points = 0
    cdef RankSet tail = 0, ends
    cdef int rank, low, high, size = 0, same = 0
    while same < 3 and pile and pile >> 4 * same & 15 == pile & 15:
        same += 1
    if same:
        points = same * (same + 1) * one_of((pile & 15) - 1)
    while pile and not tail & one_of((pile & 15) - 1):
        rank = (pile & 15) - 1
        tail |= one_of(rank)
        size += 1
        pile >>= 4
        low, high = lowest_rank(tail), highest_rank(tail)
        if size < 2 or high - low > size:
            continue
        if high - low == size:
            ends = (one_of(high) - one_of(low)) & EVERY_RANK & ~tail  # the one gap
        else:
            ends = (one_of(low) >> 4 | one_of(high) << 4) & EVERY_RANK
        points = points & ~(15 * ends) | (size + 1) * ends
    return points


cdef inline uint64_t points_by_rank(const Tables* t, const Play* play) noexcept nogil:
    # What each rank would score if laid now, the go aside. The most is 14, which fits a nibble.
    cdef uint64_t points = t.pile_points[play.pile & 0xFFF]
    if points & t.pile_points[play.pile >> 4 & 0xFFF] & LOOK_DEEPER:
        points = pattern_points(play.pile)
    return points + t.count_points[play.count]


cdef inline uint32_t live_pile(const Play* play, int more) noexcept nogil:
    # The top of the pile, as far down as that many more cards could reach in a pair or a run.
    cdef uint32_t pile = play.pile
    cdef RankSet seen = 0
    cdef int rank, size = 0, live = 0
    while live < 3 and pile >> 4 * live & 15 == pile & 15:
        live += 1
    while pile and not seen & one_of((pile & 15) - 1):
        rank = (pile & 15) - 1
        seen |= one_of(rank)
        size += 1
        pile >>= 4
        if highest_rank(seen) - lowest_rank(seen) < size + more:
            live = max(live, size)
    return play.pile & <uint32_t>((<uint64_t>1 << 4 * live) - 1) if play.count < 31 else 0


cdef inline void add_to_pile(Play* play, Rank rank) noexcept nogil:
    play.pile = play.pile << 4 | <uint32_t>(rank + 1)
    play.count += value_of(rank)


cdef inline int lay_rank(const Tables* t, Play* play, Rank rank) noexcept nogil:
    # Returns the card's points. pass_turn must follow.
    cdef int points = nibble(points_by_rank(t, play), rank)
    add_to_pile(play, rank)
    return points


cdef inline int go_point(const Play* play) noexcept nogil:
    # For the last card on this count.
    return play.count != 31


cdef inline int pass_turn(
    Play* play, bint other_can_lay, bint same_can_lay, bint other_has_cards
) noexcept nogil:
    # Settles who lays next, and returns the go point of whoever laid last. It has no branches,
    # because no processor predicts them.
    cdef int goes_on = other_can_lay | same_can_lay
    cdef int go = (goes_on ^ 1) & go_point(play)
    play.turn ^= other_can_lay | (goes_on ^ 1) & other_has_cards
    play.pile &= <uint32_t>-goes_on
    play.count &= -goes_on
    return go


cdef inline bint can_lay(const Tables* t, const Play* play, uint64_t hand) noexcept nogil:
    return hand & t.fits[play.count] != 0


cdef inline int pass_turn_between(
    const Tables* t, Play* play, uint64_t same_hand, uint64_t other_hand
) noexcept nogil:
    return pass_turn(
        play, can_lay(t, play, other_hand), can_lay(t, play, same_hand), other_hand != 0
    )


cdef inline bint opponent_is_asked(const Tables* t, const Play* play, uint64_t mine) noexcept nogil:
    # After a card, seen from one side: whether the opponent must now lay or say go.
    return play.turn == ME or not can_lay(t, play, mine)


cdef inline int pass_turn_facing(
    const Tables* t, Play* play, uint64_t mine, bint they_can_lay, bint they_have_cards
) noexcept nogil:
    # pass_turn for a seat that sees only its own hand.
    if play.turn == ME:
        return pass_turn(play, they_can_lay, can_lay(t, play, mine), they_have_cards)
    return pass_turn(play, can_lay(t, play, mine), they_can_lay, mine != 0)


cdef inline int play_calls(
    const Tables* t, const Play* play, Rank rank, Call* calls
) noexcept nogil:
    # Itemises a card about to be laid. Place 0 is that card, place 1 the one before, and so on.
    cdef int size = 2, n = 0
    cdef int for_count = nibble(t.count_points[play.count], rank)
    cdef int for_pattern = nibble(pattern_points(play.pile), rank)
    if for_count:
        calls[n] = Call(FIFTEEN if play.count + value_of(rank) == 15 else THIRTY_ONE, for_count, -1)
        n += 1
    if for_pattern and <int>(play.pile & 15) == rank + 1:
        while size * (size - 1) < for_pattern:
            size += 1
        calls[n] = Call(PAIR, for_pattern, (1 << size) - 1)
        n += 1
    elif for_pattern:
        calls[n] = Call(RUN, for_pattern, (1 << for_pattern) - 1)
        n += 1
    return n


cdef inline void fill_play(Tables* t) noexcept nogil:
    cdef int count, rank, total, pile, a, b, c
    for count in range(32):
        for rank in range(13):
            total = count + value_of(rank)
            if total <= 31:
                t.fits[count] |= whole_rank(rank)
            if total == 15 or total == 31:
                t.count_points[count] += 2 * one_of(rank)
    for pile in range(4096):
        a, b, c = pile & 15, pile >> 4 & 15, pile >> 8
        if max(a, b, c) > 13 or (b and not a) or (c and not b):
            continue
        t.pile_points[pile] = pattern_points(pile)
        # Within 31, five or more in a row lie from the ace to the seven, or the four to the eight.
        if c and a != b and b != c and a != c and max(a, b, c) <= 7 + (min(a, b, c) >= 4):
            t.pile_points[pile] |= LOOK_DEEPER
