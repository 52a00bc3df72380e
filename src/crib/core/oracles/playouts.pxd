# Plays a position out by medium's rule on both sides, against every hidden hand at once.
#
# Medium ranks the cards in an order that does not depend on its hand, so a card that it lays
# says only that it holds nothing it prefers. The hidden hands therefore form one tree, which
# names a hidden card as it is laid, and hands that begin alike share the work.

from libc.stdint cimport uint64_t

from crib.core.players.medium cimport medium_choice, medium_lay
from crib.core.rules.cards cimport Ranks, RankSet, lowest_rank, one_of, ranks_present
from crib.core.rules.play cimport (
    ME, Play, lay_rank, opponent_is_asked, pass_turn_between, pass_turn_facing, points_by_rank,
)
from crib.core.rules.tables cimport Tables

cdef struct Playouts:
    const Tables* tables
    int hidden         # how many cards the opponent holds at the root
    short* values      # out, by the index of those cards: my points minus the opponent's

cdef struct Branch:
    Play play
    Ranks mine
    RankSet possible   # the ranks that the cards not yet named may have
    int named          # how many hidden cards have been laid
    int index          # of their multiset
    int net


cdef inline void finish_mine(const Playouts* walk, Branch branch) noexcept nogil:
    # The opponent has no cards left.
    cdef const Tables* t = walk.tables
    cdef int rank
    while branch.mine:
        rank = lowest_rank(branch.mine)
        if branch.mine != one_of(rank):
            rank = medium_lay(t, &branch.play, branch.mine)
        branch.mine -= one_of(rank)
        branch.net += lay_rank(t, &branch.play, rank)
        branch.net += pass_turn_between(t, &branch.play, branch.mine, 0)
    walk.values[branch.index] = <short>branch.net


cdef inline Branch after_their_card(const Tables* t, Branch branch, int rank) noexcept nogil:
    branch.net -= lay_rank(t, &branch.play, rank)
    branch.index = t.grown[branch.named][rank][branch.index]
    branch.named += 1
    return branch


cdef inline void they_lay_their_last(const Playouts* walk, Branch branch) noexcept nogil:
    # Most of the tree. With no later card to learn about, the order of preference is not needed.
    cdef const Tables* t = walk.tables
    cdef RankSet legal = branch.possible & t.fits[branch.play.count]
    cdef Branch child
    while legal:
        child = after_their_card(t, branch, lowest_rank(legal))
        child.net -= pass_turn_between(t, &child.play, 0, child.mine)
        finish_mine(walk, child)
        legal &= legal - 1


cdef inline void they_lay(const Playouts* walk, Branch branch) noexcept nogil:
    cdef const Tables* t = walk.tables
    cdef uint64_t points = points_by_rank(t, &branch.play)
    cdef RankSet legal = branch.possible & t.fits[branch.play.count]
    cdef int rank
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
    if opponent_is_asked(t, &branch.play, branch.mine):
        pass_turn_facing(t, &laying.play, branch.mine, True, True)
        they_lay(walk, laying)
        branch.possible &= ~t.fits[branch.play.count]
        if not branch.possible:
            return
    branch.net += pass_turn_facing(t, &branch.play, branch.mine, False, True)
    if branch.play.turn == ME:
        i_lay(walk, branch, medium_lay(t, &branch.play, branch.mine))
    else:
        they_lay(walk, branch)


cdef inline void i_lay(const Playouts* walk, Branch branch, int rank) noexcept nogil:
    branch.mine -= one_of(rank)
    branch.net += lay_rank(walk.tables, &branch.play, rank)
    if branch.named < walk.hidden:
        after_card(walk, branch)
    else:
        branch.net += pass_turn_between(walk.tables, &branch.play, branch.mine, 0)
        finish_mine(walk, branch)


cdef inline void play_out(
    const Playouts* walk, Play play, Ranks mine, Ranks pool, int rank
) noexcept nogil:
    # Values laying `rank` against each hand of the pool's ranks.
    i_lay(walk, Branch(play, mine, ranks_present(pool), 0, 0, 0), rank)
