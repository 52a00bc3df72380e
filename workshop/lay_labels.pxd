# Records lines of a solved play, with the solver's policy and values at each choice, and teaches
# them to the lays' network.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t

from crib.core.hard.lay cimport (
    LAY_TEMPERATURE, Policy, draw_lay, has_options, network_policy, points_policy, solved_policy,
    stake_at, take_policy, winning_ranks,
)
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport Activations, Trace
from crib.core.hard.public_state cimport PublicState, holding_seen, open_play
from crib.core.rules.cards cimport Ranks, ranks_present
from crib.core.solver.public_play cimport number_of_hand
from crib.core.solver.solver cimport Cell, Choice, Solver, cells_of, choice_at
from workshop.lay_training cimport EXPLORATION, greed_at, learn_lays
from workshop.self_play cimport Trajectory, awaits_a_card, lay_in, luck_now

cdef extern from *:
    const float EXACT_ADVANTAGE "0.1f"  # its weight; see learn_lays

cdef enum:
    WHOLE = 30000  # a gain of one game
    CERTAIN = 255  # a chance of 1

cdef struct Label:
    # In the order of list_lays.
    int16_t gains[4]
    uint8_t policy[4]

cdef struct SolvedLine:
    uint16_t keeps[2]
    uint8_t needs[2]
    uint8_t starter_rank
    uint8_t lays[2][4]   # [seat][cards held, less one]
    Label labels[2][3]   # [seat][cards held, less two]


cdef inline void open_line(
    const Model* model, const SolvedLine* solved, Trajectory* line
) noexcept nogil:
    # The solver knows neither the suits nor a seat's own throw, so the network is not told them.
    cdef int seat, rank = solved.starter_rank
    cdef int needs[2]
    for seat in range(2):
        needs[seat] = solved.needs[seat]
        line.holdings[seat] = holding_seen(
            model, model.tables.multiset[4][solved.keeps[seat]],
            model.tables.show[solved.keeps[seat]][rank], rank,
        )
    open_play(&line.public, needs, 4 * rank)


cdef inline bint can_win(const Model* model, const Trajectory* line) noexcept nogil:
    cdef Ranks hand = line.holdings[line.public.state.play.turn].hand
    return winning_ranks(model.tables, &line.public) & ranks_present(hand) != 0


cdef inline int explore(const Trajectory* line, const Policy* policy) noexcept nogil:
    # The rank that a line follows.
    if luck_now(line, 1) < EXPLORATION:
        return policy.ranks[<int>(policy.size * luck_now(line, 0))]
    return policy.ranks[draw_lay(policy, luck_now(line, 0))]


cdef inline void label_choice(
    const Solver* solver, const PublicState* public, Ranks hand, Policy policy, Label* label
) noexcept nogil:
    cdef Choice choice = choice_at(solver, public.node, &public.state)
    cdef const Cell* cells = cells_of(&choice, choice.size, number_of_hand(solver.tables, hand))
    cdef float gains[4]
    cdef int n
    for n in range(policy.size):
        label.policy[n] = <uint8_t>(CERTAIN * policy.chances[n] + <float>0.5)
    for n in range(choice.size):
        gains[n] = min(max(cells[n].regret, <float>-1), <float>1)
    take_policy(gains, hand, &policy)
    for n in range(policy.size):
        label.gains[n] = <int16_t>(WHOLE * policy.chances[n])


cdef inline void record_line(
    const Model* model, const Solver* solver, const PublicState* opening, const int64_t* keeps,
    uint64_t key, SolvedLine* solved,
) noexcept nogil:
    cdef Trajectory line
    cdef Policy policy
    cdef Ranks hand
    cdef int seat, held
    for seat in range(2):
        solved.keeps[seat], solved.needs[seat] = keeps[seat], opening.needs[seat]
    solved.starter_rank, line.key = opening.starter_rank, key
    open_line(model, solved, &line)
    while awaits_a_card(model, &line) and not can_win(model, &line):
        seat = line.public.state.play.turn
        hand, held = line.holdings[seat].hand, line.public.state.held[seat]
        if has_options(model.tables, &line.public, hand, &policy):
            solved_policy(solver, &line.public, hand, &policy)
            label_choice(solver, &line.public, hand, policy, &solved.labels[seat][held - 2])
        solved.lays[seat][held - 1] = explore(&line, &policy)
        lay_in(model, &line, solved.lays[seat][held - 1])


cdef inline void fit_label(
    const Model* model, const Trajectory* line, Policy* policy, const Label* label, float* gradient
) noexcept nogil:
    # The lays that a solution mixes gain alike, so these preferences give back its policy.
    cdef Trace options[4]
    cdef Activations batch
    cdef float advantages[4]
    cdef float preferences[4]
    cdef float stake = stake_at(model, line.public.needs), greed = greed_at(line.public.needs)
    cdef int option
    batch.options, batch.gradient = &options[0], gradient
    network_policy(model, &line.public, &line.holdings[line.public.state.play.turn], policy, &batch)
    for option in range(policy.size):
        advantages[option] = label.gains[option] / (WHOLE * stake)
        preferences[option] = (
            greed * advantages[option] + LAY_TEMPERATURE * label.policy[option] / CERTAIN
        )
    learn_lays(model, &batch, advantages, preferences, greed, EXACT_ADVANTAGE)


cdef inline void fit_line(
    const Model* model, const SolvedLine* solved, float* gradient
) noexcept nogil:
    cdef Trajectory line
    cdef Policy policy
    cdef int seat, held
    open_line(model, solved, &line)
    while awaits_a_card(model, &line) and not can_win(model, &line):
        seat = line.public.state.play.turn
        held = line.public.state.held[seat]
        if points_policy(model, &line.public, line.holdings[seat].hand, &policy):
            fit_label(model, &line, &policy, &solved.labels[seat][held - 2], gradient)
        lay_in(model, &line, solved.lays[seat][held - 1])
