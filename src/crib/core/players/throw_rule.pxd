# A rule that throws by adding a worth for the four kept to a worth for the two thrown.
# The medium player is one, and so is each model of an opponent that the discard oracle faces.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.rules.cards cimport (
    THROWS, Cards, Ranks, card_bit, count_suit, highest_rank, list_throws, lowest_rank, nibble,
    one_suit, whole_suit,
)
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.rng cimport draw
from crib.core.rules.tables cimport KEEPS, PAIRS, SIXES, Tables

cdef struct ThrowRule:
    int keep_worth[KEEPS]
    int pair_worth[PAIRS]
    int flush_worth            # above zero
    # Derived by fill_best_throws:
    uint8_t best[SIXES]        # the ranks thrown when suits do not matter: high << 4 | low
    uint8_t pick[16][12]       # [suits held of one rank][a draw]: one of them, evenly


cdef inline long long with_tie_break(long long worth, int pair) noexcept nogil:
    # Pairs are numbered by top rank and then the other, which is the order that breaks ties.
    return worth * 128 + pair


cdef inline long long throw_worth(
    const Tables* t, const ThrowRule* rule, Cards hand, Cards thrown, bint flushes
) noexcept nogil:
    cdef int pair = index_of_cards(t, thrown, 2)
    return with_tie_break(
        rule.keep_worth[index_of_cards(t, hand ^ thrown, 4)] + rule.pair_worth[pair]
        + rule.flush_worth * (flushes & one_suit(hand ^ thrown)),
        pair,
    )


cdef inline int keep_the_best(Cards* throws, const long long* worths) noexcept nogil:
    # Moves the throws of highest worth to the front, and returns how many tie.
    cdef long long best = worths[0]
    cdef int option, ties = 0
    for option in range(THROWS):
        best = max(best, worths[option])
    for option in range(THROWS):
        throws[ties] = throws[option]
        ties += worths[option] == best
    return ties


cdef inline int best_throws(
    const Tables* t, const ThrowRule* rule, Cards hand, bint flushes, Cards* throws
) noexcept nogil:
    # The rule itself. Everything below is a faster way to the same throws.
    cdef long long worths[THROWS]
    cdef int option
    list_throws(hand, throws)
    for option in range(THROWS):
        worths[option] = throw_worth(t, rule, hand, throws[option], flushes)
    return keep_the_best(throws, worths)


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
    cdef long long worth, best = throw_worth(t, rule, hand, thrown, False)
    if others & others - 1:
        return others if throw_worth(t, rule, hand, others, True) > best else thrown
    first = others if others else suited
    while first:
        second = suited if others else first & first - 1
        while second:
            rival = first & -first | second & -second
            worth = throw_worth(t, rule, hand, rival, True)
            thrown, best = (rival if worth > best else thrown), max(best, worth)
            second &= second - 1
        first &= first - 1
    return thrown


cdef inline Cards throw_by_rule(
    const Tables* t, const ThrowRule* rule, Cards hand, uint64_t luck
) noexcept nogil:
    cdef int ranks = rule.best[index_of_cards(t, hand, 6)]
    cdef int low = ranks & 15, high = ranks >> 4
    cdef Cards suited = four_of_a_suit(hand)
    cdef Cards thrown = <Cards>rule.pick[nibble(hand, low)][draw(&luck, 12)] << 4 * low
    thrown |= <Cards>rule.pick[nibble(hand ^ thrown, high)][draw(&luck, 12)] << 4 * high
    return throw_with_flush(t, rule, hand, suited, thrown) if suited else thrown


cdef inline Cards some_cards(Ranks ranks) noexcept nogil:
    # Cards with these ranks, or none if that takes five of one.
    cdef Cards cards = 0
    cdef int rank
    for rank in range(13):
        if nibble(ranks, rank) > 4:
            return 0
        cards |= (card_bit(nibble(ranks, rank)) - 1) << 4 * rank
    return cards


cdef inline void fill_best_throws(const Tables* t, ThrowRule* rule) noexcept nogil:
    # Each six ranks arise once, as their lowest four and their highest two.
    cdef Cards throws[THROWS]
    cdef int keep, pair, suits, turn
    cdef Cards hand, held
    for keep in range(KEEPS):
        for pair in range(PAIRS):
            if lowest_rank(t.multiset[2][pair]) < highest_rank(t.multiset[4][keep]):
                continue
            hand = some_cards(t.multiset[4][keep] + t.multiset[2][pair])
            if hand:
                best_throws(t, rule, hand, False, throws)
                rule.best[index_of_cards(t, hand, 6)] = (
                    highest_rank(throws[0]) << 4 | lowest_rank(throws[0])
                )
    for suits in range(1, 16):
        held = 0
        for turn in range(12):  # twelve is a multiple of one, two, three and four
            held = held if held else <Cards>suits
            rule.pick[suits][turn] = <uint8_t>(held & -held)
            held &= held - 1
