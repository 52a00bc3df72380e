# Advice and choices for a throw.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE
from libc.stdint cimport uint8_t, uint64_t

from crib.core.matches.builtin cimport Builtin, choose_throw
from crib.core.oracles.discard cimport (
    ThrowFigures, exact_discards, exact_means_in_order, sample_discards,
)
from crib.core.oracles.rule_odds cimport Corrections
from crib.core.players.throw_rule cimport ThrowRule
from crib.core.rules.cards cimport THROWS, Cards, list_throws
from crib.core.rules.rng cimport key_of
from crib.core.rules.view cimport View


def throw_figures(tuple pack, Cards hand, bint dealer, who, uint64_t seed, uint64_t samples):
    """(cards, mean, margin, hand, crib) for each throw. Exact when `samples` is 0."""
    cdef const ThrowRule* rule = throw_rule(who, not dealer)
    cdef const Corrections* exact = NULL
    cdef ThrowFigures figures
    cdef Cards throws[THROWS]
    require_cards(hand, 6)
    require(samples <= MOST_SAMPLES)
    if not samples:
        exact = rule_corrections(who, not dealer)
    with nogil:
        if samples:
            sample_discards(&tables, rule, hand, dealer, seed, samples, &figures)
        else:
            exact_discards(&tables, rule, exact, hand, dealer, &figures)
    list_throws(hand, throws)
    return [
        (
            cards_of(pack, throws[n]), figures.mean[n], figures.margin[n], figures.hand[n],
            figures.crib[n],
        )
        for n in range(THROWS)
    ]


def throw_means(hands, bint dealer, who, means):
    """Fills 15 doubles of `means` for each six bytes of `hands`, in the order of their places."""
    cdef Buffer source = Buffer(hands, PyBUF_SIMPLE), out = Buffer(means, PyBUF_WRITABLE)
    cdef const ThrowRule* rule = throw_rule(who, not dealer)
    cdef const Corrections* exact = rule_corrections(who, not dealer)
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


def player_throw(
    tuple pack, who, uint64_t seed, Cards hand, bint dealer, int mine, int theirs, int target
):
    cdef Builtin player = ready_player(who)
    cdef View view = before_throw(hand, dealer, mine, theirs, target)
    with nogil:
        hand = choose_throw(&player_tables, player, key_of(~seed), &view)
    return cards_of(pack, hand)
