# A ThrowRule's throws from every hand, arranged once so that rule_odds.pxd can sum them quickly.
#
# Most hands throw by their ranks alone. A hand whose throw a flush changes is, whatever the suit,
# a set of suited ranks and up to two other ranks. Clubs stand for the suit here.

from libc.stdint cimport int8_t, uint8_t, uint16_t
from libc.string cimport memset

from crib.core.players.throw_rule cimport ThrowRule, best_by_ranks, throw_by_rule
from crib.core.rules.cards cimport (
    EVERY_RANK, JACK, THROWS, Cards, Ranks, RankSet, card_bit, highest_bit, highest_rank,
    list_throws, lowest_bit, lowest_rank, nibble, one_of, one_suit, ranks_of, size_of,
)
from crib.core.rules.multisets cimport index_of_cards, index_of_ranks, pair_index
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables

cdef enum:
    BLANK = 13                       # the rank of an off-suit card that the hand does not have
    OFF_SUITS = 105                  # pairs of ranks or blanks; those with a blank come last
    SUITED_SETS = 715 + 1287 + 1716  # of four, five and six ranks
    MOST_CORRECTIONS = 5 * (715 * 91 + 1287 * 13 + 1716)  # one throw in, up to four tied ones out
    SUIT_CHANGES = (1 + 13 + 78 + 286 + 715) * OFF_SUITS + (1287 + 1716) * (OFF_SUITS - PAIRS)
    WHOLE = 12                       # a hand's weight, which up to four tied throws share evenly
    TOTAL = 15                       # the lane that counts hands, beside the 13 that count ranks
    GROUP_SIZE = 255                 # a keep adds at most 256 to a lane, so 16 bits hold a group
    GROUPS = PAIRS + KEEPS // GROUP_SIZE
    LEFT_OUT = 255                   # as a label

cdef enum:
    # What a throw holds, as far as a crib flush or nobs can tell.
    LOW_OFF_SUIT = 1
    HIGH_OFF_SUIT = 2
    SUITED_JACK = 4

cdef struct Correction:
    uint8_t off_suit
    uint8_t pair   # the ranks thrown
    uint8_t shape
    int8_t share   # of WHOLE; negative takes back a throw made by ranks alone
    int8_t hands   # the same in whole hands, with all of a tie taken from its first throw

cdef struct Keep:
    uint16_t ranks
    uint8_t group
    uint8_t beside  # see Corrections.beside

cdef struct Keeps:
    # Those that go with one pair thrown. A group's keeps lie together, and share a label.
    int size
    int groups
    uint8_t labels[GROUPS]
    Keep listed[KEEPS]

cdef struct SuitChange:
    # How many more hands, in shares of WHOLE, throw:
    short both_suited
    short both_off_suit
    short suited_jack
    short off_suit_jack  # a given one, if they hold two

cdef struct Corrections:
    # A keep's ranks, and 1 in TOTAL. They come first, so that each row is an aligned vector.
    uint16_t lanes[KEEPS][16]
    # Hand by hand:
    RankSet suited[SUITED_SETS]
    int ends[SUITED_SETS]  # where each set's corrections end
    Correction listed[MOST_CORRECTIONS]
    # By the pair thrown. Bit (low is suited) + 2 * (high is suited) of `beside` is set if those
    # two cards are thrown to keep that flush.
    uint8_t beside[PAIRS][KEEPS]
    Keeps by_ranks[PAIRS]  # labelled 5 * (kept of the low rank) + (kept of the high)
    Keeps flushes[PAIRS]   # labelled by the other pair that ranks alone would throw
    # changes[rows[some] + off_suit] sums the hands whose suited ranks include `some`, a bit each.
    int rows[1 << 13]
    SuitChange changes[SUIT_CHANGES]


cdef inline RankSet set_of(int bits) noexcept nogil:
    cdef RankSet ranks = 0
    while bits:
        ranks |= one_of(lowest_bit(bits))
        bits &= bits - 1
    return ranks


cdef inline int first_off_suit(int suited) noexcept nogil:
    # Beside five of a suit there is no room for two other cards.
    return 0 if suited <= 4 else PAIRS


cdef inline int list_corrections(
    const Tables* t, const ThrowRule* rule, RankSet suited, int low, int high,
    Corrections* corrections, Correction* listed,
) noexcept nogil:
    cdef Cards low_card = card_bit(4 * low + 1) if low != BLANK else 0
    cdef Cards high_card = card_bit(4 * high + 2) if high != BLANK else 0
    cdef Cards hand = suited | low_card | high_card
    cdef Cards throws[THROWS + 1]
    cdef Cards thrown = throw_by_rule(t, rule, hand, 0)
    cdef Ranks best = best_by_ranks(rule, index_of_cards(t, hand, 6))
    cdef int n, ties = 0
    if not one_suit(hand ^ thrown):
        return 0
    list_throws(hand, throws)
    for n in range(THROWS):
        throws[ties] = throws[n]
        ties += ranks_of(throws[n]) == best
    if ties == 1 and throws[0] == thrown:
        return 0
    corrections.beside[index_of_cards(t, thrown, 2)][index_of_cards(t, hand ^ thrown, 4)] |= (
        1 << (lowest_bit(thrown) & 3 == 0) + 2 * (highest_bit(thrown) & 3 == 0)
    )
    throws[ties] = thrown
    for n in range(ties + 1):
        thrown = throws[n]
        listed[n] = Correction(
            pair_index(low, high),
            index_of_cards(t, thrown, 2),
            LOW_OFF_SUIT * (thrown & low_card != 0) + HIGH_OFF_SUIT * (thrown & high_card != 0)
            + SUITED_JACK * (thrown & card_bit(4 * JACK) != 0),
            WHOLE if n == ties else -WHOLE // ties,
            (n == ties) - (n == 0),
        )
    return ties + 1


cdef inline void add_change(SuitChange* total, const SuitChange* change, int times) noexcept nogil:
    total.both_suited += times * change.both_suited
    total.both_off_suit += times * change.both_off_suit
    total.suited_jack += times * change.suited_jack
    total.off_suit_jack += times * change.off_suit_jack


cdef inline void note_suits(
    SuitChange* total, Correction correction, int low, int high
) noexcept nogil:
    cdef int off_suit = correction.shape & (LOW_OFF_SUIT | HIGH_OFF_SUIT)
    cdef int jack = LOW_OFF_SUIT if low == JACK else HIGH_OFF_SUIT * (high == JACK)
    cdef SuitChange change = SuitChange(
        off_suit == 0, off_suit == LOW_OFF_SUIT | HIGH_OFF_SUIT,
        correction.shape & SUITED_JACK != 0, off_suit & jack != 0,
    )
    add_change(total, &change, correction.share)


cdef inline void list_flushes(
    const Tables* t, const ThrowRule* rule, Corrections* corrections
) noexcept nogil:
    cdef int bits, size, low, high, n, first, sets = 0, listed = 0, changes = 0
    cdef RankSet suited
    for bits in range(1 << 13):
        suited = set_of(bits)
        size = size_of(suited)
        if size > 6:
            continue
        corrections.rows[bits] = changes - first_off_suit(size)
        changes = corrections.rows[bits] + OFF_SUITS
        if size < 4:
            continue
        for high in range(BLANK + 1):
            for low in range(high + 1):
                if size + (low != BLANK) + (high != BLANK) != 6:
                    continue
                first = listed
                listed += list_corrections(
                    t, rule, suited, low, high, corrections, corrections.listed + first
                )
                for n in range(first, listed):
                    note_suits(
                        &corrections.changes[corrections.rows[bits] + pair_index(low, high)],
                        corrections.listed[n], low, high,
                    )
        corrections.suited[sets], corrections.ends[sets] = suited, listed
        sets += 1


cdef inline void sum_over_supersets(Corrections* corrections) noexcept nogil:
    cdef int rank, bits, size, off_suit
    for rank in range(13):
        for bits in range(1 << 13):
            size = size_of(set_of(bits)) if bits >> rank & 1 else 0
            for off_suit in range(first_off_suit(size), OFF_SUITS if 0 < size <= 6 else 0):
                add_change(
                    &corrections.changes[corrections.rows[bits ^ 1 << rank] + off_suit],
                    &corrections.changes[corrections.rows[bits] + off_suit], 1,
                )


cdef inline void group_keeps(
    const uint8_t* labels, const uint8_t* beside, Keeps* keeps
) noexcept nogil:
    cdef short first[LEFT_OUT + 1]
    cdef short following[KEEPS]
    cdef int keep, label, size
    memset(first, -1, sizeof(first))
    for keep in range(KEEPS - 1, -1, -1):
        following[keep], first[labels[keep]] = first[labels[keep]], keep
    for label in range(PAIRS):
        keep, size = first[label], 0
        while keep >= 0:
            if size % GROUP_SIZE == 0:
                keeps.labels[keeps.groups] = label
                keeps.groups += 1
            keeps.listed[keeps.size] = Keep(keep, keeps.groups - 1, beside[keep])
            keeps.size += 1
            keep, size = following[keep], size + 1


cdef inline void list_keeps(
    const Tables* t, const ThrowRule* rule, int pair, Corrections* corrections
) noexcept nogil:
    cdef uint8_t by_ranks[KEEPS]
    cdef uint8_t flushes[KEEPS]
    cdef Ranks four, two = t.multiset[2][pair]
    cdef int keep, best, low = lowest_rank(two), high = highest_rank(two)
    for keep in range(KEEPS):
        four = t.multiset[4][keep]
        by_ranks[keep] = flushes[keep] = LEFT_OUT
        if four + two + 3 * EVERY_RANK & 8 * EVERY_RANK:  # five of a rank
            continue
        best = rule.best[index_of_ranks(t, four + two)]
        if best == high << 4 | low:
            by_ranks[keep] = 5 * nibble(four, low) + nibble(four, high)
        elif corrections.beside[pair][keep]:
            flushes[keep] = pair_index(best & 15, best >> 4)
    group_keeps(by_ranks, corrections.beside[pair], &corrections.by_ranks[pair])
    group_keeps(flushes, corrections.beside[pair], &corrections.flushes[pair])


cdef inline void fill_corrections(
    const Tables* t, const ThrowRule* rule, Corrections* corrections
) noexcept nogil:
    # They start as zeros.
    cdef int pair, keep, lane
    list_flushes(t, rule, corrections)
    sum_over_supersets(corrections)
    for pair in range(PAIRS):
        list_keeps(t, rule, pair, corrections)
    for keep in range(KEEPS):
        for lane in range(16):
            corrections.lanes[keep][lane] = nibble(t.multiset[4][keep] | one_of(TOTAL), lane)
