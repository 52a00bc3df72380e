# What a pass carries through the tree, and the value of each hand where the tree ends.
#
# The other seat's reach goes down the tree and the values come up. Card removal is a running
# product: each card laid multiplies `chance` by the copies of its tier still in the pack.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from crib.core.rules.cards cimport Seat, Tier
from crib.core.rules.play cimport Play, lay_rank
from crib.core.rules.tables cimport Tables
from crib.core.solver.layout cimport Entry, Stage, entry_for
from crib.core.solver.leaves cimport MATRIX, end_alone
from crib.core.solver.payoff cimport Payoff
from crib.core.solver.polling cimport Poller
from crib.core.solver.public_play cimport DEALER, PONE, flip, flip_all, hands_at
from crib.core.solver.removal cimport orders_left, weigh_opposing_hands
from crib.core.solver.solver cimport EVENLY, Solver

cdef struct Reach:
    # How likely a hand is to be here, by the kind of player that holds it.
    float sound
    float quantal

cdef struct Pass:
    const Solver* solver
    Seat seat            # being valued
    int how[2]           # by seat
    int own_tiers        # a bit for each that the seat being valued may hold
    bint has_quantal
    float keep_gains     # the discount on regrets above zero
    float weight         # of this pass in the average
    float left[13]       # in the pack, by tier
    Poller poller

cdef struct Visit:
    Stage stage
    float chance
    const Reach* reach   # by the other's hand
    float* values        # out, by hand
    float* spare


cdef inline float paid_at(const Payoff* payoff, Entry entry, int keeps) noexcept nogil:
    return payoff.table[entry.place + (keeps & entry.mask)]


cdef inline float signed_chance(const Pass* run, const Visit* leaf) noexcept nogil:
    return leaf.chance if run.seat == PONE else -leaf.chance


cdef inline const Entry* entries_at(const Solver* solver, const Stage* stage) noexcept nogil:
    return solver.layout.entries[stage.state.last][stage.pegged[PONE]][stage.pegged[DEALER]]


cdef inline void weigh_visit(const Pass* run, const Visit* at, float times) noexcept nogil:
    # The values if every deal that is still possible paid that much.
    cdef const Tables* t = run.solver.tables
    cdef int hand, me = run.seat
    for hand in range(hands_at(t, &at.stage.state, 1 - me)):
        at.spare[hand] = times * (at.reach[hand].sound + at.reach[hand].quantal)
    weigh_opposing_hands(
        t, run.left, at.stage.state.held[me], at.stage.state.tiers[me], at.stage.state.held[1 - me],
        at.stage.state.tiers[1 - me], at.spare, at.values,
    )


cdef inline void value_pegging_out(const Pass* run, const Visit* leaf) noexcept nogil:
    cdef const Payoff* payoff = run.solver.payoff
    cdef int winner = leaf.stage.state.last
    cdef int hands = hands_at(run.solver.tables, &leaf.stage.state, run.seat)
    cdef float paid = payoff.table[payoff.pegged_out[winner][leaf.stage.pegged[1 - winner]]]
    if paid:
        weigh_visit(run, leaf, signed_chance(run, leaf) * paid)
    else:
        memset(leaf.values, 0, hands * sizeof(float))


cdef inline void value_last_cards(
    const Pass* run, const Visit* leaf, const uint8_t* block
) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef const Payoff* payoff = run.solver.payoff
    cdef const Entry* entries = entries_at(run.solver, &leaf.stage)
    cdef const uint8_t* endings
    cdef float sums[13]
    cdef int keeps[13]
    cdef float reach, ways
    cdef int own, other, keep, me = run.seat, tiers = leaf.stage.state.tiers[run.seat]
    for own in range(13):
        sums[own], keeps[own] = 0, payoff.keeps[me][t.grown[3][own][leaf.stage.laid[me]]]
    for other in range(leaf.stage.state.tiers[1 - me]):
        reach = leaf.reach[other].sound + leaf.reach[other].quantal
        ways = reach * run.left[other]
        if not ways:
            continue
        keep = payoff.keeps[1 - me][t.grown[3][other][leaf.stage.laid[1 - me]]]
        endings = block + me * MATRIX + 16 * other
        for own in range(tiers):
            sums[own] += ways * paid_at(payoff, entries[endings[own]], keeps[own] + keep)
        # Both cannot hold the same card.
        sums[other] -= reach * paid_at(payoff, entries[endings[other]], keeps[other] + keep)
    for own in range(tiers):
        leaf.values[own] = signed_chance(run, leaf) * run.left[own] * sums[own]


cdef inline float paid_in_any_order(
    const Solver* solver, const Stage* stage, Tier tier, int hand, int keeps
) noexcept nogil:
    # After the other's last card, which was of that tier.
    cdef int order, size = stage.state.held[1 - stage.state.last], orders = 2 if size == 2 else 12
    cdef Play play = stage.state.play
    cdef float total = 0
    lay_rank(solver.tables, &play, flip(tier))
    for order in range(orders):
        total += paid_at(solver.payoff, entry_for(
            solver.payoff, stage.state.last, stage.pegged,
            end_alone(solver.tables, play, flip_all(solver.tables.multiset[size][hand]), order),
        ), keeps)
    return total / orders


cdef inline int whole_keep(const Tables* t, int laid, int size, int hand) noexcept nogil:
    return t.joined[laid][hand] if size == 2 else t.grown[3][laid][hand]


cdef inline void value_lone_hand(
    const Pass* run, const Visit* leaf, Tier tier, int size, const uint8_t* block
) noexcept nogil:
    cdef const Tables* t = run.solver.tables
    cdef const Payoff* payoff = run.solver.payoff
    cdef const Stage* stage = &leaf.stage
    cdef const Entry* entries = entries_at(run.solver, stage)
    cdef int hand, keeps, seat = 1 - stage.state.last, mine = seat == run.seat
    cdef float value, total = 0
    for hand in range(hands_at(t, &stage.state, seat)):
        value = leaf.reach[0 if mine else hand].sound + leaf.reach[0 if mine else hand].quantal
        if value:
            keeps = payoff.keeps[1 - seat][stage.laid[1 - seat]]
            keeps += payoff.keeps[seat][whole_keep(t, stage.laid[seat], size, hand)]
            value *= signed_chance(run, leaf) * orders_left(t, run.left, size, hand) * (
                paid_in_any_order(run.solver, stage, tier, hand, keeps) if run.how[seat] == EVENLY
                else paid_at(payoff, entries[block[hand]], keeps)
            )
        if mine:
            leaf.values[hand] = value
        total += value
    if not mine:
        leaf.values[0] = total
