# Observations: one from a view's fields, and the evaluator's chances for rows of them.

from cpython.buffer cimport PyBUF_WRITABLE
from cpython.object cimport PyObject
from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from crib.core.evaluator.lays cimport evaluate_lays
from crib.core.evaluator.search cimport Search, new_search
from crib.core.evaluator.throws cimport evaluate_throws
from crib.core.evaluator.values cimport Value
from crib.core.hard.lay cimport Policy, list_lays
from crib.core.rules cimport observation
from crib.core.rules.cards cimport (
    PACK, THROWS, Cards, list_throws, lowest_bit, ranks_of, whole_rank,
)
from crib.core.rules.observation cimport (
    NO_FAULT, OBSERVED, Observation, read_observation, write_observation,
)
from crib.core.rules.play cimport add_to_pile
from crib.core.rules.view cimport View

OBSERVATION_SIZE = OBSERVED

cdef float NEARLY_SURE = 1 - 1e-7  # rounding must not make a certainty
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


cdef void offer_chance(Cards cards, const Value* value, float* wins) noexcept nogil:
    # Each card keeps the best chance that it is offered.
    cdef float win = value.win > 0
    if value.win and value.loss:
        win = min(max(value.win / (value.win + value.loss), 1 - NEARLY_SURE), NEARLY_SURE)
    while cards:
        if not wins[lowest_bit(cards)] >= win:  # so NaN gives way
            wins[lowest_bit(cards)] = win
        cards &= cards - 1


cdef int evaluate_cards(
    Search* search, const Observation* seen, int effort, float* wins
) except -1 nogil:
    cdef const View* view = &seen.view
    cdef Value values[THROWS]
    cdef Cards throws[THROWS]
    cdef Policy lays
    cdef int n
    for n in range(52):
        wins[n] = NAN
    if view.starter < 0:
        evaluate_throws(search, view, effort, values)
        list_throws(view.hand, throws)
        for n in range(THROWS):
            if not seen.picked & ~throws[n]:
                offer_chance(throws[n] ^ seen.picked, &values[n], wins)
    else:
        evaluate_lays(search, view, effort, values, NULL)
        list_lays(&tables, &view.play, ranks_of(view.hand), &lays)
        for n in range(lays.size):
            offer_chance(view.hand & whole_rank(lays.ranks[n]), &values[n], wins)
    return 0


def observed_wins(
    HardModel hard not None, str opponent, str effort, bytes rows not None, wins, poll
):
    """Fills in 52 floats for each row, which must be sound. `poll` is as for throw_values."""
    cdef Buffer out = Buffer(wins, PyBUF_WRITABLE)
    cdef const uint8_t* given = rows
    cdef uint8_t expected[<int>OBSERVED]
    cdef int kind = OPPONENTS[opponent], how = EFFORTS[effort]
    cdef Py_ssize_t row, size = len(rows) // OBSERVED
    cdef Observation seen
    cdef Search* search
    require(out.view.len == size * 52 * <Py_ssize_t>sizeof(float))
    with nogil:
        for row in range(size):
            if read_observation(&tables, given + OBSERVED * row, &seen, expected) != NO_FAULT:
                with gil:
                    require(False)
            search = new_search(hard.model, kind)
            if not search:
                raise MemoryError
            try:
                search.poller.poll = <PyObject*>poll
                evaluate_cards(search, &seen, how, <float*>out.view.buf + 52 * row)
            finally:
                free(search)
