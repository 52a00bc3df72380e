# What hard knows: the tables learnt by self-play, and what is derived from them on loading.
#
# Its choices must be the same everywhere, so the code in this folder uses only +, -, * and /,
# in a fixed order, and never the C library's mathematics.

from libc.stdint cimport int8_t, uint16_t

from crib.core.players.throw_rule cimport ThrowRule, fill_best_throws
from crib.core.rules.tables cimport KEEPS, PAIRS, TRIPLES, Tables
from crib.core.rules.view cimport View, opponent_holds

cdef enum:
    FULL_GAME = 121               # a shorter game is one begun further up the board
    RESTS = 1 + 13 + PAIRS + TRIPLES  # the hands of up to three ranks that a lay can leave
    PILE_SHAPES = 9               # these two are explained in habits.pxd
    PILES = 2 * 32 * 13 * PILE_SHAPES
    TICKS = 16                    # to a point, in lay_worth
    LOWEST_WORTH = -128
    WORTHS = 256 + 14 * TICKS     # with a card's own points added
    RACE = 16                     # pegging is tabled up to 15 points a side
    STYLES = 3                    # of pegging: for the difference, to score, and to stop them
    RACE_DEALS = 32000            # behind each keep's table
    OUTLOOK = 256                 # the board, and more than a deal can score past its end

cdef enum:
    # A choice that habit rates far below its best is not worth searching until the game can end:
    # by pegging, within PEGGING_REACH of the target, or in this deal, within DEAL_REACH.
    PEGGING_REACH = 12
    DEAL_REACH = 30
    ANY_GAP = 1 << 20

cdef enum:
    # The parts of hard that can be switched off, to measure what each adds.
    THROWS_TO_WIN = 1
    SEARCHES = 2
    LAYS_TO_WIN = 4

cdef struct Race:
    # Counts out of RACE_DEALS.
    uint16_t pegged[RACE][RACE]    # [pone's points][dealer's]
    uint16_t pone_out[RACE][RACE]  # pone pegs [this many] before the dealer pegs [this many]

cdef struct Learnt:
    # The table file's content. crib/_training/tables.py has the same layout. Where the first
    # index is 2, it is 0 for pone and 1 for the dealer.
    double sharpness                       # how much likelier one tick makes a lay
    int skills
    int for_mine                           # the ticks that a point pegged is worth: TICKS each,
    int for_theirs                         # except while training the other styles
    int flush_worth                        # these three make the ThrowRule of a good player
    int keep_worth[2][KEEPS]
    int pair_worth[2][PAIRS]
    float keep_odds[2][KEEPS]              # how likely one set of cards of these ranks is kept
    float throw_odds[2][PAIRS]             # and thrown
    float flush_rate[2]
    float dealer_wins[FULL_GAME][FULL_GAME]  # before a deal: [dealer's score][pone's]
    float optimism[2][FULL_GAME][FULL_GAME]  # see `less_optimism`; by the same scores
    Race races[STYLES][2][KEEPS]
    int8_t lay_worth[PILES][RESTS]         # my pegging minus theirs after a lay, in ticks

cdef struct Model:
    Learnt learnt
    ThrowRule rules[2]
    double appeal[WORTHS]                  # [worth - LOWEST_WORTH]: the weight of a lay
    # My chance of winning once a deal is counted: [whether I dealt it][my score][theirs].
    float outlook[2][OUTLOOK][OUTLOOK]


cdef inline float pone_outlook(const Learnt* learnt, int pone, int dealer) noexcept nogil:
    if pone >= FULL_GAME:  # pone counts first
        return 1
    return 0 if dealer >= FULL_GAME else learnt.dealer_wins[pone][dealer]


cdef inline int board_score(const View* view, bint of_dealer) noexcept nogil:
    # The dealer's score or pone's, as in a full game.
    cdef int score = view.my_score if view.dealer == of_dealer else view.their_score
    return FULL_GAME - view.target + score


cdef inline double less_optimism(
    const Model* model, const View* view, double chance
) noexcept nogil:
    # Hard plans against an opponent that errs and ignores the score, so its chances run high. This
    # takes off what a strong opponent wins back with the choices that it has left. It keeps the
    # order of the options, so only the oracles need it.
    cdef int choices = 3 if view.starter < 0 else max(0, opponent_holds(view) - 1)
    cdef double optimism = (
        model.learnt.optimism[view.dealer][board_score(view, True)][board_score(view, False)]
    )
    return chance - optimism * choices / 3 * chance * (1 - chance)


cdef inline void derive_model(const Tables* t, Model* model) noexcept nogil:
    cdef int dealer, index, mine, theirs
    for dealer in range(2):
        for index in range(KEEPS):
            model.rules[dealer].keep_worth[index] = model.learnt.keep_worth[dealer][index]
        for index in range(PAIRS):
            model.rules[dealer].pair_worth[index] = model.learnt.pair_worth[dealer][index]
        model.rules[dealer].flush_worth = model.learnt.flush_worth
        fill_best_throws(t, &model.rules[dealer])
    model.appeal[0] = 1
    for index in range(1, WORTHS):
        model.appeal[index] = model.appeal[index - 1] * model.learnt.sharpness
    for mine in range(OUTLOOK):
        for theirs in range(OUTLOOK):
            model.outlook[0][mine][theirs] = pone_outlook(&model.learnt, mine, theirs)
            model.outlook[1][mine][theirs] = 1 - pone_outlook(&model.learnt, theirs, mine)
