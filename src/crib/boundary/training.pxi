# The steps of crib._training. Seat 0 is pone.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from libc.stdint cimport uint64_t

from crib.core.hard cimport model as layout
from crib.core.hard cimport network
from crib.core.hard.discard_policy cimport count_discards
from crib.core.hard.lay_training cimport lay_episode
from crib.core.hard.outcomes cimport FULL_GAME, Outcome, possible
from crib.core.hard.scoresheets cimport Scoresheet, mean_outcome, record_deal
from crib.core.hard.self_play cimport STARTERS, Episode
from crib.core.hard.throw cimport Throws, judge_scores
from crib.core.hard.throw_training cimport TRIED, Sample, study_sample, try_throws
from crib.core.rules.cards cimport Cards
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.tables cimport KEEPS

REGIONS, FAR = layout.REGIONS, layout.FAR
SAMPLE_SIZE, SHEETS_SIZE = sizeof(Sample), STARTERS * sizeof(Scoresheet)
LAYERS = (network.FIRST, network.SECOND, network.OUTPUTS)


def random_fractions(uint64_t key, out):
    """Fills an array of doubles."""
    cdef Buffer buffer = Buffer(out, PyBUF_WRITABLE)
    cdef Py_ssize_t n
    for n in range(buffer.view.len // 8):
        (<double*>buffer.view.buf)[n] = fraction(random_word(key, n))


def recount_discards(HardModel hard not None, unsigned int dealer_region, unsigned int pone_region):
    cdef int needs[2]
    cdef int seat
    require(max(dealer_region, pone_region) < <unsigned int>layout.REGIONS)
    needs[0], needs[1] = layout.needs_in(pone_region), layout.needs_in(dealer_region)
    with nogil:
        for seat in range(2):
            count_discards(
                hard.model, seat, needs,
                &hard.model.learnt.discards[dealer_region][pone_region][seat],
            )


def keep_weights(HardModel hard not None, bint seat):
    """How readily it keeps each set of ranks when it plays for points."""
    cdef int far = layout.REGIONS - 1
    cdef layout.DiscardPolicy* discards = &hard.model.learnt.discards[far][far][seat]
    return [layout.odds_from(discards.keeps[n]) for n in range(KEEPS)]


def tabulate_chances(HardModel hard not None):
    """Sets the chances before a deal to the throws' network's guesses."""
    cdef Throws throws
    cdef float chances[network.OUTPUTS]
    cdef int dealer, pone, n
    for dealer in range(1, FULL_GAME + 1):
        for pone in range(1, FULL_GAME + 1):
            judge_scores(hard.model, dealer, pone, &throws)
            for n in range(network.OUTPUTS):
                hard.model.learnt.logits[dealer][pone][n] = throws.traces[0].outputs[n]
                chances[n] = network.chance_from(throws.traces[0].outputs[n])
            hard.model.learnt.chances[dealer][pone] = possible(
                Outcome(chances[0], chances[1], chances[2]), dealer, pone
            )


cdef Buffer gradient_for(HardModel hard, str section, gradient):
    cdef Buffer buffer = Buffer(gradient, PyBUF_WRITABLE)
    require(buffer.view.len == len(hard.sections()[section]))
    return buffer


cdef Episode episode_at(HardModel hard, uint64_t key, int pone_needs, int dealer_needs) except *:
    cdef Episode episode
    require(1 <= min(pone_needs, dealer_needs) and max(pone_needs, dealer_needs) <= FULL_GAME)
    episode.model, episode.key = hard.model, key
    episode.needs[0], episode.needs[1] = pone_needs, dealer_needs
    return episode


def teach_lays(HardModel hard not None, uint64_t key, list starts, float fallible, gradient):
    """Plays a deal from each (pone's needs, the dealer's), and adds to the gradient."""
    cdef Buffer out = gradient_for(hard, "lay_network", gradient)
    cdef Episode episode
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        episode.gradient, episode.fallible = <float*>out.view.buf, fallible
        with nogil:
            lay_episode(&episode)


def add_samples(HardModel hard not None, uint64_t key, list starts, samples):
    """Fills SAMPLE_SIZE bytes from each start."""
    cdef Buffer out = Buffer(samples, PyBUF_WRITABLE)
    cdef Py_ssize_t n
    cdef Episode episode
    require(out.view.len == len(starts) * SAMPLE_SIZE)
    for n, (pone, dealer) in enumerate(starts):
        episode = episode_at(hard, random_word(key, n), pone, dealer)
        with nogil:
            try_throws(&episode, <Sample*>out.view.buf + n)


def study_samples(HardModel hard not None, samples, gradient):
    cdef Buffer source = Buffer(samples, PyBUF_SIMPLE)
    cdef Buffer out = gradient_for(hard, "throw_network", gradient)
    cdef const Sample* listed = <Sample*>source.view.buf
    cdef Py_ssize_t n, size = source.view.len // SAMPLE_SIZE
    cdef Cards thrown
    cdef int seat, option
    for n in range(size):
        episode_at(hard, 0, listed[n].needs[0], listed[n].needs[1])
        for seat in range(2):
            require_cards(listed[n].hands[seat], 6)
            for option in range(TRIED):
                thrown = listed[n].thrown[seat][option]
                require_cards(listed[n].hands[seat] & ~thrown, 4)
                require_cards(thrown, 2)
    with nogil:
        for n in range(size):
            study_sample(hard.model, &listed[n], <float*>out.view.buf)


def record_deals(HardModel hard not None, uint64_t key, int pone, int dealer, sheets):
    """Plays a deal from these needs for each SHEETS_SIZE bytes."""
    cdef Buffer out = Buffer(sheets, PyBUF_WRITABLE)
    cdef Episode episode = episode_at(hard, key, pone, dealer)
    cdef Py_ssize_t n, deals = out.view.len // SHEETS_SIZE
    with nogil:
        for n in range(deals):
            episode.key = random_word(key, n)
            record_deal(&episode, <Scoresheet*>out.view.buf + STARTERS * n)


def backward_induction(HardModel hard not None, int pone, int dealer, sheets):
    """Sets the chances at these needs from deals played at them, or a little further out."""
    cdef Buffer source = Buffer(sheets, PyBUF_SIMPLE)
    cdef Episode episode = episode_at(hard, 0, pone, dealer)
    cdef Py_ssize_t size = source.view.len // sizeof(Scoresheet)
    require(size > 0)
    with nogil:
        hard.model.learnt.chances[dealer][pone] = mean_outcome(
            hard.model, episode.needs, <Scoresheet*>source.view.buf, size
        )
