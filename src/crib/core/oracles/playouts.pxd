# Plays a position out by medium's rule on both sides, against every hidden hand at once.
#
# Medium ranks the cards in an order that does not depend on its hand, so a card that it lays
# says only that it holds nothing it prefers. The hidden hands therefore form one tree, which
# names a hidden card as it is laid, and hands that begin alike share the work.
#
# The tree stops where the count restarts. At most five cards are then left, and nothing else
# bears on the rest, so that is looked up in a table of endings, which the same walk fills.

from libc.stdint cimport int8_t, uint64_t

from crib.core.players.medium cimport medium_choice, medium_lay
from crib.core.rules.cards cimport (
    EVERY_RANK, Ranks, RankSet, lowest_rank, one_of, ranks_present, size_of,
)
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.play cimport (
    ME, THEM, Play, can_lay, lay_rank, opponent_is_asked, pass_turn_between, pass_turn_facing,
    points_by_rank,
)
from crib.core.rules.tables cimport PAIRS, TRIPLES, Tables

cdef enum:
    SHORT_HANDS = 1 + 13 + PAIRS + TRIPLES  # of up to three ranks, numbered shortest first

cdef struct Endings:
    # All zeros until ready_endings fills the rows that a hand can reach. A row never changes.
    bint is_filled[SHORT_HANDS]
    int8_t net[SHORT_HANDS][2][SHORT_HANDS]  # [mine][who leads][theirs]

cdef struct Playouts:
    const Tables* tables
    const Endings* endings
    int hidden         # how many cards the opponent holds at the root
    int8_t* values     # out, by the index of those cards: my points minus the opponent's

cdef struct Branch:
    Play play
    Ranks mine
    RankSet possible   # the ranks that the cards not yet named may have
    int named          # how many hidden cards have been laid
    int index          # of their multiset
    int net


cdef inline int first_of_size(int size) noexcept nogil:
    return (size > 0) + 13 * (size > 1) + PAIRS * (size > 2)


cdef inline int short_hand(const Tables* t, Ranks hand) noexcept nogil:
    return first_of_size(size_of(hand)) + index_of_ranks(t, hand)


cdef inline void look_up_endings(const Playouts* walk, Branch branch) noexcept nogil:
    # The count has restarted. Names the one to three hidden cards in every way, lowest first.
    cdef const Tables* t = walk.tables
    cdef int named = branch.named, left = walk.hidden - named
    cdef const int8_t* endings = walk.endings.net[short_hand(t, branch.mine)][branch.play.turn]
    cdef int8_t* values = walk.values
    cdef RankSet firsts = branch.possible, seconds, thirds
    cdef Py_ssize_t first, second, third, with_one, with_two, pair
    endings += first_of_size(left)
    while firsts:
        first = lowest_rank(firsts)
        with_one = t.grown[named][first][branch.index]
        if left == 1:
            values[with_one] = <int8_t>(branch.net + endings[first])
        seconds = firsts if left > 1 else 0
        while seconds:
            second = lowest_rank(seconds)
            with_two, pair = t.grown[named + 1][second][with_one], first + t.place[1][second]
            if left == 2:
                values[with_two] = <int8_t>(branch.net + endings[pair])
            thirds = seconds if left > 2 else 0
            while thirds:
                third = lowest_rank(thirds)
                values[t.grown[named + 2][third][with_two]] = <int8_t>(
                    branch.net + endings[pair + t.place[2][third]]
                )
                thirds &= thirds - 1
            seconds &= seconds - 1
        firsts &= firsts - 1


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
    walk.values[branch.index] = <int8_t>branch.net


cdef inline Branch after_their_card(const Tables* t, Branch branch, int rank) noexcept nogil:
    branch.net -= lay_rank(t, &branch.play, rank)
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
        if can_lay(t, &branch.play, branch.possible):
            pass_turn_facing(t, &laying.play, branch.mine, True, True)
            they_lay(walk, laying)
        branch.possible &= ~t.fits[branch.play.count]
        if not branch.possible:
            return
    branch.net += pass_turn_facing(t, &branch.play, branch.mine, False, True)
    if branch.play.count:
        i_lay(walk, branch, medium_lay(t, &branch.play, branch.mine))
    else:
        look_up_endings(walk, branch)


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


cdef inline void fill_endings(const Tables* t, Endings* endings, Ranks mine) noexcept nogil:
    cdef Playouts walk = Playouts(t, endings, 0, NULL)
    cdef Play my_lead = Play(0, 0, ME)
    cdef int hidden, row = short_hand(t, mine)
    if endings.is_filled[row]:
        return
    ready_endings(t, endings, mine)
    for hidden in range(1, min(3, 5 - size_of(mine)) + 1):
        walk.hidden, walk.values = hidden, &endings.net[row][<int>THEM][first_of_size(hidden)]
        they_lay(&walk, Branch(Play(0, 0, THEM), mine, EVERY_RANK, 0, 0, 0))
        if mine:
            walk.values = &endings.net[row][<int>ME][first_of_size(hidden)]
            play_out(&walk, my_lead, mine, EVERY_RANK, medium_lay(t, &my_lead, mine))
    endings.is_filled[row] = True


cdef inline void ready_endings(const Tables* t, Endings* endings, Ranks mine) noexcept nogil:
    # For all that can be left of this hand. Only one thread at a time may call it.
    cdef RankSet ranks = ranks_present(mine)
    while ranks:
        fill_endings(t, endings, mine - one_of(lowest_rank(ranks)))
        ranks &= ranks - 1
