# Observations: one from a view's fields, and the way back.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.rules cimport observation
from crib.core.rules.cards cimport PACK, Cards
from crib.core.rules.observation cimport (
    NO_FAULT, OBSERVED, Observation, read_observation, write_observation,
)
from crib.core.rules.play cimport add_to_pile
from crib.core.rules.view cimport View

OBSERVATION_SIZE = OBSERVED

cdef dict OBSERVATION_FAULTS = {
    observation.BAD_CARDS: "cards", observation.BAD_SCORES: "scores",
    observation.BAD_ORDER: "order", observation.BAD_PLAY: "play",
    observation.NOT_TO_MOVE: "not to move",
}


def observation_of(
    Cards hand, Cards kept, Cards threw, int starter, bytes played not None, int piled, int goes,
    unsigned char opponent_cards, bint dealer, unsigned char mine, unsigned char theirs,
    unsigned char target,
):
    """The last `piled` of the cards played make the count. The starter is -1 until it is turned."""
    cdef bytearray row = bytearray(<int>OBSERVED)
    cdef Observation seen
    cdef View* view = &seen.view
    cdef int card
    require(not (hand | threw) & ~PACK and starter < 52 and len(played) <= 8)
    memset(&seen, 0, sizeof(seen))
    for card in played:
        require(card < 52)
        if view.laid + piled >= len(played):
            add_to_pile(&view.play, card >> 2)
        view.played |= <uint64_t>card << 8 * view.laid
        view.laid += 1
    view.hand, view.kept, view.threw, view.starter, view.goes = hand, kept, threw, starter, goes
    view.dealer, view.my_score, view.their_score, view.target = dealer, mine, theirs, target
    seen.opponent_cards = opponent_cards
    write_observation(&seen, <uint8_t*><char*>row)
    return row


def first_bad_observation(bytes rows not None):
    """None, or (row, the fault's name), or (row, (a place, the number that it should hold))."""
    cdef const uint8_t* given = rows
    cdef uint8_t expected[<int>OBSERVED]
    cdef Observation seen
    cdef Py_ssize_t row, size = len(rows) // OBSERVED
    cdef int fault = NO_FAULT
    with nogil:
        for row in range(size):
            fault = read_observation(&tables, given + OBSERVED * row, &seen, expected)
            if fault != NO_FAULT:
                break
    if fault == NO_FAULT:
        return None
    return row, (fault, expected[fault]) if fault < OBSERVED else OBSERVATION_FAULTS[fault]


def observed(tuple pack, bytes row not None):
    """The fields of a sound row's view, and the first card of its throw if that is picked."""
    cdef uint8_t expected[<int>OBSERVED]
    cdef Observation seen
    require(len(row) == OBSERVED and read_observation(&tables, row, &seen, expected) == NO_FAULT)
    return describe(pack, &seen.view, True), cards_of(pack, seen.picked)
