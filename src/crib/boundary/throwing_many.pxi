# Figures for rows of hands. A row has six bytes of `hands`, one of `dealers` and two of `scores`,
# and gets 15 doubles, for the throws in the order of their places in the row.

from cpython.buffer cimport PyBUF_WRITABLE
from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc

from crib.core.hard.player cimport needs_by_seat
from crib.core.hard.throw cimport Throws, count_throws, judge_throws
from crib.core.oracles.corrections cimport Corrections
from crib.core.oracles.discard cimport ThrowFigures, exact_discards
from crib.core.oracles.rule_odds cimport RankOdds
from crib.core.rules.cards cimport THROWS, Cards, card_bit, count_cards, is_hand
from crib.core.rules.view cimport View


cdef Cards read_six(const uint8_t* cards, int* options) except 0 nogil:
    # Also gives each throw's number in list_throws.
    cdef int places[6]
    cdef Cards hand = 0
    cdef int first, second, low, high
    for first in range(6):
        places[first] = min(cards[first], 63)
        hand |= card_bit(places[first])
    if not is_hand(hand, 6):
        with gil:
            require(False)
    for first in range(6):
        places[first] = count_cards(hand & card_bit(places[first]) - 1)
    for first in range(5):
        for second in range(first + 1, 6):
            low, high = min(places[first], places[second]), max(places[first], places[second])
            options[0] = low * (9 - low) // 2 + high - 1
            options += 1
    return hand


def throw_means(bytes hands not None, bytes dealers not None, who, means):
    """Fills in the exact means. Neighbours with the same ranks and seat share work."""
    cdef Buffer out = Buffer(means, PyBUF_WRITABLE)
    cdef const uint8_t* cards = hands
    cdef const uint8_t* deals = dealers
    cdef const Corrections* exact[2]  # the opponent's, by my seat
    cdef RankOdds by_ranks
    cdef ThrowFigures figures
    cdef int options[THROWS]
    cdef Py_ssize_t row, n, rows = len(dealers)
    cdef int seat
    require(len(hands) == 6 * rows and out.view.len == rows * THROWS * 8)
    for seat in set(dealers):
        require(seat < 2)
        exact[seat] = rule_corrections(who, not seat)
    by_ranks.corrections = NULL
    with nogil:
        for row in range(rows):
            seat = deals[row]
            exact_discards(
                &tables, exact[seat], read_six(cards + 6 * row, options), seat, &by_ranks, &figures
            )
            for n in range(THROWS):
                (<double*>out.view.buf)[THROWS * row + n] = figures.mean[options[n]]


def throw_wins(
    HardModel hard not None, bytes hands not None, bytes dealers not None, bytes scores not None,
    int target, wins,
):
    """Fills in the chances of winning that HardModel.throw_chances gives."""
    cdef Buffer out = Buffer(wins, PyBUF_WRITABLE)
    cdef const uint8_t* cards = hands
    cdef const uint8_t* deals = dealers
    cdef const uint8_t* pairs = scores
    cdef Throws* throws
    cdef View view
    cdef int options[THROWS]
    cdef int needs[2]
    cdef Py_ssize_t row, n, rows = len(dealers)
    require(len(hands) == 6 * rows and len(scores) == 2 * rows)
    require(out.view.len == rows * THROWS * 8)
    for row in range(rows):
        require_scores(pairs[2 * row], pairs[2 * row + 1], target)
    throws = <Throws*>malloc(sizeof(Throws))
    if not throws:
        raise MemoryError
    try:
        with nogil:
            for row in range(rows):
                view.hand, view.dealer = read_six(cards + 6 * row, options), deals[row] != 0
                view.my_score, view.their_score = pairs[2 * row], pairs[2 * row + 1]
                view.target = target
                needs_by_seat(&view, needs)
                count_throws(hard.model, view.hand, view.dealer, throws)
                judge_throws(hard.model, view.hand, view.dealer, needs, throws)
                for n in range(THROWS):
                    (<double*>out.view.buf)[THROWS * row + n] = (
                        throws.options[options[n]].outcome.win
                    )
    finally:
        free(throws)
