# Figures for rows of hands. A row has six bytes of `hands` and one of `dealers`, and gets 15
# doubles, for the throws in the order of their places in the row.

from cpython.buffer cimport PyBUF_WRITABLE
from libc.stdint cimport uint8_t

from crib.core.oracles.corrections cimport Corrections
from crib.core.oracles.discard cimport ThrowFigures, exact_discards
from crib.core.oracles.rule_odds cimport RankOdds
from crib.core.rules.cards cimport THROWS, Cards, card_bit, count_cards, is_hand, list_throws
from crib.core.rules.multisets cimport index_of_cards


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


def throw_means(
    bytes hands not None, bytes dealers not None, Strategy opponent, HardModel pegger, means
):
    """Fills in the exact means, with each keep's pegging if there is a `pegger`.

    Neighbours with the same ranks and seat share work.
    """
    cdef Buffer out = Buffer(means, PyBUF_WRITABLE)
    cdef const uint8_t* cards = hands
    cdef const uint8_t* deals = dealers
    cdef const Corrections* exact[2]  # the opponent's, by my seat
    cdef RankOdds by_ranks
    cdef ThrowFigures figures
    cdef int options[THROWS]
    cdef Cards throws[THROWS]
    cdef Cards hand
    cdef Py_ssize_t row, n, rows = len(dealers)
    cdef int seat
    require(len(hands) == 6 * rows and out.view.len == rows * THROWS * 8)
    for seat in set(dealers):
        require(seat < 2)
        exact[seat] = rule_corrections(opponent, not seat)
    by_ranks.corrections = NULL
    with nogil:
        for row in range(rows):
            seat, hand = deals[row], read_six(cards + 6 * row, options)
            exact_discards(&tables, exact[seat], hand, seat, &by_ranks, &figures)
            if pegger is not None:
                list_throws(hand, throws)
                for n in range(THROWS):
                    figures.mean[n] += pegger.model.learnt.pegging[seat][
                        index_of_cards(&tables, hand ^ throws[n], 4)
                    ]
            for n in range(THROWS):
                (<double*>out.view.buf)[THROWS * row + n] = figures.mean[options[n]]
