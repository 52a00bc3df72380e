# What hard knows: the sections of its table file, and what is derived from them on loading.
#
# Its choices must be the same everywhere, so the code in this folder uses only +, -, *, / and
# square roots, in a fixed order. An index of 2 is by seat: pone, then the dealer.

from libc.stdint cimport uint8_t

from crib.core.hard.lay_rows cimport LAY_ROWS, PARTS
from crib.core.hard.network cimport FIRST, OUTPUTS, UPPER
from crib.core.hard.outcomes cimport NEEDS, Outcome, possible, reverse, won
from crib.core.hard.quantised cimport Quantised
from crib.core.hard.throw_rows cimport THROW_ROWS
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport Ranks, size_of
from crib.core.rules.game cimport (
    CRIB_SHOWS, DEALER_SHOWS, PONE_SHOWS, Game, ShowPoints, peg_shows, start_game,
)
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.solver.tree cimport NODES, SOLUTION_BYTES, Node

cdef enum:
    CACHE_LINE = 64
    FAR = 60       # while both seats need more than this, hard plays for points
    REGIONS = 20   # of the board, along each side; see needs_in
    PAIR_ROW = 96  # the pairs, in three rows of 32
    THROW_CODES = KEEPS
    FLUSH_CODE = THROW_CODES + PAIRS

cdef struct DiscardPolicy:
    # How often a seat keeps each four ranks that it is dealt, throws each two, and keeps a flush.
    uint8_t codes[FLUSH_CODE + 1]  # see odds_from

cdef struct Learnt:
    float pegging[2][KEEPS]                 # a keep's pegging minus the opponent's, for points
    Outcome chances[NEEDS][NEEDS]           # the dealer's, before a deal: [its needs][pone's]
    float logits[NEEDS][NEEDS][OUTPUTS]     # the throws' network's guess at those, where it starts
    float lay_network[UPPER + LAY_ROWS * FIRST]
    float throw_network[UPPER + THROW_ROWS * FIRST]
    DiscardPolicy discards[REGIONS][REGIONS][2]      # [the dealer's region][pone's]
    uint8_t solution[SOLUTION_BYTES]        # of the play for points

cdef struct Model:
    Learnt* learnt                          # in the mapped file
    const Tables* tables
    Quantised* quantised                    # in `room`, on a cache line
    Quantised room
    uint8_t more_room[CACHE_LINE]
    Node nodes[NODES]
    ThrowRule rules[2]                      # its throws for points, as the discard oracle sees them
    uint8_t is_best[2][KEEPS][PAIRS]        # whether that throw goes with that keep, suits aside
    # Means when playing for points, by the starter's rank:
    float cribs[2][PAIRS][13]               # with the ranks that this seat threw
    float any_crib[13]
    float hands[2][PARTS][13]               # given the ranks that this seat has laid


cdef inline bint is_far(const int* needs) noexcept nogil:
    return min(needs[0], needs[1]) > FAR


cdef inline int needs_in(int region) noexcept nogil:
    # The score that stands for a region. They widen away from the end.
    cdef int[REGIONS] needs = [
        1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 19, 22, 26, 31, 37, 45, 55, 90,
    ]
    return needs[region]


cdef inline float odds_from(uint8_t code) noexcept nogil:
    # A code is the square root of a chance, out of 255. The floor leaves no throw impossible.
    return <float>(code * code + 64) / (255 * 255)


cdef inline int part_number(const Tables* t, Ranks ranks) noexcept nogil:
    cdef int size, number = index_of_ranks(t, ranks)
    for size in range(size_of(ranks)):
        number += t.multisets[size]
    return number


cdef inline Outcome after_the_show(
    const Model* model, const int* needs, int pone_hand, int dealer_shows
) noexcept nogil:
    # For pone, from the needs as the play ends. The game counts up to a target of 0.
    cdef Game game
    cdef ShowPoints shows
    start_game(&game, 0, -needs[0], -needs[1], 1)
    game.phase, shows.points[<int>CRIB_SHOWS] = PONE_SHOWS, 0
    shows.points[<int>PONE_SHOWS], shows.points[<int>DEALER_SHOWS] = pone_hand, dealer_shows
    peg_shows(&game, &shows)
    cdef int pone = -game.scores[0], dealer = -game.scores[1]
    if game.winner >= 0:
        return reverse(won(pone)) if game.winner else won(dealer)
    return possible(model.learnt.chances[pone][dealer], pone, dealer)
