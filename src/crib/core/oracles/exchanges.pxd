# What lies behind the pegging oracle's figures: the holdings, the replies and each side's points.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from crib.core.oracles.pegging cimport HiddenHands, count_hidden_hands
from crib.core.oracles.playouts cimport Playouts, Tablebase, play_out, points_of_seat
from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    Rank, Ranks, RankSet, lowest_rank, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.history cimport History
from crib.core.rules.play cimport Play, add_to_pile, can_lay, pass_turn_between
from crib.core.rules.tables cimport Tables

cdef enum:
    NO_CARD = 13  # the reply of a seat that says go, or has none left

cdef struct Exchanges:
    # Chances, and mean points. All start as zeros.
    double holdings[13]
    # By the rank that I lay:
    double pegged[13][2]  # by ME and by THEM
    double replies[13][NO_CARD + 1]


cdef inline void add_holding(Exchanges* found, Ranks theirs, double chance) noexcept nogil:
    cdef Rank rank
    for rank in range(13):
        found.holdings[rank] += chance * (nibble(theirs, rank) > 0)


cdef inline int reply_to(
    const Tables* t, Play play, Ranks mine, Ranks theirs, Rank rank
) noexcept nogil:
    add_to_pile(&play, rank)
    if not theirs or not (play.count == 31 or can_lay(t, &play, theirs)):
        return NO_CARD
    pass_turn_between(t, &play, mine - one_of(rank), theirs)
    return medium_lay(t, &play, theirs)


cdef inline void add_exchanges(
    const Playouts* walk, const History* history, Ranks pool, const HiddenHands* hands,
    Exchanges* found,
) noexcept nogil:
    cdef const Tables* t = walk.tables
    cdef const Ranks* theirs = t.multiset[walk.hidden]
    cdef Ranks mine = ranks_of(history.hand)
    cdef RankSet legal = ranks_present(mine) & t.fits[history.now.count]
    cdef double chance, deals = 0
    cdef int index, rank, seat
    for index in range(hands.size):
        deals += hands.counts[index]
    for index in range(hands.size):
        add_holding(found, theirs[index], hands.counts[index] / deals)
    while legal:
        rank = lowest_rank(legal)
        play_out(walk, history.now, mine, pool, rank)
        for index in range(hands.size):
            chance = hands.counts[index] / deals
            found.replies[rank][reply_to(t, history.now, mine, theirs[index], rank)] += chance
            for seat in range(2):
                found.pegged[rank][seat] += chance * points_of_seat(walk.values[index], seat)
        legal &= legal - 1


cdef inline int follow_exchanges(
    const Tables* t, const Tablebase* tablebase, const History* history, RankSet possible,
    uint64_t seed, uint64_t samples, Exchanges* found,
) except -1 nogil:
    # Over the deals that value_lays meets.
    cdef HiddenHands* hands = <HiddenHands*>calloc(1, sizeof(HiddenHands))
    cdef Playouts walk
    if not hands:
        raise MemoryError
    try:
        count_hidden_hands(history, possible, seed, samples, hands)
        walk = Playouts(t, tablebase, 4 - history.laid, &hands.values[0])
        add_exchanges(&walk, history, history.unseen & 15 * possible, hands, found)
    finally:
        free(hands)
    return 0
