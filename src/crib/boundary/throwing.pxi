# Advice and choices for a throw.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.cards cimport THROWS, Cards, list_throws
from crib.core.hard.model cimport FULL_GAME, sober
from crib.core.hard.throw cimport ThrowJob, throw_chances_on
from crib.core.oracles.discard cimport (
    ThrowFigures, exact_discards, exact_means_in_order, sample_discards,
)
from crib.core.oracles.rule_odds cimport Corrections
from crib.core.players.builtin cimport choose_throw
from crib.core.rng cimport key_of
from crib.core.throw_rule cimport ThrowRule
from crib.core.view cimport View


def throw_figures(Cards hand, bint dealer, str model, uint64_t seed, uint64_t samples):
    """(cards, mean, margin, hand, crib) for each throw. Exact when `samples` is 0."""
    cdef const ThrowRule* rule = throw_rule(model, not dealer)
    cdef const Corrections* exact = NULL
    cdef ThrowFigures figures
    cdef Cards throws[THROWS]
    require_cards(hand, 6)
    require(samples <= MOST_SAMPLES)
    if not samples:
        exact = rule_corrections(model, not dealer)
    with nogil:
        if samples:
            sample_discards(&tables, rule, hand, dealer, seed, samples, &figures)
        else:
            exact_discards(&tables, rule, exact, hand, dealer, &figures)
    list_throws(hand, throws)
    return [
        (cards_of(throws[n]), figures.mean[n], figures.margin[n], figures.hand[n], figures.crib[n])
        for n in range(THROWS)
    ]


def throw_means(hands, bint dealer, str model, means):
    """Fills 15 doubles of `means` for each six bytes of `hands`, in the order of their places."""
    cdef Buffer source = Buffer(hands, PyBUF_SIMPLE), out = Buffer(means, PyBUF_WRITABLE)
    cdef const ThrowRule* rule = throw_rule(model, not dealer)
    cdef const Corrections* exact = rule_corrections(model, not dealer)
    cdef Py_ssize_t row, rows = source.view.len // 6
    cdef bint sound = True
    require(out.view.len == rows * THROWS * 8)
    with nogil:
        for row in range(rows):
            sound &= exact_means_in_order(
                &tables, rule, exact, <uint8_t*>source.view.buf + 6 * row, dealer,
                <double*>out.view.buf + THROWS * row,
            )
    require(sound)


cdef View before_throw(Cards hand, bint dealer, int mine, int theirs, int target) except *:
    cdef View view
    require_cards(hand, 6)
    require_scores(mine, theirs, target)
    memset(&view, 0, sizeof(view))
    view.hand, view.starter, view.dealer = hand, -1, dealer
    view.my_score, view.their_score, view.target = mine, theirs, target
    return view


def player_throw(
    str name, uint64_t seed, Cards hand, bint dealer, int mine, int theirs, int target
):
    cdef int player = ready_player(name)
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    with nogil:
        hand = choose_throw(&known, player, key_of(~seed), &view)
    return cards_of(hand)


def throw_chances(Cards hand, bint dealer, int mine, int theirs, int target):
    """(mean pegging, chance of winning) for each throw, in the order of throw_figures."""
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    cdef ThrowJob job
    job.tables, job.model, job.view = &tables, hard_model(), &view
    job.wanted = (1 << THROWS) - 1
    with nogil:
        throw_chances_on(tables.path, &job)
    return [(job.pegging[n], sober(job.model, &view, job.win[n])) for n in range(THROWS)]


def dealer_chance(int dealer, int pone, int target):
    """The dealer's chance of winning from these scores, before the cards are dealt."""
    require_scores(dealer, pone, target)
    return hard_model().learnt.dealer_wins[FULL_GAME - target + dealer][FULL_GAME - target + pone]
