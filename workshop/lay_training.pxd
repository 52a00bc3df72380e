# Teaches the lays' network by least squares: what each lay gains over the others, and how much to
# prefer it.
#
# The preference is that gain plus a pull towards the solution for points. Since the policy is its
# sparsemax, self-play settles on a regularised equilibrium, which mixes, and does not chase its own
# best response. The pull is the magnet of Sokota and others, 2023.

from libc.string cimport memset

from crib.core.hard.lay cimport (
    ADVANTAGE, LAY_TEMPERATURE, PREFERENCE, Policy, draw_lay, network_policy, normalise,
    points_policy, stake_at,
)
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport Activations, Trace
from crib.core.hard.outcomes cimport FULL_GAME, equity
from crib.core.hard.throw_policy cimport choose_hard_throw
from crib.core.rules.exponential cimport exponential
from crib.core.rules.rng cimport fraction, random_word
from crib.core.solver.public_play cimport DEALER, PONE
from workshop.backward cimport backward_on
from workshop.self_play cimport (
    NOBODY, PAIRINGS, Episode, Table, Trajectory, awaits_a_card, deal_and_throw, lay_in, luck_now,
    open_trajectory, play_out, policy_in, seat_hands, with_lay,
)


cdef extern from *:
    const float EXPLORATION "0.15f"  # how often a line follows some other lay than the policy's
    const float PLAYED_ADVANTAGE "0.3f"  # its weight; see learn_lays
    # The temperature of the attention to advantages, and the least that a lay gets. Then the same
    # for preferences.
    const float BROAD "1.0f"
    const float LEAST_BROAD "0.07f"
    const float NARROW "0.1f"
    const float LEAST_NARROW "0.02f"

cdef enum:
    GREED_OFFSET = 25
    GREED_SCALE = 50
    HALF_PULL = 10  # the needs at which the pull has half its strength


cdef inline Policy attention(
    const Activations* batch, int output, float temperature, float least
) noexcept nogil:
    # Close rivals matter most, but a lay that is out of favour must still be learnt.
    cdef Policy weights
    memset(&weights, 0, sizeof(weights))
    cdef float most = -1e30
    cdef int option
    weights.size = batch.size
    for option in range(batch.size):
        most = max(most, batch.options[option].outputs[output])
    for option in range(batch.size):
        weights.chances[option] = least + exponential(
            (batch.options[option].outputs[output] - most) / temperature
        )
    normalise(&weights)
    return weights


cdef inline void set_lay_errors(
    Activations* batch, int output, const float* targets, const Policy* weights, float times
) noexcept nogil:
    # Only the differences between lays are learnt.
    cdef Trace* options = batch.options
    cdef float mean = 0
    cdef int option
    for option in range(batch.size):
        options[option].errors[output] = options[option].outputs[output] - targets[option]
        mean += weights.chances[option] * options[option].errors[output]
    for option in range(batch.size):
        options[option].errors[output] -= mean
        options[option].errors[output] *= times * weights.chances[option]


cdef inline float greed_at(const int* needs) noexcept nogil:
    # How much of a lay's gain is in its preference. Near the end it costs more to be read.
    return <float>(max(needs[PONE], needs[DEALER]) + GREED_OFFSET) / <double>GREED_SCALE


cdef inline void learn_lays(
    const Model* model, Activations* batch, const float* advantages, const float* preferences,
    float greed, float weight,
) noexcept nogil:
    # `weight` is that of the advantages, which take room from the preferences.
    cdef Policy broad = attention(batch, ADVANTAGE, BROAD, LEAST_BROAD)
    cdef Policy narrow = attention(batch, PREFERENCE, NARROW, LEAST_NARROW)
    cdef int option
    for option in range(batch.size):
        batch.options[option].errors[2] = 0
    set_lay_errors(batch, ADVANTAGE, advantages, &broad, weight)
    set_lay_errors(batch, PREFERENCE, preferences, &narrow, 1 / (greed * greed))
    backward_on(model.tables.path, batch)


cdef inline float teach_lays(const Episode* episode, Trajectory line) noexcept nogil:
    # Teaches every choice along one line. Returns pone's equity.
    cdef const Model* model = episode.model
    cdef Trace options[4]
    cdef Activations batch
    cdef Policy policy, for_points, broad
    cdef Trajectory after
    cdef float advantages[4]
    cdef float preferences[4]
    cdef float stake, found, greed, pull, value = 0
    cdef int seat, option, followed, length
    while True:
        if not awaits_a_card(model, &line):
            return equity(play_out(model, line))
        seat = line.public.state.play.turn
        if seat != line.quantal and points_policy(
            model, &line.public, line.holdings[seat].hand, &policy
        ):
            break
        policy_in(model, &line, &policy)
        lay_in(model, &line, policy.ranks[draw_lay(&policy, luck_now(&line, 0))])
    batch.options, batch.gradient, for_points = &options[0], episode.gradient, policy
    network_policy(model, &line.public, &line.holdings[seat], &policy, &batch)
    broad = attention(&batch, ADVANTAGE, BROAD, LEAST_BROAD)
    followed = draw_lay(&broad if luck_now(&line, 1) < EXPLORATION else &policy, luck_now(&line, 0))
    # The nearer the end, the less the solution for points has to say.
    stake = stake_at(model, line.public.needs)
    length = max(line.public.needs[PONE], line.public.needs[DEALER])
    greed, pull = greed_at(line.public.needs), LAY_TEMPERATURE * length / (length + HALF_PULL)
    for option in range(policy.size):
        after = with_lay(model, line, policy.ranks[option])
        found = teach_lays(episode, after) if option == followed else equity(play_out(model, after))
        value += policy.chances[option] * found
        advantages[option] = (found if seat == PONE else -found) / stake
        preferences[option] = greed * advantages[option] + pull * for_points.chances[option]
    learn_lays(model, &batch, advantages, preferences, greed, PLAYED_ADVANTAGE)
    return value


cdef inline void lay_episode(const Episode* episode) noexcept nogil:
    cdef Table table, seated
    cdef Trajectory line
    cdef int far[2]
    cdef int who[2]
    cdef int pairing, quantal
    cdef double luck
    far[PONE] = far[DEALER] = FULL_GAME
    deal_and_throw(episode, &table)
    for pairing in range(PAIRINGS):
        seated, quantal, luck = table, NOBODY, fraction(random_word(episode.key, 200 + pairing))
        if luck < 2 * episode.quantal:
            seat_hands(pairing, who)
            quantal = luck < episode.quantal
            seated.thrown[quantal][who[quantal]] = choose_hard_throw(
                episode.model, table.hands[who[quantal]], quantal, far, 0
            )
        open_trajectory(episode, &seated, pairing, &line)
        line.quantal = quantal
        teach_lays(episode, line)
