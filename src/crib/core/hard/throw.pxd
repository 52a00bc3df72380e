# The chance of winning with each throw. It sums over the starter, both hands, the crib and the
# pegging that goes with the keep, in the order in which they are counted. Near the end, a keep is
# judged by whichever style of pegging suits the score.

from libc.string cimport memset

from crib.core.hard.model cimport (
    DEAL_REACH, FULL_GAME, RACE, RACE_DEALS, STYLES, Model, Race, board_score,
)
from crib.core.hard.shows cimport (
    TOTALS, Chances, add_crib_suits, add_hand_suits, crib_by_ranks, hands_by_ranks, weigh_throws,
)
from crib.core.rules.cards cimport (
    JACK, PACK, THROWS, Cards, card_bit, list_throws, nibble, one_of, ranks_of,
)
from crib.core.rules.game cimport heels_points
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.show cimport show_points
from crib.core.rules.tables cimport PAIRS, Tables
from crib.core.rules.view cimport View, leader_needs

cdef enum:
    WIDE = 2 * TOTALS  # the dealer's hand and crib together

cdef struct Shows:
    float chance[TOTALS][WIDE]  # [pone's hand][dealer's hand and crib]
    bint used[TOTALS]

cdef struct ThrowJob:
    const Tables* tables
    const Model* model
    const View* view
    int wanted              # a bit for each throw to value
    double win[THROWS]      # out, in the order of list_throws
    double pegging[THROWS]  # out: my mean pegging minus the opponent's

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_throw_chances)"""
    void throw_chances_on "crib_throw_chances_on"(int path, ThrowJob* job)


cdef inline void add_starter(
    Shows* shows, bint dealer, int mine, const Chances* theirs, const Chances* crib
) noexcept nogil:
    # `shifted` holds the crib in its middle, so that reading it from further back adds points.
    cdef float shifted[TOTALS + WIDE]
    cdef float row[WIDE]
    cdef int points, total
    memset(shifted, 0, sizeof(shifted))
    for total in range(TOTALS):
        shifted[TOTALS + total] = crib.of[total]
    if dealer:
        for points in range(TOTALS):
            if theirs.of[points]:
                shows.used[points] = True
                for total in range(WIDE):
                    shows.chance[points][total] += (
                        theirs.of[points] * shifted[TOTALS - mine + total]
                    )
        return
    memset(row, 0, sizeof(row))
    for points in range(TOTALS):
        for total in range(WIDE):
            row[total] += theirs.of[points] * shifted[TOTALS - points + total]
    shows.used[mine] = True
    for total in range(WIDE):
        shows.chance[mine][total] += row[total]


cdef inline double pone_wins(
    const Model* model, const Race* race, const Shows* shows, int starters, int pone, int dealer
) noexcept nogil:
    # Summed over the starters in `shows`, from these scores.
    cdef float lanes[WIDE]
    cdef float row[WIDE]
    cdef const float* outlook
    cdef int pone_needs = FULL_GAME - pone, dealer_needs = FULL_GAME - dealer
    cdef int points, x, y, total
    cdef float times
    cdef double wins = 0
    if dealer_needs <= 0:
        return 0
    if pone_needs < RACE:
        wins = race.pone_out[pone_needs][min(dealer_needs, <int>RACE - 1)] * starters
    memset(lanes, 0, sizeof(lanes))
    for points in range(TOTALS):
        if not shows.used[points]:
            continue
        memset(row, 0, sizeof(row))
        for x in range(min(pone_needs, <int>RACE)):
            for y in range(min(dealer_needs, <int>RACE)):
                times = race.pegged[x][y]
                if times:
                    outlook = &model.outlook[0][pone + x + points][dealer + y]
                    for total in range(WIDE):
                        row[total] += times * outlook[total]
        for total in range(WIDE):
            lanes[total] += row[total] * shows.chance[points][total]
    for total in range(WIDE):
        wins += lanes[total]
    return wins / RACE_DEALS


cdef inline double pone_pegs_more(const Race* race) noexcept nogil:
    cdef int x, y, total = 0
    for x in range(RACE):
        for y in range(RACE):
            total += (x - y) * race.pegged[x][y]
    return total / <double>RACE_DEALS


cdef inline void throw_chances "crib_throw_chances"(void* argument) noexcept nogil:
    cdef ThrowJob* job = <ThrowJob*>argument
    cdef const Tables* t = job.tables
    cdef const Model* model = job.model
    cdef const View* view = job.view
    cdef Cards unseen = PACK ^ view.hand, kept
    cdef int pone = board_score(view, False), dealer = board_score(view, True)
    cdef int with_heels = dealer + heels_points(4 * JACK)
    cdef Cards throws[THROWS]
    cdef float weights[13][PAIRS]
    cdef Chances by_ranks[13]
    cdef Chances hands[52]
    cdef Chances crib_ranks, crib
    cdef Shows shows[2]  # without his heels, and with
    cdef int starters[2]
    cdef const Race* race
    cdef int option, rank, starter, heels, keep, style
    cdef int styles = STYLES if leader_needs(view) <= DEAL_REACH else 1
    cdef double wins
    hands_by_ranks(t, model, ranks_of(unseen), not view.dealer, by_ranks)
    for starter in range(52):
        rank = starter >> 2
        if unseen & card_bit(starter):
            hands[starter] = by_ranks[rank]
            add_hand_suits(
                model, &hands[starter], not view.dealer, 0, starter, unseen ^ card_bit(starter)
            )
    for rank in range(13):
        if nibble(unseen, rank):
            weigh_throws(t, model, ranks_of(unseen) - one_of(rank), not view.dealer, weights[rank])
    list_throws(view.hand, throws)
    for option in range(THROWS):
        if not job.wanted >> option & 1:
            continue
        kept = view.hand ^ throws[option]
        memset(shows, 0, sizeof(shows))
        starters[0] = starters[1] = 0
        for rank in range(13):
            if nibble(unseen, rank):
                crib_by_ranks(t, weights[rank], throws[option], rank, &crib_ranks)
            for starter in range(4 * rank, 4 * rank + 4):
                if not unseen & card_bit(starter):
                    continue
                crib, heels = crib_ranks, heels_points(starter) > 0
                add_crib_suits(&crib, throws[option], starter, unseen ^ card_bit(starter))
                add_starter(
                    &shows[heels], view.dealer, show_points(t, kept, starter, False),
                    &hands[starter], &crib,
                )
                starters[heels] += 1
        keep = index_of_cards(t, kept, 4)
        job.win[option] = 0
        for style in range(styles):
            race = &model.learnt.races[style][view.dealer][keep]
            wins = pone_wins(model, race, &shows[0], starters[0], pone, dealer)
            wins += pone_wins(model, race, &shows[1], starters[1], pone, with_heels)
            wins /= starters[0] + starters[1]
            job.win[option] = max(job.win[option], 1 - wins if view.dealer else wins)
        race = &model.learnt.races[0][view.dealer][keep]
        job.pegging[option] = -pone_pegs_more(race) if view.dealer else pone_pegs_more(race)
