# Teaches the lays' network, by least squares, what each lay gains over the others.

from crib.core.hard.lay cimport Policy, draw_lay, normalise, points_policy, stake_at, tilt_policy
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport Activations, Trace, backward_on
from crib.core.hard.outcomes cimport FULL_GAME, equity
from crib.core.hard.self_play cimport (
    NOBODY, STARTERS, Episode, Trajectory, awaits_a_card, deal_and_throw, lay_in, luck_now,
    open_trajectory, play_out, policy_in, with_lay,
)
from crib.core.hard.throw cimport choose_hard_throw
from crib.core.rules.cards cimport Cards
from crib.core.rules.deal cimport Deal
from crib.core.rules.exponential cimport exponential
from crib.core.rules.rng cimport fraction, random_word
from crib.core.solver.spot cimport DEALER, PONE


cdef inline float teach_lays(const Episode* episode, Trajectory line) noexcept nogil:
    # Teaches every choice along one line. Returns pone's equity.
    cdef const Model* model = episode.model
    cdef Trace options[4]
    cdef Activations batch
    cdef Policy policy, weights
    cdef Trajectory after
    cdef float errors[4]
    cdef float stake, found, value = 0, mean = 0
    cdef int seat, option, followed
    while True:
        if not awaits_a_card(model, &line):
            return equity(play_out(model, line))
        seat = line.public.spot.play.turn
        if seat != line.fallible and points_policy(
            model, &line.public, line.holdings[seat].hand, &policy
        ):
            break
        policy_in(model, &line, &policy)
        lay_in(model, &line, policy.ranks[draw_lay(&policy, luck_now(&line, 0))])
    batch.options, batch.gradient = &options[0], episode.gradient
    tilt_policy(model, &line.public, &line.holdings[seat], &policy, &batch)
    # Close rivals matter most, but a lay that is out of favour must still be learnt.
    weights, stake = policy, stake_at(model, line.public.needs)
    for option in range(policy.size):
        weights.chances[option] = exponential(options[option].outputs[0])
    normalise(&weights)
    for option in range(policy.size):
        weights.chances[option] += <float>0.05
    normalise(&weights)
    followed = draw_lay(&weights if luck_now(&line, 1) < 0.15 else &policy, luck_now(&line, 0))
    for option in range(policy.size):
        after = with_lay(model, line, policy.ranks[option])
        found = teach_lays(episode, after) if option == followed else equity(play_out(model, after))
        value += policy.chances[option] * found
        errors[option] = options[option].outputs[0] - (found if seat == PONE else -found) / stake
        mean += weights.chances[option] * errors[option]
    for option in range(policy.size):
        options[option].errors[0] = weights.chances[option] * (errors[option] - mean)
        options[option].errors[1] = options[option].errors[2] = 0
    backward_on(model.tables.path, &batch)
    return value


cdef inline void lay_episode(const Episode* episode) noexcept nogil:
    cdef Cards thrown[2]
    cdef Deal deal
    cdef Trajectory line
    cdef int far[2]
    cdef int attempt, fallible = NOBODY
    cdef double luck = fraction(random_word(episode.key, 5))
    deal_and_throw(episode, &deal, thrown)
    if luck < 2 * episode.fallible:
        fallible, far[PONE], far[DEALER] = luck < episode.fallible, FULL_GAME, FULL_GAME
        thrown[fallible] = choose_hard_throw(episode.model, deal.hands[fallible], fallible, far)
    for attempt in range(STARTERS):
        open_trajectory(episode, &deal, thrown, attempt, &line)
        line.fallible = fallible
        teach_lays(episode, line)
