# Self-play for crib._training. Each function adds to a tally laid out as in hard/self_play.pxd.

from cpython.buffer cimport PyBUF_WRITABLE
from libc.stdint cimport uint64_t

from crib.core.hard.self_play cimport (
    ScoreTally, Practice, open_deal, play_one_deal, practise, race_keep,
)
from crib.core.rules cimport game as rules
from crib.core.rules.rng cimport random_word
from crib.core.rules.tables cimport KEEPS


cdef Buffer tally_of(object tally, Py_ssize_t size):
    cdef Buffer buffer = Buffer(tally, PyBUF_WRITABLE)
    require(buffer.view.len == size)
    return buffer


def practise_deals(
    HardModel learner not None, HardModel hard not None, uint64_t key, unsigned int deals, practice
):
    cdef Buffer tally = tally_of(practice, sizeof(Practice))
    cdef unsigned int deal
    with nogil:
        for deal in range(deals):
            practise(
                &tables, learner.model, hard.model, random_word(key, deal),
                <Practice*>tally.view.buf,
            )


def race_a_keep(
    HardModel style not None, HardModel hard not None, uint64_t key, bint dealer, unsigned int keep,
    scored,
):
    """Returns the sum of the keep's shows."""
    cdef Buffer tally = tally_of(scored, sizeof(ScoreTally))
    cdef int shows
    require(keep < KEEPS)
    with nogil:
        shows = race_keep(
            &tables, style.model, hard.model, dealer, keep, key, <ScoreTally*>tally.view.buf
        )
    return shows


def follow_deals(HardModel hard not None, uint64_t key, unsigned int deals, scored):
    """Plays deals by habit from 0-0."""
    cdef Buffer tally = tally_of(scored, sizeof(ScoreTally))
    cdef unsigned int deal
    cdef rules.Game game
    with nogil:
        for deal in range(deals):
            open_deal(&game, random_word(key, deal), 0, 0)
            play_one_deal(
                &tables, hard.model, &game, random_word(key, deal), True,
                <ScoreTally*>tally.view.buf,
            )


def deal_from(HardModel hard not None, uint64_t key, int pone, int dealer, bint by_habit):
    """Plays one deal from these scores, and returns the scores after it."""
    cdef rules.Game game
    require_scores(pone, dealer, 121)
    with nogil:
        open_deal(&game, key, pone, dealer)
        play_one_deal(&tables, hard.model, &game, key, by_habit, NULL)
    return game.scores[0], game.scores[1]
