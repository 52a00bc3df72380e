# CribOdds against an opponent that throws by a ThrowRule, without visiting its 9,366,819 hands.
#
# First count as if it ignored flushes. Then move the hands that keep a flush to the ranks that
# they really throw, and last correct the crib's flushes and nobs. Each hand is a keep and a pair.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from crib.core.oracles.corrections cimport (
    BLANK, GROUPS, OFF_SUITS, TOTAL, WHOLE, Corrections, Keep, Keeps, SuitChange, add_change,
    first_off_suit, set_of,
)
from crib.core.rules.cards cimport (
    JACK, Cards, Ranks, count_suit, highest_rank, lowest_bit, lowest_rank, nibble, one_of,
    ranks_of, size_of, whole_suit,
)
from crib.core.rules.crib_odds cimport CribOdds, infer_suits
from crib.core.rules.multisets cimport pair_index
from crib.core.rules.tables cimport KEEPS, PAIRS, TRIPLES, Split, Tables

cdef struct RankOdds:
    # The first count. It rests on ranks alone, so it serves a run of hands with the same ranks.
    const Corrections* corrections  # what it was made for; NULL to begin with
    Ranks pool
    uint32_t ranks[PAIRS][16]

cdef struct RuleOddsJob:
    const Tables* tables
    const Corrections* corrections
    Cards unseen
    RankOdds* by_ranks
    CribOdds* odds

cdef struct Held:
    # For each pair thrown: how many hands throw it, and their cards, which cannot be starters.
    # Floats hold these whole numbers exactly, and every processor multiplies them in vectors.
    float by_throw[PAIRS][16]
    # While one pair is summed: its ranks, and the running sum of its keeps before each group.
    float thrown[16]
    uint16_t before[GROUPS + 1][16]

cdef extern from "tallies.h" nogil:
    void add_and_copy(uint16_t* total, uint16_t times, const uint16_t* row, uint16_t* copy)
    void take_gain(
        float* out, const uint16_t* after, const uint16_t* before, float times, const float* row
    )
    void add_share(float* total, const float* row, float times, float over)


cdef inline void weigh_keeps(const Tables* t, Ranks pool, uint16_t* ways) noexcept nogil:
    # Each size from the one below, in place: a multiset's number is never below that of its start.
    cdef unsigned int twelfths[13][4]
    cdef Split top
    cdef int size, index, rank, repeats
    for rank in range(13):
        for repeats in range(4):
            twelfths[rank][repeats] = 12 // (repeats + 1) * max(nibble(pool, rank) - repeats, 0)
    ways[0] = 1
    for size in range(4):
        for index in range(t.multisets[size + 1] - 1, -1, -1):
            top = t.splits[size][index][size]
            ways[index] = ways[top.rest] * twelfths[top.rank][top.repeats] // 12U


cdef inline void find_homes(const Tables* t, Cards unseen, uint8_t* homes) noexcept nogil:
    # For each keep, the suits in which its ranks are all unseen, a bit for each. Those with one top
    # rank lie together, in the order of their other ranks.
    cdef uint8_t shorter[TRIPLES]
    cdef uint8_t* topped
    cdef Py_ssize_t size, rank, rest
    homes[0] = 15
    for size in range(4):
        memcpy(shorter, homes, t.multisets[size])
        for rank in range(13):
            topped = homes + t.place[size][rank]
            for rest in range(t.place[size][rank + 1] - t.place[size][rank]):
                topped[rest] = shorter[rest] & <uint8_t>nibble(unseen, rank)


cdef inline void sum_keeps(
    const RuleOddsJob* job, int pair, const Keeps* keeps, const uint16_t* ways,
    const uint8_t* homes, Held* held,
) noexcept nogil:
    # Groups are short and uneven, so every keep stores the sum rather than branch at their ends.
    cdef const uint16_t* lanes = &job.corrections.lanes[0][0]
    cdef const Keep* keep
    cdef uint16_t total[16]
    cdef Ranks two = job.tables.multiset[2][pair]
    cdef Py_ssize_t n
    memset(total, 0, sizeof(total))
    for n in range(keeps.size):
        keep = &keeps.listed[n]
        add_and_copy(
            total,
            ways[16 * <size_t>keep.beside + homes[keep.ranks]] if homes else ways[keep.ranks],
            lanes + 16 * <size_t>keep.ranks, held.before[<size_t>keep.group + 1],
        )
    memset(held.thrown, 0, sizeof(held.thrown))
    held.thrown[lowest_rank(two)] += 1
    held.thrown[highest_rank(two)] += 1


cdef inline void hands_in_group(const Held* held, Py_ssize_t group, float* lanes) noexcept nogil:
    cdef uint16_t hands = held.before[group + 1][<int>TOTAL] - held.before[group][<int>TOTAL]
    take_gain(lanes, held.before[group + 1], held.before[group], hands, held.thrown)


cdef inline void add_starters(uint32_t* deals, const Held* held, Ranks pool) noexcept nogil:
    cdef int unseen[16]
    cdef Py_ssize_t pair, rank
    for rank in range(16):
        unseen[rank] = nibble(pool | one_of(TOTAL), rank)  # so that the lane of hands adds nothing
    for pair in range(PAIRS):
        for rank in range(16):
            deals[16 * pair + rank] += (
                <int>held.by_throw[pair][<int>TOTAL] * unseen[rank] - <int>held.by_throw[pair][rank]
            )


cdef inline void count_by_ranks(const RuleOddsJob* job) noexcept nogil:
    cdef uint16_t ways[KEEPS]
    cdef const Keeps* keeps
    cdef Ranks two, pool = ranks_of(job.unseen)
    cdef Held held
    cdef float lanes[16]
    cdef int pair, group, low, high, lows, highs
    weigh_keeps(job.tables, pool, ways)
    memset(&held, 0, sizeof(held))
    for pair in range(PAIRS):
        keeps = &job.corrections.by_ranks[pair]
        two = job.tables.multiset[2][pair]
        low, high = lowest_rank(two), highest_rank(two)
        sum_keeps(job, pair, keeps, ways, NULL, &held)
        for group in range(keeps.groups):
            lows, highs = keeps.labels[group] // 5, keeps.labels[group] % 5 + (low == high)
            hands_in_group(&held, group, lanes)
            add_share(
                held.by_throw[pair], lanes,
                (nibble(pool, low) - lows) * (nibble(pool, high) - highs), (lows + 1) * (highs + 1),
            )
    memset(job.by_ranks.ranks, 0, sizeof(job.by_ranks.ranks))
    add_starters(&job.by_ranks.ranks[0][0], &held, pool)
    job.by_ranks.corrections, job.by_ranks.pool = job.corrections, pool


cdef inline int ways_off_suit(Ranks others, int low, int high) noexcept nogil:
    cdef int lows = 1 if low == BLANK else nibble(others, low)
    if high == BLANK:
        return lows
    return lows * (lows - 1) >> 1 if low == high else lows * nibble(others, high)


cdef inline void weigh_pair(Cards unseen, int low, int high, uint16_t* ways) noexcept nogil:
    # ways[16 * beside + homes]: how many pairs of these ranks are thrown from such flushes.
    cdef uint16_t shapes[4]
    cdef uint16_t in_suit[16]
    cdef uint16_t by_shape[4][16]
    cdef uint16_t total[16]
    cdef Ranks others
    cdef uint16_t homes
    cdef int suit, shape, beside, has_low, has_high
    memset(by_shape, 0, sizeof(by_shape))
    memset(ways, 0, sizeof(total))
    for suit in range(4):
        for homes in range(16):
            in_suit[homes] = homes >> suit & 1
        others = ranks_of(unseen & ~whole_suit(suit))
        has_low, has_high = nibble(unseen, low) >> suit & 1, nibble(unseen, high) >> suit & 1
        shapes[0], shapes[1] = ways_off_suit(others, low, high), has_low * nibble(others, high)
        shapes[2], shapes[3] = nibble(others, low) * has_high, has_low * has_high
        for shape in range(4):
            add_and_copy(by_shape[shape], shapes[shape], in_suit, ways + (16 << shape))
    for beside in range(1, 16):
        memcpy(total, ways + 16 * (beside & beside - 1), sizeof(total))
        add_and_copy(total, 1, by_shape[lowest_bit(beside)], ways + 16 * beside)


cdef inline void move_flushes(const RuleOddsJob* job) noexcept nogil:
    cdef uint8_t homes[KEEPS]
    cdef const Keeps* keeps
    cdef Ranks two
    cdef Held held
    cdef uint16_t ways[16 * 16]
    cdef float lanes[16]
    cdef float moved[16]
    cdef int pair, group
    find_homes(job.tables, job.unseen, homes)
    memset(&held, 0, sizeof(held))
    for pair in range(PAIRS):
        keeps = &job.corrections.flushes[pair]
        two = job.tables.multiset[2][pair]
        weigh_pair(job.unseen, lowest_rank(two), highest_rank(two), ways)
        sum_keeps(job, pair, keeps, ways, homes, &held)
        memset(moved, 0, sizeof(moved))
        for group in range(keeps.groups):
            hands_in_group(&held, group, lanes)
            add_share(moved, lanes, 1, 1)
            add_share(held.by_throw[keeps.labels[group]], lanes, -1, 1)
        add_share(held.by_throw[pair], moved, 1, 1)
    add_starters(&job.odds.ranks[0][0], &held, ranks_of(job.unseen))


cdef inline void sum_changes(const RuleOddsJob* job, int suit, SuitChange* total) noexcept nogil:
    # Over the hands that hold none of my cards of the suit, by inclusion and exclusion.
    cdef const SuitChange* changes = &job.corrections.changes[0]
    cdef int rank, size, some, mine = 0
    cdef Py_ssize_t off_suit, row
    for rank in range(13):
        mine |= (~nibble(job.unseen, rank) >> suit & 1) << rank
    memset(total, 0, OFF_SUITS * sizeof(SuitChange))
    some = mine
    while True:
        size, row = size_of(set_of(some)), job.corrections.rows[some]
        for off_suit in range(first_off_suit(size), OFF_SUITS):
            add_change(&total[off_suit], &changes[row + off_suit], -1 if size & 1 else 1)
        if not some:
            break
        some = some - 1 & mine


cdef inline void correct_suit(const RuleOddsJob* job, int suit) noexcept nogil:
    # Adds the crib flushes and nobs that come of keeping a flush in this suit.
    cdef SuitChange changes[OFF_SUITS]
    cdef const SuitChange* change
    cdef Cards others = job.unseen & ~whole_suit(suit)
    cdef Ranks pool = ranks_of(others)
    cdef int alike[16]  # by the suits in which both ranks are unseen
    cdef int pair, low, high, other, suits, deals, left, flushes = 0, nobs = 0
    cdef int in_suit = count_suit(job.unseen, suit)
    sum_changes(job, suit, changes)
    memset(alike, 0, sizeof(alike))
    low = high = 0
    for pair in range(OFF_SUITS):  # as two loops, gcc 12 for Arm vectorises it wrongly
        change = &changes[pair]
        deals = ways_off_suit(pool, low, high) * (in_suit - 4 - (low == BLANK) - (high == BLANK))
        flushes += change.both_suited * deals
        nobs += change.suited_jack * deals
        alike[nibble(others, low) & nibble(others, high)] += change.both_off_suit * (low != high)
        low, high = (low + 1) * (low != high), high + (low == high)
    job.odds.suited[suit] += flushes
    for other in range(4):
        left = count_suit(others, other) - 1
        for suits in range(16):
            job.odds.suited[other] += alike[suits] * (suits >> other & 1) * (left - 1)
        if not nibble(others, JACK) >> other & 1:
            continue
        for low in range(BLANK + 1):  # the card beside that jack
            deals = left * (ways_off_suit(pool, low, BLANK) - (low == JACK))
            deals -= (low != JACK) & nibble(others, low) >> other
            nobs += deals * changes[
                pair_index(min(low, <int>JACK), max(low, <int>JACK))
            ].off_suit_jack
    job.odds.nobs += nobs


cdef inline void odds_against_rule(const RuleOddsJob* job) noexcept nogil:
    cdef int suit
    if job.by_ranks.corrections != job.corrections or job.by_ranks.pool != ranks_of(job.unseen):
        count_by_ranks(job)
    memcpy(job.odds.ranks, job.by_ranks.ranks, sizeof(job.odds.ranks))
    job.odds.parts = WHOLE
    infer_suits(job.tables, job.unseen, job.odds)
    move_flushes(job)
    for suit in range(4):
        correct_suit(job, suit)
