# One pass over the tree, which values every hand of one seat against the other's strategy.
# A seat that is LEARNING follows discounted counterfactual regret minimisation (Brown and
# Sandholm, 2019).
#
# The other seat's reach goes down the tree and the values come up. Card removal is a running
# product: each card laid multiplies `chance` by the copies of its kind still in the pack.

from libc.stdint cimport uint32_t, uint64_t, uintptr_t
from libc.string cimport memset

from crib.core.rules.cards cimport nibble
from crib.core.rules.play cimport points_by_rank
from crib.core.rules.tables cimport KEEPS, Split, Tables
from crib.core.solver.endings cimport MATRIX, worth_to_pone
from crib.core.solver.fallible cimport appeal_of, temptation_of
from crib.core.solver.solver cimport (
    BEST, EVENLY, LEARNING, Cell, Choice, Solver, cells_of, choice_at, may_lay, shares_of,
)
from crib.core.solver.spot cimport PONE, Spot, flip, go_at, hands_at, lay_at
from crib.core.solver.tree cimport go_child, lay_child, lays_into_ending

cdef extern from "lanes.h" nogil:
    void add_scaled(float* row, float times, const float* a, int floats)

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef enum:
    SPARE = 1 << 17  # floats: more than the vectors of the deepest line of play

cdef struct Reach:
    # How likely a hand is to be here, by the kind of player that holds it.
    float sound
    float fallible

cdef struct Pass:
    Solver* solver
    int seat             # being valued
    int how[2]           # by seat
    bint has_fallible
    float keep_gains     # the discount on regrets above zero
    float weight         # of this pass in the average
    float left[13]       # in the pack, by kind

cdef struct Visit:
    uint32_t number
    Spot spot
    float chance
    float net            # paid so far to the seat being valued
    const Reach* reach   # by the other's hand
    float* values        # out, by hand
    float* spare

cdef struct Moves:
    # The lays from a node. Each has a row of `after` if the other seat lays, and of `values`.
    Choice choice
    int wanted           # a bit for each kind that some hand lays
    int rests            # the length of a row of `after`
    int width            # and of `values`
    uint64_t points
    Reach* after
    float* values
    float* spare


cdef inline float paid(const Pass* run, int seat, int points) noexcept nogil:
    cdef float worth = worth_to_pone(run.solver.endings.stakes, seat, points)
    return worth if run.seat == PONE else -worth


cdef inline float orders_left(const Pass* run, int size, int hand) noexcept nogil:
    # The ways to draw a hand's cards in one order.
    cdef const Split* cards = run.solver.tables.splits[size - 1][hand]
    cdef float ways = 1
    cdef int place
    for place in range(size):
        ways *= run.left[cards[place].rank] - cards[place].repeats
    return ways


cdef inline void value_last_cards(
    const Pass* run, const Visit* leaf, const float* block
) noexcept nogil:
    cdef float sums[16]
    cdef float alike[16]  # both cannot hold the same card
    cdef float reach, total = 0
    cdef int kind
    memset(sums, 0, sizeof(sums))
    memset(alike, 0, sizeof(alike))
    block += run.seat * MATRIX
    for kind in range(leaf.spot.kinds[1 - run.seat]):
        reach = leaf.reach[kind].sound + leaf.reach[kind].fallible
        alike[kind] = reach * (leaf.net + block[17 * kind])
        reach *= run.left[kind]
        total += reach
        add_scaled(sums, reach, block + 16 * kind, 16)
    total *= leaf.net
    for kind in range(13):
        leaf.values[kind] = leaf.chance * run.left[kind] * (sums[kind] + total - alike[kind])


cdef inline void value_lone_hand(
    const Pass* run, const Visit* leaf, int seat, int size, const float* block
) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef int hand
    cdef float reach, total = 0, sign = 1 if run.seat == PONE else -1
    block += t.multisets[size] * (run.how[seat] == EVENLY)
    if seat == run.seat:
        reach = leaf.chance * (leaf.reach.sound + leaf.reach.fallible)
        for hand in range(hands_at(t, &leaf.spot, seat)):
            leaf.values[hand] = (
                reach * orders_left(run, size, hand) * (leaf.net + sign * block[hand])
            )
        return
    for hand in range(hands_at(t, &leaf.spot, seat)):
        reach = leaf.reach[hand].sound + leaf.reach[hand].fallible
        total += reach * orders_left(run, size, hand) * (leaf.net + sign * block[hand])
    leaf.values[0] = leaf.chance * total


cdef inline void spread(
    const Pass* run, const Visit* at, Moves* moves, int size, int how
) noexcept nogil:
    # Shares the other seat's reach among its lays.
    cdef const Tables* t = run.solver.tables
    cdef int hand, place, kind, wanted = 0, high = moves.choice.high
    cdef const Split* cards
    cdef Reach* after
    cdef Reach reach
    cdef float shares[4]
    cdef float temptations[13]
    cdef float total
    memset(moves.after, 0, 13 * moves.rests * sizeof(Reach))
    for kind in range(13 * run.has_fallible):
        temptations[kind] = temptation_of(t, &at.spot, flip(kind)) if kind >= high else 0
    for hand in range(moves.choice.stuck, hands_at(t, &at.spot, 1 - run.seat)):
        reach = at.reach[hand]
        cards = t.splits[size - 1][hand]
        if not reach.sound + reach.fallible:
            continue
        shares_of(run.solver, &moves.choice, size, hand, how, shares)
        for place in range(size):
            after = &moves.after[cards[place].rank * moves.rests + cards[place].rest]
            after.sound += reach.sound * shares[place]
            wanted |= (shares[place] > 0) << cards[place].rank
            if how == LEARNING:
                # The fallible reach gives an average where the strategy itself never goes.
                cells_of(&moves.choice, size, hand)[place].average += (
                    run.weight * (reach.sound + <float>1e-4 * reach.fallible) * shares[place]
                )
        if run.has_fallible:
            total = 0
            for place in range(size):
                shares[place] = may_lay(&cards[place], high) * appeal_of(
                    shares[place], temptations[cards[place].rank]
                )
                total += shares[place]
            for place in range(size):
                after = &moves.after[cards[place].rank * moves.rests + cards[place].rest]
                after.fallible += reach.fallible / total * shares[place]
                wanted |= (shares[place] > 0) << cards[place].rank
    moves.wanted = wanted


cdef inline void gather(
    const Pass* run, const Visit* at, const Moves* moves, int size, int how
) noexcept nogil:
    # Values each hand of the seat on turn from the values of its lays.
    cdef const Tables* t = run.solver.tables
    cdef int hand, place, high = moves.choice.high
    cdef const Split* cards
    cdef Cell* cells
    cdef float shares[4]
    cdef float values[4]
    cdef float value, regret
    for hand in range(moves.choice.stuck, hands_at(t, &at.spot, run.seat)):
        cards = t.splits[size - 1][hand]
        for place in range(size):
            values[place] = moves.values[cards[place].rank * moves.width + cards[place].rest]
        if how == BEST:
            value = values[size - 1]
            for place in range(size - 1):
                value = max(value, values[place] if cards[place].rank >= high else value)
        else:
            shares_of(run.solver, &moves.choice, size, hand, how, shares)
            value = 0
            for place in range(size):
                value += shares[place] * values[place]
        at.values[hand] = value
        if how == LEARNING:
            cells = cells_of(&moves.choice, size, hand)
            for place in range(size):
                regret = cells[place].regret
                regret += may_lay(&cards[place], high) * (values[place] - value)
                cells[place].regret = max(regret * run.keep_gains, regret * <float>0.5)


cdef inline void open_moves(const Pass* run, const Visit* at, Moves* moves) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef int kind, line, size = at.spot.held[at.spot.play.turn]
    cdef bint is_mine = at.spot.play.turn == run.seat
    moves.choice = choice_at(run.solver, at.number, &at.spot)
    # The cells of the nodes to come follow this one's.
    for line in range(24 * (size == 2)):
        prefetch(<uintptr_t>moves.choice.cells + 1024 + 64 * line)
    moves.points, moves.rests = points_by_rank(t, &at.spot.play), t.multisets[size - 1]
    moves.width = t.multisets[at.spot.held[run.seat] - is_mine]
    moves.values, moves.after = at.spare, <Reach*>(at.spare + 13 * moves.width)
    moves.spare, moves.wanted = <float*>(moves.after + 13 * moves.rests), 0
    if is_mine:
        moves.wanted = (1 << at.spot.kinds[run.seat]) - (1 << moves.choice.high)
        memset(moves.values, 0, 13 * moves.width * sizeof(float))
    elif size == 1:
        for kind in range(moves.choice.high, at.spot.kinds[1 - run.seat]):
            moves.after[kind] = at.reach[kind]
            moves.wanted |= (at.reach[kind].sound + at.reach[kind].fallible > 0) << kind
    elif size == 2 and run.how[1 - run.seat] == LEARNING:  # constants unroll the commonest case
        spread(run, at, moves, 2, LEARNING)
    else:
        spread(run, at, moves, size, run.how[1 - run.seat])
    for kind in range(13):
        moves.wanted &= ~((run.left[kind] == 0) << kind)


cdef inline void visit_lay(Pass* run, const Visit* at, const Moves* moves, int kind) noexcept nogil:
    cdef const Solver* solver = run.solver
    cdef int seat = at.spot.play.turn, high = moves.choice.high
    cdef const float* block
    cdef Visit child = at[0]
    child.chance *= run.left[kind]
    child.values, child.spare = moves.values + kind * moves.width, moves.spare
    if seat != run.seat:
        child.reach = moves.after + kind * moves.rests
    run.left[kind] -= 1
    if lays_into_ending(&at.spot):
        child.net += paid(run, seat, nibble(moves.points, flip(kind)))
        block = solver.endings.floats + solver.leaves[solver.places[at.number].leaf + kind - high]
        if at.spot.held[seat] == 2:
            value_last_cards(run, &child, block)
        elif at.spot.held[1 - seat] == 2:
            value_lone_hand(run, &child, 1 - seat, 2, block)
        else:
            value_lone_hand(run, &child, 1 - seat, 3, block)
    else:
        child.net += paid(run, seat, lay_at(solver.tables, &child.spot, kind))
        child.number = lay_child(moves.choice.node, high, kind)
        visit(run, &child)
    run.left[kind] += 1


cdef inline void close_moves(const Pass* run, const Visit* at, const Moves* moves) noexcept nogil:
    cdef int kind, hand, hands = hands_at(run.solver.tables, &at.spot, run.seat)
    if at.spot.play.turn != run.seat:
        for kind in range(13):
            if moves.wanted >> kind & 1:
                for hand in range(hands):
                    at.values[hand] += moves.values[kind * moves.width + hand]
    elif moves.choice.size == 1:
        for kind in range(moves.choice.high, hands):
            at.values[kind] = moves.values[kind]
    elif moves.choice.size == 2 and run.how[run.seat] == LEARNING:
        gather(run, at, moves, 2, LEARNING)
    else:
        gather(run, at, moves, moves.choice.size, run.how[run.seat])


cdef inline bint is_reached(const Reach* reach, int hands) noexcept nogil:
    cdef int hand
    for hand in range(hands):
        if reach[hand].sound + reach[hand].fallible:
            return True
    return False


cdef inline void visit(Pass* run, const Visit* at) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef Moves moves
    cdef Visit child
    cdef int kind
    open_moves(run, at, &moves)
    memset(at.values, 0, hands_at(t, &at.spot, run.seat) * sizeof(float))
    if moves.choice.high and (
        at.spot.play.turn == run.seat or is_reached(at.reach, moves.choice.stuck)
    ):
        # The hands that say go come first, so the child works in this node's own vectors.
        child = at[0]
        child.net += paid(run, at.spot.last, go_at(t, &child.spot))
        child.number, child.spare = go_child(moves.choice.node), moves.spare
        visit(run, &child)
    for kind in range(13):
        if moves.wanted >> kind & 1:
            visit_lay(run, at, &moves, kind)
    close_moves(run, at, &moves)
