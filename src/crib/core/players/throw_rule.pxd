# A rule that throws by adding a value for the four kept to a value for the two thrown.
# The medium player is one, and so is each model of an opponent that the discard oracle faces.

from libc.limits cimport LLONG_MIN
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.rules.cards cimport (
    THROWS, Cards, Ranks, count_suit, nibble, one_of, one_suit, whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards, next_multiset, pair_index
from crib.core.rules.rng cimport draw
from crib.core.rules.tables cimport KEEPS, PAIRS, SIXES, Tables

cdef struct ThrowRule:
    int keep_value[KEEPS]
    int pair_value[PAIRS]
    int flush_value            # above zero
    # Derived by fill_best_throws:
    uint8_t best[SIXES]        # the ranks thrown when suits do not matter: high << 4 | low
    # The places thrown from a hand in order of rank, as high << 4 | low, by the places that hold
    # four or more of a suit, a bit each, or else 0. The other rows are never touched.
    uint8_t places[64][SIXES]
    uint8_t pick[16][12]       # [suits held of one rank][a draw]: one of them, evenly


cdef inline long long with_tie_break(long long value, int pair) noexcept nogil:
    # Pairs are numbered by top rank and then the other, which is the order that breaks ties.
    return value * 128 + pair


cdef inline long long rule_value(
    const ThrowRule* rule, int keep, int pair, bint is_flush
) noexcept nogil:
    return with_tie_break(
        rule.keep_value[keep] + rule.pair_value[pair] + rule.flush_value * is_flush, pair
    )


cdef inline long long throw_value(
    const Tables* t, const ThrowRule* rule, Cards hand, Cards thrown, bint flushes
) noexcept nogil:
    return rule_value(
        rule, index_of_cards(t, hand ^ thrown, 4), index_of_cards(t, thrown, 2),
        flushes & one_suit(hand ^ thrown),
    )


cdef inline int keep_the_best(Cards* throws, const long long* values) noexcept nogil:
    # Moves the throws of highest value to the front, and returns how many tie.
    cdef long long best = values[0]
    cdef int option, ties = 0
    for option in range(THROWS):
        best = max(best, values[option])
    for option in range(THROWS):
        throws[ties] = throws[option]
        ties += values[option] == best
    return ties


cdef inline Ranks best_by_ranks(const ThrowRule* rule, int six) noexcept nogil:
    return one_of(rule.best[six] >> 4) + one_of(rule.best[six] & 15)


cdef inline Cards four_of_a_suit(Cards hand) noexcept nogil:
    # The cards of the suit that the hand holds four or more of, if there is one.
    cdef Cards suited = 0
    cdef int suit
    for suit in range(4):
        suited |= whole_suit(suit) & <Cards>-(count_suit(hand, suit) >> 2)
    return hand & suited


cdef inline Cards throw_with_flush(
    const Tables* t, const ThrowRule* rule, Cards hand, Cards suited, Cards thrown
) noexcept nogil:
    # `thrown` is the best throw by ranks, so only a throw that keeps the flush can beat it.
    cdef Cards others = hand ^ suited, first, second, rival
    cdef long long value, best = throw_value(t, rule, hand, thrown, False)
    if others & others - 1:
        return others if throw_value(t, rule, hand, others, True) > best else thrown
    first = others if others else suited
    while first:
        second = suited if others else first & first - 1
        while second:
            rival = first & -first | second & -second
            value = throw_value(t, rule, hand, rival, True)
            thrown, best = (rival if value > best else thrown), max(best, value)
            second &= second - 1
        first &= first - 1
    return thrown


cdef inline Cards throw_by_rule(
    const Tables* t, const ThrowRule* rule, Cards hand, uint64_t word
) noexcept nogil:
    cdef int ranks = rule.best[index_of_cards(t, hand, 6)]
    cdef int low = ranks & 15, high = ranks >> 4
    cdef Cards suited = four_of_a_suit(hand)
    cdef Cards thrown = <Cards>rule.pick[nibble(hand, low)][draw(&word, 12)] << 4 * low
    thrown |= <Cards>rule.pick[nibble(hand ^ thrown, high)][draw(&word, 12)] << 4 * high
    return throw_with_flush(t, rule, hand, suited, thrown) if suited else thrown


cdef inline void fill_hand(
    const Tables* t, ThrowRule* rule, int six, const int* ranks
) noexcept nogil:
    # Each value is tagged with its throw's places in the low byte, so the greatest names the throw.
    cdef long long with_flush[6][6]
    cdef long long five_suited[6]  # by the place that is off the suit
    cdef long long tagged, six_suited, best = LLONG_MIN
    cdef int low, high, place, keep, pair
    for high in range(6):
        for low in range(high):
            keep, pair = 0, pair_index(ranks[low], ranks[high])
            for place in range(4):
                keep += t.place[place][ranks[place + (place >= low) + (place + 1 >= high)]]
            best = max(best, 256 * rule_value(rule, keep, pair, False) + (high << 4 | low))
            with_flush[high][low] = 256 * rule_value(rule, keep, pair, True) + (high << 4 | low)
    six_suited = best
    for place in range(6):
        five_suited[place] = best
    for high in range(6):
        for low in range(high):
            tagged = max(best, with_flush[high][low])
            rule.places[63 ^ 1 << high ^ 1 << low][six] = <uint8_t>tagged
            five_suited[low] = max(five_suited[low], tagged)
            five_suited[high] = max(five_suited[high], tagged)
            six_suited = max(six_suited, tagged)
    for place in range(6):
        rule.places[63 ^ 1 << place][six] = <uint8_t>five_suited[place]
    rule.places[63][six], rule.places[0][six] = <uint8_t>six_suited, <uint8_t>best
    rule.best[six] = ranks[best >> 4 & 15] << 4 | ranks[best & 15]


cdef inline void fill_best_throws(const Tables* t, ThrowRule* rule) noexcept nogil:
    cdef int ranks[7]
    cdef int six, suits, turn
    cdef Cards held
    memset(ranks, 0, sizeof(ranks))
    ranks[6] = 13
    for six in range(SIXES):
        fill_hand(t, rule, six, ranks)
        next_multiset(ranks)
    for suits in range(1, 16):
        held = 0
        for turn in range(12):  # twelve is a multiple of one, two, three and four
            held = held if held else <Cards>suits
            rule.pick[suits][turn] = <uint8_t>(held & -held)
            held &= held - 1
