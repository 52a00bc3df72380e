# Matches, and the places in them for a player and a watcher written in Python.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.matches.match cimport Match, MatchGame, Tally, play_alone, run_match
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


cdef bint tell_python(void* watcher, uint64_t pair, int swapped, Cards cards) noexcept nogil:
    with gil:
        watch, pack, errors = <tuple>watcher
        try:
            watch(2 * pair + swapped, cards_of(pack, cards))
            return True
        except BaseException as error:
            errors.append(error)
    return False


def play_pairs(
    tuple pack, first, second, uint64_t seed, uint64_t first_pair, unsigned int pairs, int target,
    int first_dealer_score, int first_pone_score, watch=None, bint by_pair=False, only=None,
):
    """Returns the match's Tally as a list of counts, and with `by_pair` its `won`.

    A side is a Strategy, or a function from (view's fields, pair, seat) to a mask. `watch`
    is given (game counted from 0, cards) at each move. `only` is the one game, 0 or 1, to play.
    """
    cdef Match match
    cdef MatchGame one
    cdef int swapped
    cdef list errors = []
    cdef list outsiders = [(first, pack, errors), (second, pack, errors), (watch, pack, errors)]
    cdef bytearray won = bytearray(pairs if by_pair else 0)
    require_scores(first_dealer_score, first_pone_score, target)
    memset(&match, 0, sizeof(match))
    for side, player in enumerate((first, second)):
        if isinstance(player, Strategy):
            match.sides[side].player = (<Strategy>player).ready_player()
        else:
            require(callable(player))
            match.sides[side].outsider = <void*>outsiders[side]
    if watch is not None:
        match.tell, match.watcher = tell_python, <void*>outsiders[2]
    if by_pair:
        match.won = <uint8_t*><char*>won
    match.fixed, match.ask, match.seed, match.target = &player_tables, ask_python, seed, target
    match.first_pair, match.pairs = first_pair, pairs
    match.scores[0], match.scores[1] = first_dealer_score, first_pone_score
    if only is None:
        with nogil:
            run_match(&match)
    else:
        swapped = bool(only)
        with nogil:
            play_alone(&match, first_pair, swapped, &one)
    if errors:
        raise errors.pop()
    return [(<long long*>&match.tally)[n] for n in range(sizeof(Tally) // sizeof(long long))], won


def named_tally(list counts not None):
    """The Tally of core/matches/match.pxd as a dict."""
    cdef Tally tally
    cdef size_t n
    require(<size_t>len(counts) * sizeof(long long) == sizeof(Tally))
    for n in range(sizeof(Tally) // sizeof(long long)):
        (<long long*>&tally)[n] = counts[n]
    return tally
