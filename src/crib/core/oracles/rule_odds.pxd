# CribOdds against an opponent that throws by a ThrowRule, without visiting its 9,366,819 hands.
#
# First count as if it ignored flushes, over the 18,564 rank multisets. Then correct for the hands
# with four or more of a suit where the flush changes the throw. Such a hand is, whatever the suit,
# a set of suited ranks and up to two other ranks, so the corrections are listed once for a rule.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memset

from crib.core.players.throw_rule cimport ThrowRule, best_throws
from crib.core.rules.cards cimport (
    JACK, THROWS, Cards, Ranks, RankSet, card_bit, count_suit, highest_rank, list_cards, nibble,
    one_of, ranks_of, size_of, whole_suit,
)
from crib.core.rules.crib_odds cimport CribOdds, infer_suits
from crib.core.rules.multisets cimport index_of_cards, pair_index, ways_to_hold
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables

cdef enum:
    BLANK = 13                       # the rank of an off-suit card that the hand does not have
    OFF_SUITS = 105                  # pairs of ranks or blanks
    SUITED_SETS = 715 + 1287 + 1716  # of four, five and six ranks
    MOST_CORRECTIONS = 5 * (715 * 91 + 1287 * 13 + 1716)  # one throw in, up to four tied ones out
    WHOLE = 12                       # a hand's weight, which up to four tied throws share evenly
    TOTAL = 15                       # the lane that counts hands, beside the 13 that count ranks

cdef enum:
    # What a throw holds, as far as a crib flush or nobs can tell.
    LOW_OFF_SUIT = 1
    HIGH_OFF_SUIT = 2
    SUITED_JACK = 4
    THROW_SHAPES = 8

cdef struct Correction:
    uint8_t off_suit
    uint8_t pair   # the ranks thrown
    uint8_t shape
    int8_t share   # of WHOLE; negative takes back a throw made by ranks alone

cdef struct Corrections:
    RankSet suited[SUITED_SETS]
    int ends[SUITED_SETS]  # where each set's corrections end
    Correction listed[MOST_CORRECTIONS]

cdef struct RankCounts:
    float ranks[16]

cdef struct Held:
    # For each pair thrown: how many hands throw it, and their cards, which cannot be starters.
    # Floats hold these whole numbers exactly, and every processor multiplies them in vectors.
    float by_throw[PAIRS][16]
    float common[16]  # the ranks that the hands being added share, and 1 in TOTAL

cdef struct RuleOddsJob:
    const Tables* tables
    const ThrowRule* rule
    const Corrections* corrections
    Cards unseen
    CribOdds* odds

cdef extern from "lanes.h" nogil:
    void add_scaled_sum(float* row, float times, const float* a, const float* b)

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_rule_odds)"""
    void odds_against_rule_on "crib_rule_odds_on"(int path, RuleOddsJob* job)


cdef inline int list_corrections(
    const Tables* t, const ThrowRule* rule, RankSet suited, int low, int high, Correction* listed
) noexcept nogil:
    # Clubs stand for the suit, and a diamond and a heart for the other cards.
    cdef Cards low_card = card_bit(4 * low + 1) if low != BLANK else 0
    cdef Cards high_card = card_bit(4 * high + 2) if high != BLANK else 0
    cdef Cards hand = suited | low_card | high_card, thrown
    cdef Cards throws[2][THROWS]
    cdef int ties[2]
    cdef int flushes, tie, n = 0
    for flushes in range(2):
        ties[flushes] = best_throws(t, rule, hand, flushes, throws[flushes])
    if ties[0] == ties[1] and throws[0][0] == throws[1][0]:
        return 0
    for flushes in range(2):
        for tie in range(ties[flushes]):
            thrown = throws[flushes][tie]
            listed[n] = Correction(
                pair_index(low, high),
                index_of_cards(t, thrown, 2),
                LOW_OFF_SUIT * (thrown & low_card != 0) + HIGH_OFF_SUIT * (thrown & high_card != 0)
                + SUITED_JACK * (thrown & card_bit(4 * JACK) != 0),
                (WHOLE if flushes else -WHOLE) // ties[flushes],
            )
            n += 1
    return n


cdef inline void fill_corrections(
    const Tables* t, const ThrowRule* rule, Corrections* corrections
) noexcept nogil:
    cdef int bits, rank, low, high, sets = 0, n = 0
    cdef RankSet suited
    for bits in range(1 << 13):
        suited = 0
        for rank in range(13):
            suited |= (bits >> rank & 1) * one_of(rank)
        if not 4 <= size_of(suited) <= 6:
            continue
        for high in range(BLANK + 1):
            for low in range(high + 1):
                if size_of(suited) + (low != BLANK) + (high != BLANK) == 6:
                    n += list_corrections(t, rule, suited, low, high, corrections.listed + n)
        corrections.suited[sets], corrections.ends[sets] = suited, n
        sets += 1


cdef inline void set_lanes(float* lanes, Ranks ranks, int total) noexcept nogil:
    cdef int rank
    for rank in range(16):
        lanes[rank] = nibble(ranks | total * one_of(TOTAL), rank)


cdef inline void add_starters(
    CribOdds* odds, const Held* held, Ranks pool, double weight
) noexcept nogil:
    cdef int pair, rank
    for pair in range(PAIRS):
        for rank in range(13):
            odds.ranks[pair][rank] += weight * (
                <double>held.by_throw[pair][TOTAL] * nibble(pool, rank) - held.by_throw[pair][rank]
            )


cdef inline void add_hands(
    Held* held, int pair, float hands, const RankCounts* others
) noexcept nogil:
    add_scaled_sum(held.by_throw[pair], hands, held.common, others.ranks)


cdef inline void count_by_ranks(
    const RuleOddsJob* job, const RankCounts* pair_lanes
) noexcept nogil:
    # Each six ranks arise once, as their lowest four and their highest two.
    cdef const Tables* t = job.tables
    cdef Ranks pool = ranks_of(job.unseen), four
    cdef Held held
    cdef int keep, top, low, high, fours, lows, highs, thrown, hands
    memset(&held, 0, sizeof(held))
    for keep in range(KEEPS):
        four = t.multiset[4][keep]
        top = highest_rank(four)
        fours = ways_to_hold(t, 4, keep, pool)
        set_lanes(held.common, four, 1)
        for high in range(top, 13):
            for low in range(top, high + 1):
                lows, highs = nibble(four, low), nibble(four, high) + (low == high)
                hands = fours * (nibble(pool, low) - lows) * (nibble(pool, high) - highs)
                hands //= (lows + 1) * (highs + 1)
                thrown = job.rule.best[keep + t.place[4][low] + t.place[5][high]]
                add_hands(
                    &held, pair_index(thrown & 15, thrown >> 4), hands,
                    &pair_lanes[pair_index(low, high)],
                )
    memset(job.odds.ranks, 0, sizeof(job.odds.ranks))
    add_starters(job.odds, &held, pool, WHOLE)


cdef inline int list_off_suit(Cards unseen, int suit, int* cards) noexcept nogil:
    # Two blanks end the list, so that its pairs are all the hands' off-suit parts.
    cdef int n = list_cards(unseen & ~whole_suit(suit), cards)
    cards[n] = cards[n + 1] = 4 * BLANK
    return n


cdef inline void correct_suits(
    CribOdds* odds, Cards unseen, int suit, int low, int high, const int* shapes
) noexcept nogil:
    # Adds the crib flushes and nobs of the hands whose off-suit cards are `low` and `high`.
    cdef bint has_low = low < 52, has_high = high < 52
    cdef bint alike = has_high and (low ^ high) & 3 == 0
    cdef int in_suit = count_suit(unseen, suit) - (6 - has_low - has_high)
    cdef int like_low = count_suit(unseen, low & 3) - 1 - alike
    cdef int like_high = count_suit(unseen, high & 3) - 1 - alike
    cdef int shape, nobs = 0
    odds.suited[suit] += (shapes[0] + shapes[SUITED_JACK]) * in_suit
    odds.suited[low & 3] += shapes[LOW_OFF_SUIT | HIGH_OFF_SUIT] * alike * like_low
    for shape in range(THROW_SHAPES):
        nobs += shapes[shape] * (
            (shape & SUITED_JACK != 0) * in_suit
            + (shape & LOW_OFF_SUIT != 0) * (low >> 2 == JACK) * like_low
            + (shape & HIGH_OFF_SUIT != 0) * (high >> 2 == JACK) * like_high
        )
    odds.nobs += nobs


cdef inline void correct_for_flushes(
    const RuleOddsJob* job, const RankCounts* pair_lanes
) noexcept nogil:
    # A set's "homes" are the suits in which all its cards are unseen, a bit for each. Counting by
    # homes serves the four suits in one pass.
    cdef const Corrections* corrections = job.corrections
    cdef const Correction* correction = &corrections.listed[0]
    cdef int shapes[16][OFF_SUITS][THROW_SHAPES]
    cdef int ways[16][OFF_SUITS]
    cdef int cards[41]
    cdef Held held
    cdef int suit, homes, n, low, high, off_suit, index, shape
    memset(shapes, 0, sizeof(shapes))
    memset(ways, 0, sizeof(ways))
    memset(&held, 0, sizeof(held))
    for suit in range(4):
        n = list_off_suit(job.unseen, suit, cards)
        for low in range(n + 1):
            for high in range(low + 1, max(n + 1, low + 2)):
                ways[1 << suit][pair_index(cards[low] >> 2, cards[high] >> 2)] += 1
    for homes in range(16):
        if homes & homes - 1:
            for off_suit in range(OFF_SUITS):
                ways[homes][off_suit] = (
                    ways[homes & -homes][off_suit] + ways[homes & homes - 1][off_suit]
                )
    for index in range(SUITED_SETS):
        homes = 0
        for suit in range(4):
            homes |= (not corrections.suited[index] << suit & ~job.unseen) << suit
        set_lanes(held.common, corrections.suited[index], 1)
        while correction < &corrections.listed[corrections.ends[index]]:
            off_suit = correction.off_suit
            shapes[homes][off_suit][correction.shape] += correction.share
            add_hands(
                &held, correction.pair, correction.share * ways[homes][off_suit],
                &pair_lanes[off_suit],
            )
            correction += 1
    add_starters(job.odds, &held, ranks_of(job.unseen), 1)
    for suit in range(4):
        memset(shapes[0], 0, sizeof(shapes[0]))  # no home, so free to hold this suit's sum
        for homes in range(1, 16):
            if homes >> suit & 1:
                for off_suit in range(OFF_SUITS):
                    for shape in range(THROW_SHAPES):
                        shapes[0][off_suit][shape] += shapes[homes][off_suit][shape]
        n = list_off_suit(job.unseen, suit, cards)
        for low in range(n + 1):
            for high in range(low + 1, max(n + 1, low + 2)):
                correct_suits(
                    job.odds, job.unseen, suit, cards[low], cards[high],
                    shapes[0][pair_index(cards[low] >> 2, cards[high] >> 2)],
                )


cdef inline void odds_against_rule "crib_rule_odds"(void* argument) noexcept nogil:
    cdef const RuleOddsJob* job = <RuleOddsJob*>argument
    cdef RankCounts pair_lanes[OFF_SUITS]
    cdef int low, high
    for high in range(BLANK + 1):
        for low in range(high + 1):
            set_lanes(pair_lanes[pair_index(low, high)].ranks, one_of(low) + one_of(high), 0)
    count_by_ranks(job, pair_lanes)
    infer_suits(job.tables, job.unseen, job.odds)
    correct_for_flushes(job, pair_lanes)
