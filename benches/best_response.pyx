"""The exact best response to hard's pegging for points. Built and run by exploitability.py.

The responder knows hard's choice in every position and how often it keeps each hand, but not its
cards. Both keep as hard's habits do. The starter and the throws are left out of the pack's count.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from crib.core.hard.model cimport SEARCHES, Learnt, Model, derive_model
from crib.core.hard.player cimport hard_lay
from crib.core.players.throw_rule cimport some_cards
from crib.core.rules.cards cimport EVERY_RANK, RankSet, card_of_rank, lowest_rank, ranks_present
from crib.core.rules.game cimport PLAYING, Game, lay_card, look, start_game
from crib.core.rules.multisets cimport fill_multisets, ways_to_hold
from crib.core.rules.play cimport Play, fill_play
from crib.core.rules.rng cimport scramble
from crib.core.rules.show cimport fill_show
from crib.core.rules.tables cimport KEEPS, Tables
from crib.core.rules.view cimport View

cdef enum:
    SLOTS = 1 << 24
    NO_STARTER_CARD = 52

cdef struct World:
    # One hand that hard may hold, and the deal so far if it does.
    Game game
    double weight
    uint64_t seen  # hard's keep and who laid which ranks, a place in base 32 each
    int signal     # what the responder learnt from the last card

cdef Tables tables
cdef Model model
cdef World worlds[9][KEEPS]
cdef uint64_t* choices  # hard's, hashed by what it has seen, with the rank in the low four bits
cdef int responder


cdef int hard_choice(const World* world) noexcept nogil:
    cdef uint64_t slot = scramble(world.seen) % SLOTS
    cdef RankSet legal = (
        ranks_present(world.game.hands[1 - responder]) & tables.fits[world.game.play.count]
    )
    cdef View view
    if not legal & legal - 1:
        return lowest_rank(legal)
    while choices[slot] and choices[slot] >> 4 != world.seen:
        slot = (slot + 1) % SLOTS
    if not choices[slot]:
        look(&world.game, 1 - responder, &view)
        choices[slot] = world.seen << 4 | hard_lay(&tables, &model, &view)
    return choices[slot] & 15


cdef double after_card(const World* before, int size, int rank) noexcept nogil:
    # Lays `rank` in every world, or hard's choice if it is -1, and follows each outcome apart.
    cdef World* after = worlds[before.game.laid + 1]
    cdef World* world
    cdef int n, laid, first = 0, last, seat = before.game.play.turn
    cdef double total = 0
    for n in range(size):
        world = after + n
        world[0] = before[n]
        laid = rank if rank >= 0 else hard_choice(world)
        lay_card(&tables, &world.game, card_of_rank(world.game.hands[seat], laid))
        world.seen = world.seen << 5 | seat << 4 | laid
        world.signal = laid << 2 | world.game.play.turn << 1 | (world.game.play.count == 0)
    while first < size:
        last = first + 1
        for n in range(first + 1, size):
            if after[n].signal == after[first].signal:
                after[n], after[last] = after[last], after[n]
                last += 1
        total += value(after + first, last - first)
        first = last
    return total


cdef double value(const World* alike, int size) noexcept nogil:
    # The responder's net points, summed by weight over worlds that it cannot tell apart.
    cdef const Game* game = &alike.game
    cdef RankSet legal = ranks_present(game.hands[responder]) & tables.fits[game.play.count]
    cdef double best = -1e300, weight = 0
    cdef int n
    if game.phase != PLAYING:
        for n in range(size):
            weight += alike[n].weight
        return weight * (game.scores[responder] - game.scores[1 - responder])
    if game.play.turn != responder:
        return after_card(alike, size, -1)
    while legal:
        best = max(best, after_card(alike, size, lowest_rank(legal)))
        legal &= legal - 1
    return best


cdef int deal_worlds(int keep) noexcept nogil:
    cdef uint64_t mine = tables.multiset[4][keep], theirs
    cdef World* world = worlds[0]
    cdef int other, ways
    for other in range(KEEPS):
        ways = ways_to_hold(&tables, 4, other, 4 * EVERY_RANK - mine)
        if not ways:
            continue
        theirs = some_cards(tables.multiset[4][other])
        world.weight = (
            <double>ways * ways_to_hold(&tables, 4, keep, 4 * EVERY_RANK)
            * model.learnt.keep_odds[responder][keep] * model.learnt.keep_odds[1 - responder][other]
        )
        start_game(&world.game, 121, 0, 0, 1)
        world.game.hands[1 - responder] = theirs
        world.game.hands[responder] = some_cards(mine + tables.multiset[4][other]) ^ theirs
        world.game.kept = world.game.hands
        world.game.starter, world.game.phase = NO_STARTER_CARD, PLAYING
        world.game.play, world.seen = Play(0, 0, 0), KEEPS + other
        world += 1
    return world - worlds[0]


def net_pegging(bytes learnt, bint as_dealer):
    """The responder's pegging minus hard's, a deal."""
    global choices, responder
    cdef double total = 0, weight = 0
    cdef int keep, size, n
    if not tables.multisets[0]:
        fill_multisets(&tables)
        fill_show(&tables)
        fill_play(&tables)
    memcpy(&model.learnt, <const char*>learnt, sizeof(Learnt))
    model.learnt.skills = SEARCHES
    derive_model(&tables, &model)
    choices, responder = <uint64_t*>calloc(SLOTS, sizeof(uint64_t)), as_dealer
    for keep in range(KEEPS):
        size = deal_worlds(keep)
        total += value(worlds[0], size)
        for n in range(size):
            weight += worlds[0][n].weight
    free(choices)
    return total / weight
