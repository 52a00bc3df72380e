# Values the cards that a seat can lay: sets up the belief and the stakes, then searches.

from libc.string cimport memcpy, memset

from crib.core.hard.habits cimport Lays, chance_of_lay, list_lays
from crib.core.hard.model cimport ANY_GAP, FULL_GAME, PEGGING_REACH, TICKS, Model
from crib.core.hard.search cimport MY_POINTS, SPARE, THEIR_POINTS, Node, Search, i_lay
from crib.core.hard.shows cimport (
    TOTALS, Chances, add_crib_suits, add_hand_suits, crib_by_ranks, weigh_throws,
)
from crib.core.rules.cards cimport Cards, Ranks, RankSet, lowest_rank, one_of, ranks_of
from crib.core.rules.history cimport History, TheirLay
from crib.core.rules.multisets cimport index_of_ranks, ways_to_hold
from crib.core.rules.play cimport ME, THEM
from crib.core.rules.show cimport show_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.rules.view cimport View, leader_needs, played_cards, unseen_in_play

cdef struct LayJob:
    const Tables* tables
    const Model* model
    const View* view
    const History* history
    Search* search     # scratch
    RankSet ranks      # to value
    bint to_win        # or else for my pegging minus the opponent's
    double values[13]  # out

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_set_stakes)"""
    void set_stakes_on "crib_set_stakes_on"(int path, LayJob* job)


cdef inline void set_belief(const LayJob* job, float* belief) noexcept nogil:
    # A hidden hand is as likely as it is to be dealt, to be kept, and to be played as it was.
    cdef const Tables* t = job.tables
    cdef const History* history = job.history
    cdef const TheirLay* lay
    cdef int index, n, hidden = 4 - history.laid
    cdef double weight, total = 0
    cdef double weights[KEEPS]
    cdef Ranks hand
    cdef Lays lays
    for index in range(t.multisets[hidden]):
        weight = ways_to_hold(t, hidden, index, history.unseen & 15 * history.possible)
        if weight:
            hand = t.multiset[hidden][index] + history.their_ranks
            weight *= job.model.learnt.keep_odds[not job.view.dealer][index_of_ranks(t, hand)]
            for n in range(history.laid):
                lay = &history.lays[n]
                list_lays(t, job.model, &lay.before, hand, lay.my_cards, &lays)
                weight *= chance_of_lay(job.model, &lays, lay.rank)
                hand -= one_of(lay.rank)
        weights[index] = weight
        total += weight
    for index in range(t.multisets[hidden]):
        belief[index] = weights[index] / total


cdef inline void set_stakes "crib_set_stakes"(void* argument) noexcept nogil:
    # Folds into Search.chance all of the show that the search does not come to know.
    cdef const LayJob* job = <LayJob*>argument
    cdef const Tables* t = job.tables
    cdef const View* view = job.view
    cdef Cards unseen = unseen_in_play(view)
    cdef int lead = FULL_GAME - view.target
    cdef int my_score = lead + view.my_score + show_points(t, view.kept, view.starter, False)
    cdef float weights[PAIRS]
    cdef float row[THEIR_POINTS + TOTALS]
    cdef float chance[THEIR_POINTS]
    cdef const float* source
    cdef Chances mine, theirs, crib, nothing
    cdef int pegged, points, total
    memset(&nothing, 0, sizeof(nothing))
    nothing.of[0] = 1
    weigh_throws(t, job.model, job.history.unseen, not view.dealer, weights)
    crib_by_ranks(t, weights, view.threw, view.starter >> 2, &crib)
    add_crib_suits(&crib, view.threw, view.starter, unseen)
    mine, theirs = (crib if view.dealer else nothing), (nothing if view.dealer else crib)
    add_hand_suits(
        job.model, &theirs, not view.dealer, played_cards(view) & ~view.kept, view.starter, unseen
    )
    for pegged in range(MY_POINTS):
        memset(row, 0, sizeof(row))
        for points in range(TOTALS):
            if mine.of[points]:
                source = &job.model.outlook[view.dealer][my_score + pegged + points][
                    lead + view.their_score
                ]
                for total in range(THEIR_POINTS + TOTALS):
                    row[total] += mine.of[points] * source[total]
        memset(chance, 0, sizeof(chance))
        for points in range(TOTALS):
            if theirs.of[points]:
                for total in range(THEIR_POINTS):
                    chance[total] += theirs.of[points] * row[points + total]
        memcpy(job.search.chance[pegged], chance, sizeof(chance))


cdef inline void search_lays(LayJob* job) noexcept nogil:
    cdef const History* history = job.history
    cdef Search search
    cdef float belief[KEEPS]
    cdef float spare[SPARE]
    cdef RankSet ranks = job.ranks
    cdef double whole = 0
    cdef int index, rank
    cdef Node root = Node(
        history.now, ranks_of(history.hand), 4 - history.laid,
        index_of_ranks(job.tables, history.their_ranks), 0, 0,
    )
    search.tables, search.model, search.spare = job.tables, job.model, spare
    job.search = &search
    search.starter_rank = job.view.starter >> 2
    # The earlier the card, the larger the tree, and the more of it is left to habit.
    search.gap = min(job.view.laid * job.view.laid, 6) * TICKS // 4
    search.unlikely = min(10 + 5 * job.view.laid, 25)
    memset(search.endings, 0, sizeof(search.endings))
    if job.to_win:
        if leader_needs(job.view) <= PEGGING_REACH:
            search.gap = ANY_GAP if job.view.laid else TICKS // 3
        search.needs[ME] = job.view.target - job.view.my_score
        search.needs[THEM] = job.view.target - job.view.their_score
        search.per_point = 1e-9  # decides only where the game is already won or lost
        set_stakes_on(job.tables.path, job)
    else:
        search.needs[ME] = search.needs[THEM] = FULL_GAME
        search.per_point = 1
        memset(search.chance, 0, sizeof(search.chance))
    set_belief(job, belief)
    for index in range(job.tables.multisets[root.hidden]):
        whole += belief[index]  # not quite 1, once rounded
    while ranks:
        rank = lowest_rank(ranks)
        job.values[rank] = i_lay(&search, root, belief, rank) / whole
        ranks &= ranks - 1
