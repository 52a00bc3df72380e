# Matches, and the seat in them for a player written in Python.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.string cimport memset

from crib.core.matches.match cimport Match, run_match
from crib.core.rules.cards cimport Cards
from crib.core.rules.view cimport View, legal_cards


cdef Cards ask_python(void* outsider, const View* view, uint64_t pair, int seat) noexcept nogil:
    cdef Cards cards
    with gil:
        ask, pack, errors = <tuple>outsider
        try:
            PyErr_CheckSignals()
            cards = ask(describe(pack, view, True), pair, seat)
            require_cards(cards, 2 if view.starter < 0 else 1)
            require(not cards & ~(view.hand if view.starter < 0 else legal_cards(&tables, view)))
            return cards
        except BaseException as error:
            errors.append(error)
    return 0


def play_pairs(
    tuple pack, first, second, uint64_t seed, uint64_t first_pair, unsigned int pairs, int target,
    int first_dealer_score, int first_pone_score,
):
    """Returns the Tally of core/matches/match.pxd as a dict.

    A side is a built-in player, or a function from (view's fields, pair, seat) to a mask.
    """
    cdef Match match
    cdef list errors = []
    cdef list outsiders = [(first, pack, errors), (second, pack, errors)]
    require_scores(first_dealer_score, first_pone_score, target)
    memset(&match, 0, sizeof(match))
    for side, player in enumerate((first, second)):
        if callable(player):
            match.sides[side].outsider = <void*>outsiders[side]
        else:
            match.sides[side].player = ready_player(player)
    match.fixed, match.ask, match.seed, match.target = &player_tables, ask_python, seed, target
    match.first_pair, match.pairs = first_pair, pairs
    match.scores[0], match.scores[1] = first_dealer_score, first_pone_score
    with nogil:
        run_match(&match)
    if errors:
        raise errors.pop()
    return match.tally
