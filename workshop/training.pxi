# The steps of training. Seat 0 is pone. Arrays of samples and sheets are rows of bytes.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t

from crib.core.hard cimport model as layout
from crib.core.hard cimport network
from crib.core.hard.outcomes cimport FULL_GAME, Outcome, possible
from crib.core.hard.throw cimport Throws, judge_scores
from crib.core.hard.throw_policy cimport DEAL_REACH, chance_of_throw, temperature_of, throw_policy
from crib.core.rules.cards cimport THROWS, Cards, Seat, card_bit, list_throws
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.tables cimport KEEPS
from workshop cimport lay_labels, self_play
from workshop.discard_policy cimport count_discards
from workshop.lay_training cimport lay_episode
from workshop.lay_labels cimport SolvedLine, fit_line
from workshop.models cimport model_of
from workshop.distillation cimport distil_hands, distil_plays
from workshop.scoresheets cimport Scoresheet, mean_outcome, record_episode
from workshop.self_play cimport Episode
from workshop.throw_labels cimport SolvedThrow, fit_throw
from workshop.throw_training cimport Sample, fit_sample, try_throws

REGIONS, FAR = layout.REGIONS, layout.FAR
HANDS, WHOLE = self_play.HANDS, lay_labels.WHOLE
SAMPLE_SIZE, SHEETS_SIZE = sizeof(Sample), self_play.PAIRINGS * sizeof(Scoresheet)
LAYERS = (network.STACKS, network.FIRST, network.SECOND, network.OUTPUTS)


def random_fractions(uint64_t key, double[::1] out):
    cdef Py_ssize_t n
    for n in range(len(out)):
        out[n] = fraction(random_word(key, n))


def recount_discards(hard, int dealer_region, int pone_region):
    cdef layout.Model* model = model_of(hard)
    cdef int needs[2]
    cdef Seat seat
    assert 0 <= dealer_region < REGIONS and 0 <= pone_region < REGIONS
    needs[0], needs[1] = layout.needs_in(pone_region), layout.needs_in(dealer_region)
    with nogil:
        for seat in range(2):
            count_discards(
                model, seat, needs, &model.learnt.discards[dealer_region][pone_region][seat]
            )


def keep_weights(hard, bint seat):
    """How readily it keeps each set of ranks when it plays for points."""
    cdef int far = layout.REGIONS - 1
    cdef layout.DiscardPolicy* discards = &model_of(hard).learnt.discards[far][far][seat]
    return [layout.odds_from(discards.codes[n]) for n in range(KEEPS)]


def throw_policies(hard, const int64_t[:, ::1] hands, bint seat, tuple needs):
    """Hard's chance for each throw of each sorted hand."""
    cdef Episode episode = episode_at(hard, 0, needs[0], needs[1])
    cdef Cards throws[THROWS]
    cdef Throws policy
    cdef Py_ssize_t row, n
    assert hands.shape[1] == 6
    found = np.empty((len(hands), THROWS), np.float32)
    cdef float[:, ::1] chances = found
    with nogil:
        for row in range(hands.shape[0]):
            list_throws(hand_from(&hands[row, 0]), throws)
            throw_policy(episode.model, hand_from(&hands[row, 0]), seat, episode.needs, &policy)
            for n in range(THROWS):
                chances[row, n] = chance_of_throw(&policy, throws[n])
    return found


def throw_values(hard, const int64_t[:, ::1] hands, bint seat, tuple needs):
    """Near the end: the values that those chances come from, and each hand's temperature."""
    cdef Episode episode = episode_at(hard, 0, needs[0], needs[1])
    cdef Throws policy
    cdef Py_ssize_t row, n
    assert hands.shape[1] == 6 and min(needs) <= DEAL_REACH
    found = np.empty((len(hands), THROWS + 1), np.float32)
    cdef float[:, ::1] values = found
    with nogil:
        for row in range(hands.shape[0]):
            throw_policy(episode.model, hand_from(&hands[row, 0]), seat, episode.needs, &policy)
            for n in range(THROWS):
                values[row, n] = policy.options[n].value
            values[row, <int>THROWS] = temperature_of(&policy, episode.needs)
    return np.hsplit(found, [THROWS])


cdef Cards hand_from(const int64_t* cards) noexcept nogil:
    cdef Cards hand = 0
    cdef int n
    for n in range(6):
        hand |= card_bit(cards[n])
    return hand


def tabulate_chances(hard):
    """Sets the chances before a deal to the throws' network's guesses."""
    cdef layout.Model* model = model_of(hard)
    cdef Throws throws
    cdef float chances[network.OUTPUTS]
    cdef int dealer, pone, n
    for dealer in range(1, FULL_GAME + 1):
        for pone in range(1, FULL_GAME + 1):
            judge_scores(model, dealer, pone, &throws)
            for n in range(network.OUTPUTS):
                model.learnt.logits[dealer][pone][n] = throws.traces[0].outputs[n]
                chances[n] = network.chance_from(throws.traces[0].outputs[n])
            model.learnt.chances[dealer][pone] = possible(
                Outcome(chances[0], chances[1], chances[2]), dealer, pone
            )


cdef Episode episode_at(hard, uint64_t key, int pone_needs, int dealer_needs) except *:
    cdef Episode episode
    assert 1 <= min(pone_needs, dealer_needs) and max(pone_needs, dealer_needs) <= FULL_GAME
    episode.model, episode.key = model_of(hard), key
    episode.needs[0], episode.needs[1] = pone_needs, dealer_needs
    return episode


def teach_lays(hard, uint64_t key, list starts, float quantal, float[::1] gradient):
    """Plays an episode from each (pone's needs, the dealer's), and adds to the gradient."""
    cdef Episode episode
    assert gradient.nbytes == sizeof(model_of(hard).learnt.lay_network)
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        episode.gradient, episode.quantal = &gradient[0], quantal
        with nogil:
            lay_episode(&episode)


def add_samples(hard, uint64_t key, list starts, uint8_t[:, ::1] samples):
    """Fills HANDS rows from each start."""
    cdef Py_ssize_t n
    cdef Episode episode
    assert len(samples) == HANDS * len(starts) and samples.shape[1] == SAMPLE_SIZE
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        with nogil:
            try_throws(&episode, <Sample*>&samples[self_play.HANDS * n, 0])


def fit_samples(hard, const uint8_t[:, ::1] samples, float[::1] gradient):
    cdef const layout.Model* model = model_of(hard)
    cdef Py_ssize_t n
    assert gradient.nbytes == sizeof(model.learnt.throw_network)
    with nogil:
        for n in range(samples.shape[0]):
            fit_sample(model, <const Sample*>&samples[n, 0], &gradient[0])


def fit_lines(hard, const uint8_t[:, ::1] lines, float[::1] gradient):
    cdef const layout.Model* model = model_of(hard)
    cdef Py_ssize_t n
    assert gradient.nbytes == sizeof(model.learnt.lay_network)
    assert lines.shape[1] == sizeof(SolvedLine)
    with nogil:
        for n in range(lines.shape[0]):
            fit_line(model, <const SolvedLine*>&lines[n, 0], &gradient[0])


def fit_throws(hard, const int16_t[:, ::1] throws, float[::1] gradient):
    cdef const layout.Model* model = model_of(hard)
    cdef Py_ssize_t n
    assert gradient.nbytes == sizeof(model.learnt.throw_network)
    assert throws.shape[1] * sizeof(int16_t) == sizeof(SolvedThrow)
    with nogil:
        for n in range(throws.shape[0]):
            fit_throw(model, <const SolvedThrow*>&throws[n, 0], &gradient[0])


def distil_lays(hard, uint64_t key, list starts, const float[::1] before, float[::1] gradient):
    """As teach_lays, but towards what the network said with the weights `before`."""
    cdef Episode episode
    assert gradient.nbytes == before.nbytes == sizeof(model_of(hard).learnt.lay_network)
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        episode.gradient = &gradient[0]
        with nogil:
            distil_plays(&episode, &before[0])


def distil_throws(
    hard, uint64_t key, list starts, int reach, const float[::1] before, float[::1] gradient
):
    """The same for throws. There are labels where both seats need `reach` or less."""
    cdef Episode episode
    assert gradient.nbytes == before.nbytes == sizeof(model_of(hard).learnt.throw_network)
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        episode.gradient = &gradient[0]
        with nogil:
            distil_hands(&episode, &before[0], max(episode.needs[0], episode.needs[1]) <= reach)


def record_episodes(hard, uint64_t key, int pone, int dealer, uint8_t[::1] sheets):
    """Plays an episode from these needs for each SHEETS_SIZE bytes."""
    cdef Episode episode = episode_at(hard, key, pone, dealer)
    cdef Py_ssize_t n, episodes = len(sheets) // SHEETS_SIZE
    with nogil:
        for n in range(episodes):
            episode.key = random_word(key, n)
            record_episode(&episode, <Scoresheet*>&sheets[0] + self_play.PAIRINGS * n)


def backward_induction(hard, int pone, int dealer, const uint8_t[:, ::1] sheets):
    """Sets the chances at these needs from deals played at them, or a little further out."""
    cdef Episode episode = episode_at(hard, 0, pone, dealer)
    cdef Py_ssize_t size = sheets.nbytes // sizeof(Scoresheet)
    model_of(hard).learnt.chances[dealer][pone] = mean_outcome(
        episode.model, episode.needs, <const Scoresheet*>&sheets[0, 0], size
    )
