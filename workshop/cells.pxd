# Moves a whole strategy between a solver's cells and hard: packed into its file, or listed from
# its policy.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.hard.lay cimport Policy, chance_of, lay_policy
from crib.core.hard.model cimport Model
from crib.core.hard.public_state cimport Holding, PublicState, go_on, holding_seen, is_won, lay_on
from crib.core.rules.cards cimport Ranks, Seat
from crib.core.rules.multisets cimport index_of_ranks
from crib.core.rules.tables cimport TRIPLES, Split, Tables
from crib.core.solver.layout cimport Stage, step_by_go, step_by_lay
from crib.core.solver.public_play cimport flip, flip_all, hands_at
from crib.core.solver.solution cimport Fields, fields_at
from crib.core.solver.solver cimport (
    AVERAGE, Cell, Choice, Solver, cells_of, choice_at, may_lay, policy_of,
)
from crib.core.solver.tree cimport has_choice, lays_into_ending

cdef struct Listing:
    const Model* model
    const Solver* solver
    Seat seat
    const uint8_t* bonuses  # what the suits add to each keep's show


cdef inline void pack_policy(
    uint8_t* solution, Fields fields, int size, int hand, const float* policy
) noexcept nogil:
    # Each step goes to the card that is owed most. `solution` starts as zeros.
    cdef int place, most, _step, packed = 0, bit = fields.bit + fields.bits * (size - 1) * hand
    cdef float owed[4]
    for place in range(size):
        owed[place] = policy[place] * fields.whole
    for _step in range(fields.whole):
        most = 0
        for place in range(1, size):
            most = place if owed[place] > owed[most] else most
        owed[most] -= 1
        packed += (most < size - 1) << fields.bits * most
    for place in range(3):
        solution[(bit >> 3) + place] |= <uint8_t>(packed << (bit & 7) >> 8 * place)


cdef inline void pack_below(const Solver* solver, Stage stage, uint8_t* solution) noexcept nogil:
    cdef const Tables* t = solver.tables
    cdef Choice choice = choice_at(solver, stage.number, &stage.state)
    cdef float policy[4]
    cdef int hand, tier, seat = stage.state.play.turn
    cdef Stage after
    if has_choice(&stage.state):
        for hand in range(choice.stuck, hands_at(t, &stage.state, seat)):
            policy_of(solver, &choice, choice.size, hand, AVERAGE, policy)
            pack_policy(
                solution, fields_at(t, choice.node, &stage.state), choice.size, hand, policy
            )
    if choice.high:
        after = stage
        step_by_go(solver.layout, &after)
        pack_below(solver, after, solution)
    if not lays_into_ending(&stage.state):
        for tier in range(choice.high, stage.state.tiers[seat]):
            after = stage
            step_by_lay(solver.layout, &after, tier)
            pack_below(solver, after, solution)


cdef inline void list_hand(
    const Listing* job, const PublicState* public, const Choice* choice, int hand, uint8_t* reached
) noexcept nogil:
    # Marks each hand that a lay may leave, in a row for each tier.
    cdef const Tables* t = job.model.tables
    cdef const Split* cards = t.splits[choice.size - 1][hand]
    cdef Cell* cells = cells_of(choice, choice.size, hand)
    cdef Ranks ranks = flip_all(t.multiset[choice.size][hand])
    cdef int place, keep = index_of_ranks(t, ranks + public.laid[job.seat])
    cdef Holding holding = holding_seen(
        job.model, ranks, t.show[keep][public.starter_rank] + job.bonuses[keep], public.starter_rank
    )
    cdef Policy policy
    lay_policy(job.model, public, &holding, &policy)
    for place in range(choice.size):
        if may_lay(&cards[place], choice.high):
            cells[place].average = chance_of(&policy, flip(cards[place].rank))
            reached[TRIPLES * cards[place].rank + cards[place].rest] = cells[place].average > 0


cdef inline void list_below(
    const Listing* job, const PublicState* public, const uint8_t* reached
) noexcept nogil:
    # Writes hard's policy for one seat as the average strategy, wherever its hands can get to.
    cdef const Tables* t = job.model.tables
    cdef Choice choice = choice_at(job.solver, public.node, &public.state)
    cdef uint8_t rows[13 * TRIPLES]
    cdef int hand, tier, hands = 0, is_mine = public.state.play.turn == job.seat
    cdef PublicState after
    for hand in range(hands_at(t, &public.state, job.seat)):
        hands += reached[hand]
    if not hands or is_won(public) or public.state.held[job.seat] == 1:
        return
    if is_mine:
        memset(rows, 0, sizeof(rows))
        for hand in range(choice.stuck, hands_at(t, &public.state, job.seat)):
            if reached[hand]:
                list_hand(job, public, &choice, hand, rows)
    if choice.high:
        after = public[0]
        go_on(job.model, &after)
        list_below(job, &after, reached)
    if not lays_into_ending(&public.state):
        for tier in range(choice.high, public.state.tiers[public.state.play.turn]):
            after = public[0]
            lay_on(job.model, &after, flip(tier))
            list_below(job, &after, <const uint8_t*>&rows[TRIPLES * tier] if is_mine else reached)
