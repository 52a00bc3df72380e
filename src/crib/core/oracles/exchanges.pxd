# What lies behind the pegging oracle's figures. Each hidden hand is played out on its own, which
# is slower than playouts.pxd but keeps the two sides' points apart.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from crib.core.oracles.pegging cimport HiddenHands, count_hidden_hands
from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    Ranks, RankSet, lowest_rank, nibble, one_of, ranks_of, ranks_present,
)
from crib.core.rules.history cimport History
from crib.core.rules.play cimport ME, THEM, Play, can_lay, lay_rank, pass_turn_between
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
    cdef int rank
    for rank in range(13):
        found.holdings[rank] += chance * (nibble(theirs, rank) > 0)


cdef inline void add_exchange(
    const Tables* t, Play play, Ranks mine, Ranks theirs, int first, double chance,
    Exchanges* found,
) noexcept nogil:
    cdef Ranks hands[2]
    cdef int seat, points, rank = first, laid = 0, reply = NO_CARD
    cdef bint may_reply
    hands[<int>ME], hands[<int>THEM] = mine, theirs
    while True:
        seat = play.turn
        hands[seat] -= one_of(rank)
        points = lay_rank(t, &play, rank)
        may_reply = not laid and theirs and (play.count == 31 or can_lay(t, &play, theirs))
        points += pass_turn_between(t, &play, hands[seat], hands[1 - seat])
        found.pegged[first][seat] += chance * points
        laid += 1
        if not hands[play.turn]:
            break
        rank = medium_lay(t, &play, hands[play.turn])
        if may_reply:
            reply = rank
    found.replies[first][reply] += chance


cdef inline void add_exchanges(
    const Tables* t, const History* history, const HiddenHands* hands, Exchanges* found
) noexcept nogil:
    cdef double chance, deals = 0
    cdef int kind
    cdef Ranks theirs
    cdef RankSet legal
    for kind in range(hands.kinds):
        deals += hands.counts[kind]
    for kind in range(hands.kinds):
        theirs, chance = t.multiset[4 - history.laid][kind], hands.counts[kind] / deals
        add_holding(found, theirs, chance)
        legal = ranks_present(history.hand) & t.fits[history.now.count] if chance else 0
        while legal:
            add_exchange(
                t, history.now, ranks_of(history.hand), theirs, lowest_rank(legal), chance, found
            )
            legal &= legal - 1


cdef inline int follow_exchanges(
    const Tables* t, const History* history, RankSet possible, uint64_t seed, uint64_t samples,
    Exchanges* found,
) except -1 nogil:
    # Over the deals that value_lays meets.
    cdef HiddenHands* hands = <HiddenHands*>calloc(1, sizeof(HiddenHands))
    if not hands:
        raise MemoryError
    try:
        count_hidden_hands(t, history, possible, seed, samples, hands)
        add_exchanges(t, history, hands, found)
    finally:
        free(hands)
    return 0
