# Plays a position out by medium's rule on both sides, against every hidden hand at once.
#
# Medium ranks the cards in an order that does not depend on its hand, so a card that it lays
# says only that it holds nothing it prefers. The hidden hands therefore form one tree, which
# names a hidden card as it is laid, and hands that begin alike share the work.
#
# The tree stops where the count restarts. At most five cards are then left, and nothing else
# bears on the rest, so that is looked up in a tablebase, which the same walk fills.

from libc.stdint cimport uint16_t, uint64_t

from crib.core.players.medium cimport medium_choice, medium_lay
from crib.core.rules.cards cimport (
    EVERY_RANK, Rank, Ranks, RankSet, Seat, lowest_rank, one_of, ranks_present, size_of,
)
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport (
    ME, THEM, Play, can_lay, lay_rank, opponent_is_asked, pass_turn_between, pass_turn_facing,
    points_by_rank,
)
from crib.core.rules.tables cimport PAIRS, TRIPLES, Tables

ctypedef uint16_t Pegged  # a byte for the points of ME and one for those of THEM, so they add

cdef enum:
    SHORT_HANDS = 1 + 13 + PAIRS + TRIPLES  # of up to three ranks, numbered shortest first

cdef struct Tablebase:
    # All zeros until ready_tablebase fills the rows that a hand can reach. A row never changes.
    bint is_filled[SHORT_HANDS]
    Pegged pegged[SHORT_HANDS][2][SHORT_HANDS]  # [mine][who leads][theirs]

cdef struct Playouts:
    const Tables* tables
    const Tablebase* tablebase
    int hidden         # how many cards the opponent holds at the root
    Pegged* values     # out, by the index of those cards

cdef struct Branch:
    Play play
    Ranks mine
    RankSet possible   # the ranks that the cards not yet named may have
    int named          # how many hidden cards have been laid
    int index          # of their multiset
    int pegged


cdef inline int pegged_by(Seat seat, int points) noexcept nogil:
    return points << 8 * seat


cdef inline int points_of_seat(Pegged pegged, Seat seat) noexcept nogil:
    return pegged >> 8 * seat & 255


cdef inline int my_lead(Pegged pegged) noexcept nogil:
    return points_of_seat(pegged, ME) - points_of_seat(pegged, THEM)


cdef inline int first_of_size(int size) noexcept nogil:
    return (size > 0) + 13 * (size > 1) + PAIRS * (size > 2)


cdef inline int short_hand(const Tables* t, Ranks hand) noexcept nogil:
    return first_of_size(size_of(hand)) + index_of_ranks(t, hand)


cdef inline void probe(const Playouts* walk, Branch branch) noexcept nogil:
    # The count has restarted. Names the one to three hidden cards in every way, lowest first.
    cdef const Tables* t = walk.tables
    cdef int named = branch.named, left = walk.hidden - named
    cdef const Pegged* rests = walk.tablebase.pegged[short_hand(t, branch.mine)][branch.play.turn]
    cdef Pegged* values = walk.values
    cdef RankSet firsts = branch.possible, seconds, thirds
    cdef Py_ssize_t first, second, third, with_one, with_two, pair
    rests += first_of_size(left)
    while firsts:
        first = lowest_rank(firsts)
        with_one = t.grown[named][first][branch.index]
        if left == 1:
            values[with_one] = <Pegged>(branch.pegged + rests[first])
        seconds = firsts if left > 1 else 0
        while seconds:
            second = lowest_rank(seconds)
            with_two, pair = t.grown[named + 1][second][with_one], first + t.place[1][second]
            if left == 2:
                values[with_two] = <Pegged>(branch.pegged + rests[pair])
            thirds = seconds if left > 2 else 0
            while thirds:
                third = lowest_rank(thirds)
                values[t.grown[named + 2][third][with_two]] = <Pegged>(
                    branch.pegged + rests[pair + t.place[2][third]]
                )
                thirds &= thirds - 1
            seconds &= seconds - 1
        firsts &= firsts - 1


cdef inline void finish_mine(const Playouts* walk, Branch branch) noexcept nogil:
    # The opponent has no cards left.
    cdef const Tables* t = walk.tables
    cdef Rank rank
    while branch.mine:
        rank = lowest_rank(branch.mine)
        if branch.mine != one_of(rank):
            rank = medium_lay(t, &branch.play, branch.mine)
        branch.mine -= one_of(rank)
        branch.pegged += lay_rank(t, &branch.play, rank)
        branch.pegged += pass_turn_between(t, &branch.play, branch.mine, 0)
    walk.values[branch.index] = <Pegged>branch.pegged


cdef inline Branch after_their_card(const Tables* t, Branch branch, Rank rank) noexcept nogil:
    branch.pegged += pegged_by(THEM, lay_rank(t, &branch.play, rank))
    branch.index = t.grown[branch.named][rank][branch.index]
    branch.named += 1
    return branch


cdef inline void they_lay_their_last(const Playouts* walk, Branch branch) noexcept nogil:
    # With no later card to learn about, the order of preference is not needed.
    cdef const Tables* t = walk.tables
    cdef RankSet legal = branch.possible & t.fits[branch.play.count]
    cdef Branch child
    while legal:
        child = after_their_card(t, branch, lowest_rank(legal))
        child.pegged += pegged_by(THEM, pass_turn_between(t, &child.play, 0, child.mine))
        finish_mine(walk, child)
        legal &= legal - 1


cdef inline void they_lay(const Playouts* walk, Branch branch) noexcept nogil:
    cdef const Tables* t = walk.tables
    cdef uint64_t points = points_by_rank(t, &branch.play)
    cdef RankSet legal = branch.possible & t.fits[branch.play.count]
    cdef Rank rank
    if branch.named + 1 == walk.hidden:
        they_lay_their_last(walk, branch)
        return
    while legal:
        rank = medium_choice(legal, points, t.safe[branch.play.count])
        after_card(walk, after_their_card(t, branch, rank))
        legal ^= one_of(rank)
        branch.possible ^= one_of(rank)


cdef inline void after_card(const Playouts* walk, Branch branch) noexcept nogil:
    # The opponent still holds cards, so who is next may hang on whether one of them fits.
    cdef const Tables* t = walk.tables
    cdef Branch laying = branch
    cdef int last = branch.play.turn
    if opponent_is_asked(t, &branch.play, branch.mine):
        if can_lay(t, &branch.play, branch.possible):
            pass_turn_facing(t, &laying.play, branch.mine, True, True)
            they_lay(walk, laying)
        branch.possible &= ~t.fits[branch.play.count]
        if not branch.possible:
            return
    branch.pegged += pegged_by(last, pass_turn_facing(t, &branch.play, branch.mine, False, True))
    if branch.play.count:
        i_lay(walk, branch, medium_lay(t, &branch.play, branch.mine))
    else:
        probe(walk, branch)


cdef inline void i_lay(const Playouts* walk, Branch branch, Rank rank) noexcept nogil:
    branch.mine -= one_of(rank)
    branch.pegged += lay_rank(walk.tables, &branch.play, rank)
    if branch.named < walk.hidden:
        after_card(walk, branch)
    else:
        branch.pegged += pass_turn_between(walk.tables, &branch.play, branch.mine, 0)
        finish_mine(walk, branch)


cdef inline void play_out(
    const Playouts* walk, Play play, Ranks mine, Ranks pool, Rank rank
) noexcept nogil:
    # Values laying `rank` against each hand of the pool's ranks.
    i_lay(walk, Branch(play, mine, ranks_present(pool), 0, 0, 0), rank)


cdef inline void fill_tablebase(const Tables* t, Tablebase* tablebase, Ranks mine) noexcept nogil:
    cdef Playouts walk = Playouts(t, tablebase, 0, NULL)
    cdef Play opening = Play(0, 0, ME)
    cdef int hidden, row = short_hand(t, mine)
    if tablebase.is_filled[row]:
        return
    ready_tablebase(t, tablebase, mine)
    for hidden in range(1, min(3, 5 - size_of(mine)) + 1):
        walk.hidden, walk.values = hidden, &tablebase.pegged[row][<int>THEM][first_of_size(hidden)]
        they_lay(&walk, Branch(Play(0, 0, THEM), mine, EVERY_RANK, 0, 0, 0))
        if mine:
            walk.values = &tablebase.pegged[row][<int>ME][first_of_size(hidden)]
            play_out(&walk, opening, mine, EVERY_RANK, medium_lay(t, &opening, mine))
    tablebase.is_filled[row] = True


cdef inline void ready_tablebase(const Tables* t, Tablebase* tablebase, Ranks mine) noexcept nogil:
    # For all that can be left of this hand. Only one thread at a time may call it.
    cdef RankSet ranks = ranks_present(mine)
    while ranks:
        fill_tablebase(t, tablebase, mine - one_of(lowest_rank(ranks)))
        ranks &= ranks - 1
