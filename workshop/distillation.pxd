# Holds each network to what it said before fine-tuning, wherever the solver gave no labels. More
# self-play would do that too, but its noise drowns the labels.

from crib.core.hard.lay cimport ADVANTAGE, PREFERENCE, Policy, network_policy, points_policy
from crib.core.hard.model cimport Model
from crib.core.hard.network cimport OUTPUTS, Activations, Trace, chance_from, forward_on
from crib.core.hard.throw cimport Throws
from crib.core.hard.throw_policy cimport best_throw
from crib.core.rules.cards cimport THROWS, Cards, Seat
from crib.core.rules.exponential cimport exponential
from workshop.lay_labels cimport EXACT_ADVANTAGE, can_win, explore
from workshop.lay_training cimport greed_at, learn_lays
from workshop.self_play cimport (
    HANDS, PAIRINGS, Episode, Table, Trajectory, awaits_a_card, deal_and_throw, deal_hands, lay_in,
    open_trajectory,
)
from workshop.throw_labels cimport RIVAL_GAP, learn_throws, value_throws

cdef extern from *:
    const float THROW_WEIGHT "100.0f"     # throws differ by little far from the end
    const float LEAST_ATTENTION "0.01f"   # for a throw, against 1 for the best
    const double MEAN_WEIGHT "0.25"       # of the hand's mean chance of winning
    const float DIFFERENCE_WEIGHT "2.0f"  # of each throw's difference from that mean
    const float SKUNK_WEIGHT "0.125f"


cdef inline void ask_teacher(
    const Model* model, Activations batch, const float* before, Trace* earlier
) noexcept nogil:
    # The same options, through the network as it was.
    cdef int option
    for option in range(batch.size):
        earlier[option].features = batch.options[option].features
    batch.network, batch.options = before, earlier
    forward_on(model.tables.path, &batch)


cdef inline void distil_lay(
    const Episode* episode, const float* before, const Trajectory* line, Policy* policy
) noexcept nogil:
    cdef const Model* model = episode.model
    cdef Trace options[4]
    cdef Trace earlier[4]
    cdef Activations batch
    cdef float advantages[4]
    cdef float preferences[4]
    cdef int option
    batch.options, batch.gradient = &options[0], episode.gradient
    network_policy(model, &line.public, &line.holdings[line.public.state.play.turn], policy, &batch)
    ask_teacher(model, batch, before, earlier)
    for option in range(policy.size):
        advantages[option] = earlier[option].outputs[<int>ADVANTAGE]
        preferences[option] = earlier[option].outputs[<int>PREFERENCE]
    learn_lays(model, &batch, advantages, preferences, greed_at(line.public.needs), EXACT_ADVANTAGE)


cdef inline void distil_plays(const Episode* episode, const float* before) noexcept nogil:
    cdef const Model* model = episode.model
    cdef Table table
    cdef Trajectory line
    cdef Policy policy
    cdef int pairing, seat
    deal_and_throw(episode, &table)
    for pairing in range(PAIRINGS):
        open_trajectory(episode, &table, pairing, &line)
        while awaits_a_card(model, &line) and not can_win(model, &line):
            seat = line.public.state.play.turn
            if points_policy(model, &line.public, line.holdings[seat].hand, &policy):
                distil_lay(episode, before, &line, &policy)
            lay_in(model, &line, explore(&line, &policy))


cdef inline void distil_throw(
    const Episode* episode, const float* before, Cards hand, Seat seat, bint has_labels
) noexcept nogil:
    # Labels teach the differences between throws, so where they reach only the mean is held.
    cdef Throws throws
    cdef Trace earlier[THROWS]
    cdef float attention[THROWS]
    cdef float best, logit, mean, difference, total = 0
    cdef int option, n
    cdef Trace* traces = throws.traces
    value_throws(episode.model, hand, seat, episode.needs, &throws)
    ask_teacher(episode.model, throws.batch, before, earlier)
    best = throws.options[best_throw(&throws)].value
    for option in range(THROWS):
        attention[option] = LEAST_ATTENTION + exponential(
            (throws.options[option].value - best) / RIVAL_GAP
        )
        total += attention[option]
    for n in range(OUTPUTS):
        mean = 0
        for option in range(THROWS):
            logit = throws.options[option].logits[n]
            traces[option].errors[n] = chance_from(logit) - chance_from(
                logit + earlier[option].outputs[n] - traces[option].outputs[n]
            )
            mean += attention[option] / total * traces[option].errors[n]
        for option in range(THROWS):
            if n == 0:
                difference = 0 if has_labels else traces[option].errors[n] - mean
                traces[option].errors[n] = MEAN_WEIGHT * mean + DIFFERENCE_WEIGHT * difference
            else:
                traces[option].errors[n] *= SKUNK_WEIGHT
            traces[option].errors[n] *= THROW_WEIGHT * attention[option] / total
    learn_throws(episode.model, &throws, episode.gradient)


cdef inline void distil_hands(
    const Episode* episode, const float* before, bint has_labels
) noexcept nogil:
    cdef Table table
    cdef int hand
    deal_hands(episode, &table)
    for hand in range(HANDS):
        distil_throw(episode, before, table.hands[hand], hand % 2, has_labels)
