# Searches the rest of the play over information sets.
#
# A node carries a belief: a weight for each multiset that the opponent may still hold. Each card
# that the opponent could lay splits the belief by its habits, and each go splits it by what fits.
# This seat picks one card for the whole belief, so it never acts on what it could not know.
# Every function returns the sum of weight times value.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from crib.core.hard.habits cimport Lays, appeal_of, first_cell, lays_within, list_lays, worths_from
from crib.core.hard.model cimport FULL_GAME, TICKS, Model
from crib.core.rules.cards cimport (
    Ranks, RankSet, lowest_bit, lowest_rank, nibble, one_of, ranks_present, size_of,
)
from crib.core.rules.play cimport (
    ME, THEM, Play, can_lay, lay_rank, live_pile, opponent_is_asked, pass_turn_between,
    pass_turn_facing, points_by_rank,
)
from crib.core.rules.tables cimport KEEPS, PAIRS, TRIPLES, Split, Tables

cdef enum:
    ENDINGS = 512
    MY_POINTS = 32
    THEIR_POINTS = 64
    # One line of play splits each size of belief 13 ways once, and copies it for up to five goes.
    SPARE = (13 + 5) * (TRIPLES + PAIRS + 13 + 1)

cdef struct Ending:
    # The points that the last cards bring, for each rank that the opponent's can have.
    uint64_t key
    uint16_t known  # a bit for each rank
    uint8_t mine[13]
    uint8_t theirs[13]

cdef struct Search:
    const Tables* tables
    const Model* model
    int starter_rank
    int needs[2]         # to go out, by seat
    int gap              # my lays that habit rates this far below its best are not followed
    int unlikely         # nor are the opponent's with less than one chance in this many
    double per_point     # the value of each point pegged, beside `chance`
    # Of winning, where nobody pegs out: [my pegging][their pegging and their hand by ranks].
    float chance[MY_POINTS][THEIR_POINTS]
    Ending endings[ENDINGS]  # those met in this search; zeroed first
    float* spare         # room for the beliefs of deeper nodes

cdef struct Node:
    Play play
    Ranks mine
    int hidden           # how many cards the opponent holds
    int shown            # the index of those it has laid
    int my_points
    int their_points


cdef inline void score(const Search* search, Node* node, int seat, int points) noexcept nogil:
    # Once one seat is out, the other scores no more, so a leaf can tell who was first.
    node.my_points += points * ((seat == ME) & (node.their_points < search.needs[THEM]))
    node.their_points += points * ((seat == THEM) & (node.my_points < search.needs[ME]))


cdef inline double leaf(const Search* search, const Node* node, int their_keep) noexcept nogil:
    cdef int theirs = node.their_points + search.tables.show[their_keep][search.starter_rank]
    cdef double chance = search.chance[min(node.my_points, <int>MY_POINTS - 1)][
        min(theirs, <int>THEIR_POINTS - 1)
    ]
    if node.my_points >= search.needs[ME]:
        chance = 1
    elif node.their_points >= search.needs[THEM]:
        chance = 0
    return chance + search.per_point * (node.my_points - node.their_points)


cdef inline void play_ending(const Search* search, Node* node, Ranks theirs) noexcept nogil:
    # A card has just been laid, and at most one remains in each hand.
    cdef const Tables* t = search.tables
    cdef Ranks same = theirs if node.play.turn == THEM else node.mine
    cdef Ranks other = theirs + node.mine - same, laid
    cdef int seat
    while True:
        seat = node.play.turn
        score(search, node, seat, pass_turn_between(t, &node.play, same, other))
        if not same | other:
            return
        laid = same if node.play.turn == seat else other
        same, other = 0, same + other - laid
        score(search, node, node.play.turn, lay_rank(t, &node.play, lowest_rank(laid)))


cdef inline Ending* ending_for(Search* search, const Node* node) noexcept nogil:
    # The points still to come depend only on the count, the part of the pile that could yet
    # score, and my card, and most lines of play share those with some other.
    cdef uint64_t key = 1 + (
        <uint64_t>live_pile(node.play.pile) << 16 | node.play.count << 8 | node.play.turn << 4
        | lowest_rank(node.mine | one_of(13))
    )
    cdef Ending* ending = &search.endings[(key * 0x9E3779B97F4A7C15ULL >> 32) % ENDINGS]
    ending.known *= ending.key == key
    ending.key = key
    return ending


cdef inline double endings(Search* search, Node node, const float* belief) noexcept nogil:
    cdef Ending* ending
    cdef Node end = node
    cdef double total = 0
    cdef int rank, possible = 0
    if not node.hidden:
        play_ending(search, &end, 0)
        return belief[0] * leaf(search, &end, node.shown)
    for rank in range(13):
        possible |= (belief[rank] > 0) << rank
    ending = ending_for(search, &node)
    while possible:
        rank = lowest_bit(possible)
        possible &= possible - 1
        if not ending.known >> rank & 1:
            end = node
            end.my_points = end.their_points = -FULL_GAME  # so that nobody goes out
            play_ending(search, &end, one_of(rank))
            ending.mine[rank] = end.my_points + FULL_GAME
            ending.theirs[rank] = end.their_points + FULL_GAME
            ending.known |= 1 << rank
        end.my_points = node.my_points + ending.mine[rank]
        end.their_points = node.their_points + ending.theirs[rank]
        if (end.my_points >= search.needs[ME]) & (end.their_points >= search.needs[THEM]):
            end = node  # both get there, so it matters who is first
            play_ending(search, &end, one_of(rank))
        total += belief[rank] * leaf(search, &end, search.tables.grown[3][rank][node.shown])
    return total


cdef inline double split_belief(
    const Search* search, const Node* node, int hidden, const float* belief, float* after,
    double* weights,
) noexcept nogil:
    # Fills after[rank][the rest of the hand] and its sums by rank, for the opponent's next card.
    # Returns the weight of the hands that have a card that fits. To spare branches, a card that
    # does not fit or that repeats a rank goes through the same steps with no appeal.
    cdef const Tables* t = search.tables
    cdef int rests = t.multisets[hidden - 1]
    cdef uint64_t points = points_by_rank(t, &node.play)
    cdef const int8_t* worths[13]
    cdef const Split* split
    cdef uint16_t listed[KEEPS]
    cdef double appeals[4]
    cdef int rank, hand, entry, place, offered, cell = 0, hands = 0
    cdef double total, scale, covered = 0, unlikely = search.unlikely
    cdef float share
    memset(after, 0, 13 * rests * sizeof(float))
    for rank in range(13):
        weights[rank] = 0
        if can_lay(t, &node.play, one_of(rank)):  # the rest borrow a row, to no effect
            cell = first_cell(t, &node.play, rank, hidden - 1, size_of(node.mine))
        worths[rank] = worths_from(search.model, cell)
    for hand in range(t.multisets[hidden]):
        listed[hands] = hand
        hands += (belief[hand] > 0) & can_lay(t, &node.play, t.multiset[hidden][hand])
    for entry in range(hands):
        hand, total = listed[entry], 0
        for place in range(hidden):
            split = &t.splits[hidden - 1][hand][place]
            offered = (split.repeats == 0) & can_lay(t, &node.play, one_of(split.rank))
            appeals[place] = offered * appeal_of(
                search.model, TICKS * nibble(points, split.rank) + worths[split.rank][split.rest]
            )
            total += appeals[place]
        covered += belief[hand]
        scale = belief[hand] / total
        for place in range(hidden - 1, -1, -1):  # backwards, so that a repeat is overwritten
            split = &t.splits[hidden - 1][hand][place]
            share = scale * appeals[place] * <int>(appeals[place] * unlikely > total)
            after[split.rank * rests + split.rest] = share
            weights[split.rank] += share
    return covered


cdef inline double their_turn(Search* search, Node node, const float* belief) noexcept nogil:
    # Covers the hands that have a card that fits.
    cdef const Tables* t = search.tables
    cdef int rank, left = node.hidden - 1
    cdef float* after = search.spare
    cdef double weights[13]
    cdef double total = 0, followed = 0
    cdef double covered
    cdef Node child
    if node.hidden == 2:  # constants unroll the commonest cases
        covered = split_belief(search, &node, 2, belief, after, weights)
    elif node.hidden == 3:
        covered = split_belief(search, &node, 3, belief, after, weights)
    else:
        covered = split_belief(search, &node, node.hidden, belief, after, weights)
    search.spare += 13 * t.multisets[left]
    for rank in range(13):
        if weights[rank]:
            child = node
            child.play.turn, child.hidden = THEM, left
            child.shown = t.grown[3 - left][rank][node.shown]
            score(search, &child, THEM, lay_rank(t, &child.play, rank))
            total += after_lay(search, child, after + rank * t.multisets[left])
            followed += weights[rank]
    search.spare = after
    return total * covered / followed if followed else 0


cdef inline double after_go(Search* search, Node node, const float* belief) noexcept nogil:
    # Covers the hands that have no card that fits.
    cdef const Tables* t = search.tables
    cdef int hand, go, seat = node.play.turn, hands = t.multisets[node.hidden]
    cdef float* stuck = search.spare
    cdef double total = 0
    for hand in range(hands):
        stuck[hand] = 0 if can_lay(t, &node.play, t.multiset[node.hidden][hand]) else belief[hand]
        total += stuck[hand]
    if not total:
        return 0
    go = pass_turn_facing(t, &node.play, node.mine, False, node.hidden > 0)
    score(search, &node, seat, abs(go))
    search.spare += hands
    if node.play.turn == ME:
        total = my_turn(search, node, stuck)
    else:
        total = their_turn(search, node, stuck)
    search.spare = stuck
    return total


cdef inline double after_lay(Search* search, Node node, const float* belief) noexcept nogil:
    cdef const Tables* t = search.tables
    cdef double total = 0
    cdef int hand
    if node.my_points >= search.needs[ME] or node.their_points >= search.needs[THEM]:
        for hand in range(t.multisets[node.hidden]):
            total += belief[hand]
        return total * leaf(search, &node, 0)
    if node.hidden <= 1 and size_of(node.mine) <= 1:
        return endings(search, node, belief)
    if not opponent_is_asked(t, &node.play, node.mine):
        pass_turn_facing(t, &node.play, node.mine, False, True)
        return my_turn(search, node, belief)
    if node.hidden and t.fits[node.play.count]:
        total = their_turn(search, node, belief)
    if not node.hidden or not can_lay(t, &node.play, one_of(12)):
        total += after_go(search, node, belief)
    return total


cdef inline double i_lay(Search* search, Node node, const float* belief, int rank) noexcept nogil:
    node.mine -= one_of(rank)
    score(search, &node, ME, lay_rank(search.tables, &node.play, rank))
    return after_lay(search, node, belief)


cdef inline double my_turn(Search* search, Node node, const float* belief) noexcept nogil:
    cdef RankSet legal = ranks_present(node.mine) & search.tables.fits[node.play.count]
    cdef double best = -1e300
    cdef Lays lays
    if legal & legal - 1:
        list_lays(search.tables, search.model, &node.play, node.mine, node.hidden, &lays)
        legal = lays_within(&lays, search.gap)
    while legal:
        best = max(best, i_lay(search, node, belief, lowest_rank(legal)))
        legal &= legal - 1
    return best
