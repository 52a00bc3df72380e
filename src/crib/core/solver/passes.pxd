# One pass over the tree, which values every hand of one seat against the other's strategy.
# A seat that is LEARNING follows discounted counterfactual regret minimisation (Brown and
# Sandholm, 2019).

from libc.stdint cimport uint8_t, uintptr_t
from libc.string cimport memset

from crib.core.rules.cards cimport Tier
from crib.core.rules.tables cimport Split, Tables
from crib.core.solver.layout cimport Layout, has_pegged_out, step_by_go, step_by_lay
from crib.core.solver.polling cimport add_work
from crib.core.solver.public_play cimport PublicPlay, flip, hands_at
from crib.core.solver.quantal cimport quantal_weight, temptation_of
from crib.core.solver.solver cimport (
    AVERAGE, BEST, JUDGING, LEARNING, Cell, Choice, cells_of, choice_at, may_lay, policy_of,
)
from crib.core.solver.tree cimport lays_into_ending
from crib.core.solver.visits cimport (
    Pass, Reach, Visit, value_last_cards, value_lone_hand, value_pegging_out, weigh_visit,
)

cdef extern from "bits.h" nogil:
    void prefetch(uintptr_t address)

cdef extern from *:
    const float KEEP_LOSSES "0.5f"     # the discount on regrets below zero
    const float QUANTAL_TRACE "1e-4f"  # gives an average where the strategy itself never goes

cdef enum:
    SPARE = 1 << 17  # floats: more than the vectors of the deepest line of play

cdef struct Moves:
    # The lays from a node. Each has a row of `after` if the other seat lays, and of `values`.
    Choice choice
    int wanted           # a bit for each tier that some hand lays
    int rests            # the length of a row of `after`
    int width            # and of `values`
    Reach* after
    float* values
    float* spare


cdef inline void spread(
    const Pass* run, const Visit* at, Moves* moves, int size, int how
) noexcept nogil:
    # Shares the other seat's reach among its lays.
    cdef const Tables* t = run.solver.tables
    cdef int hand, place, tier, wanted = 0, high = moves.choice.high
    cdef const Split* cards
    cdef Reach* after
    cdef Reach reach
    cdef float policy[4]
    cdef float temptations[13]
    cdef float total
    memset(moves.after, 0, 13 * moves.rests * sizeof(Reach))
    for tier in range(13 * run.has_quantal):
        temptations[tier] = temptation_of(t, &at.stage.state, flip(tier)) if tier >= high else 0
    for hand in range(moves.choice.stuck, hands_at(t, &at.stage.state, 1 - run.seat)):
        reach = at.reach[hand]
        cards = t.splits[size - 1][hand]
        if not reach.sound + reach.quantal:
            continue
        policy_of(run.solver, &moves.choice, size, hand, how, policy)
        for place in range(size):
            after = &moves.after[cards[place].rank * moves.rests + cards[place].rest]
            after.sound += reach.sound * policy[place]
            wanted |= (policy[place] > 0) << cards[place].rank
            if how == LEARNING:
                cells_of(&moves.choice, size, hand)[place].average += (
                    run.weight * (reach.sound + QUANTAL_TRACE * reach.quantal) * policy[place]
                )
        if run.has_quantal:
            total = 0
            for place in range(size):
                policy[place] = may_lay(&cards[place], high) * quantal_weight(
                    policy[place], temptations[cards[place].rank]
                )
                total += policy[place]
            for place in range(size):
                after = &moves.after[cards[place].rank * moves.rests + cards[place].rest]
                after.quantal += reach.quantal / total * policy[place]
                wanted |= (policy[place] > 0) << cards[place].rank
    moves.wanted = wanted


cdef inline void gather(
    const Pass* run, const Visit* at, const Moves* moves, int size, int how
) noexcept nogil:
    # Values each hand of the seat on turn from the values of its lays.
    cdef const Tables* t = run.solver.tables
    cdef int hand, place, high = moves.choice.high
    cdef const Split* cards
    cdef Cell* cells
    cdef float policy[4]
    cdef float values[4]
    cdef float value, regret
    for hand in range(moves.choice.stuck, hands_at(t, &at.stage.state, run.seat)):
        cards = t.splits[size - 1][hand]
        for place in range(size):
            values[place] = moves.values[cards[place].rank * moves.width + cards[place].rest]
        if how == BEST:
            value = values[size - 1]
            for place in range(size - 1):
                value = max(value, values[place] if cards[place].rank >= high else value)
        else:
            policy_of(run.solver, &moves.choice, size, hand, how, policy)
            value = 0
            for place in range(size):
                value += policy[place] * values[place]
        at.values[hand] = value
        if how == LEARNING:
            cells = cells_of(&moves.choice, size, hand)
            for place in range(size):
                regret = cells[place].regret
                regret += may_lay(&cards[place], high) * (values[place] - value)
                cells[place].regret = max(regret * run.keep_gains, regret * KEEP_LOSSES)


cdef inline void judge(const Pass* run, const Visit* at, const Moves* moves) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef int hand, place, size = moves.choice.size
    cdef const Split* card
    cdef Visit deals = at[0]
    gather(run, at, moves, size, AVERAGE)
    deals.values, deals.spare = moves.spare, moves.spare + t.multisets[size]
    weigh_visit(run, &deals, at.chance)
    for hand in range(moves.choice.stuck, hands_at(t, &at.stage.state, run.seat)):
        for place in range(size):
            card = &t.splits[size - 1][hand][place]
            cells_of(&moves.choice, size, hand)[place].regret = (
                moves.values[card.rank * moves.width + card.rest] - at.values[hand]
            ) / deals.values[hand] if deals.values[hand] > 0 else 0


cdef inline void open_moves(const Pass* run, const Visit* at, Moves* moves) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef int tier, line, size = at.stage.state.held[at.stage.state.play.turn]
    cdef bint is_mine = at.stage.state.play.turn == run.seat
    moves.choice = choice_at(run.solver, at.stage.number, &at.stage.state)
    # The cells of the nodes to come follow this one's.
    for line in range(24 * (size == 2)):
        prefetch(<uintptr_t>moves.choice.cells + 1024 + 64 * line)
    moves.rests = t.multisets[size - 1]
    moves.width = t.multisets[at.stage.state.held[run.seat] - is_mine]
    moves.values, moves.after = at.spare, <Reach*>(at.spare + 13 * moves.width)
    moves.spare, moves.wanted = <float*>(moves.after + 13 * moves.rests), 0
    if is_mine:
        moves.wanted = (1 << at.stage.state.tiers[run.seat]) - (1 << moves.choice.high)
        moves.wanted &= run.own_tiers
        memset(moves.values, 0, 13 * moves.width * sizeof(float))
    elif size == 1:
        for tier in range(moves.choice.high, at.stage.state.tiers[1 - run.seat]):
            moves.after[tier] = at.reach[tier]
            moves.wanted |= (at.reach[tier].sound + at.reach[tier].quantal > 0) << tier
    elif size == 2 and run.how[1 - run.seat] == LEARNING:  # constants unroll the commonest cases
        spread(run, at, moves, 2, LEARNING)
    elif size == 2:
        spread(run, at, moves, 2, run.how[1 - run.seat])
    else:
        spread(run, at, moves, size, run.how[1 - run.seat])
    for tier in range(13):
        moves.wanted &= ~((run.left[tier] == 0) << tier)


cdef inline int visit_lay(
    Pass* run, const Visit* at, const Moves* moves, Tier tier
) except -1 nogil:
    cdef const Layout* layout = run.solver.layout
    cdef const PublicPlay* state = &at.stage.state
    cdef const uint8_t* block
    cdef int leaf, seat = state.play.turn
    cdef Visit child = at[0]
    child.chance *= run.left[tier]
    child.values, child.spare = moves.values + tier * moves.width, moves.spare
    if seat != run.seat:
        child.reach = moves.after + tier * moves.rests
    run.left[tier] -= 1
    step_by_lay(layout, &child.stage, tier)
    if has_pegged_out(layout, &child.stage):
        value_pegging_out(run, &child)
    elif not lays_into_ending(state):
        visit(run, &child)
    else:
        leaf = layout.places[at.stage.number].leaf + tier - moves.choice.high
        block = layout.leaves.blocks + layout.blocks[leaf]
        if state.held[seat] == 2:
            value_last_cards(run, &child, block)
        elif state.held[1 - seat] == 2:
            value_lone_hand(run, &child, tier, 2, block)
        else:
            value_lone_hand(run, &child, tier, 3, block)
    run.left[tier] += 1
    return 0


cdef inline void close_moves(const Pass* run, const Visit* at, const Moves* moves) noexcept nogil:
    cdef Tier tier
    cdef int hand, hands = hands_at(run.solver.tables, &at.stage.state, run.seat)
    if at.stage.state.play.turn != run.seat:
        for tier in range(13):
            if moves.wanted >> tier & 1:
                for hand in range(hands):
                    at.values[hand] += moves.values[tier * moves.width + hand]
    elif moves.choice.size == 1:
        for tier in range(moves.choice.high, hands):
            at.values[tier] = moves.values[tier]
    elif run.how[run.seat] == JUDGING:
        judge(run, at, moves)
    elif moves.choice.size == 2 and run.how[run.seat] == LEARNING:
        gather(run, at, moves, 2, LEARNING)
    elif moves.choice.size == 2:
        gather(run, at, moves, 2, run.how[run.seat])
    else:
        gather(run, at, moves, moves.choice.size, run.how[run.seat])


cdef inline bint is_reached(const Reach* reach, int hands) noexcept nogil:
    cdef int hand
    for hand in range(hands):
        if reach[hand].sound + reach[hand].quantal:
            return True
    return False


cdef inline int visit(Pass* run, const Visit* at) except -1 nogil:
    cdef const Tables* t = run.solver.tables
    cdef Moves moves
    cdef Visit child
    cdef Tier tier
    if has_pegged_out(run.solver.layout, &at.stage):
        value_pegging_out(run, at)
        return 0
    add_work(&run.poller, 50)
    open_moves(run, at, &moves)
    memset(at.values, 0, hands_at(t, &at.stage.state, run.seat) * sizeof(float))
    if moves.choice.high and (
        at.stage.state.play.turn == run.seat or is_reached(at.reach, moves.choice.stuck)
    ):
        # The hands that say go come first, so the child works in this node's own vectors.
        child = at[0]
        child.spare = moves.spare
        step_by_go(run.solver.layout, &child.stage)
        visit(run, &child)
    for tier in range(13):
        if moves.wanted >> tier & 1:
            visit_lay(run, at, &moves, tier)
    close_moves(run, at, &moves)
    return 0
