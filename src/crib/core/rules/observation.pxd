# A view as a row of bytes, for agents, and the way back. docs/python.md says what each place holds.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from crib.core.rules.cards cimport (
    Cards, card_bit, count_cards, is_hand, list_cards, lowest_bit,
)
from crib.core.rules.history cimport (
    NOTHING_TO_LAY, SOUND, THEIR_TURN, History, complete_view, read_history,
)
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View, cards_in_pile, laid_it, opponent_holds, played_card

cdef enum:
    # Where each part begins.
    HAND_AT = 0
    THREW_AT = 52
    STARTER_AT = 104
    MY_LAYS_AT = 156
    THEIR_LAYS_AT = 208
    GOES_AT = 260
    COUNT_AT = 268
    PILE_AT, TO_THROW_AT, OPPONENT_CARDS_AT, DEALER_AT, MY_SCORE_AT, THEIR_SCORE_AT, TARGET_AT
    OBSERVED

cdef enum:
    # What is wrong with a row. A fault below OBSERVED is a place that contradicts the rest.
    NO_FAULT = -1
    BAD_CARDS = OBSERVED
    BAD_SCORES, BAD_ORDER, BAD_PLAY, NOT_TO_MOVE

cdef struct Observation:
    View view
    Cards picked  # the first card of a throw, which is still in the view's hand
    int opponent_cards


cdef inline void mark(Cards cards, int most, uint8_t* row) noexcept nogil:
    # Always `most` turns, since no processor predicts the size of a hand.
    cdef int _card
    for _card in range(most):
        row[lowest_bit(cards | card_bit(51))] |= cards != 0
        cards &= cards - 1


cdef inline Cards marked(const uint8_t* row) noexcept nogil:
    cdef Cards cards = 0
    cdef int card
    for card in range(52):
        cards |= <Cards>(row[card] != 0) << card
    return cards


cdef inline void write_observation(const Observation* seen, uint8_t* row) noexcept nogil:
    # The row must hold zeros.
    cdef const View* view = &seen.view
    cdef int n
    mark(view.hand ^ seen.picked, 6, row + HAND_AT)
    mark(view.threw | seen.picked, 2, row + THREW_AT)
    row[STARTER_AT + max(view.starter, 0)] = view.starter >= 0
    for n in range(view.laid):
        row[THEIR_LAYS_AT - 52 * laid_it(view, n) + played_card(view, n)] = n + 1
        row[GOES_AT + n] = view.goes >> n & 1
    row[COUNT_AT], row[PILE_AT] = view.play.count, cards_in_pile(view)
    row[TO_THROW_AT] = 2 - count_cards(view.threw | seen.picked)
    row[OPPONENT_CARDS_AT] = seen.opponent_cards
    row[DEALER_AT], row[TARGET_AT] = view.dealer, view.target
    row[MY_SCORE_AT], row[THEIR_SCORE_AT] = view.my_score, view.their_score


cdef inline int read_lays(
    const Tables* t, const uint8_t* row, Cards laid, View* view
) noexcept nogil:
    cdef int cards[52]
    cdef int n, position, fault, taken = 0
    cdef History history
    view.laid = list_cards(laid, cards)
    for n in range(view.laid):
        position = max(row[MY_LAYS_AT + cards[n]], row[THEIR_LAYS_AT + cards[n]]) - 1
        if not 0 <= position < min(view.laid, 8) or taken >> position & 1:
            return BAD_ORDER
        taken |= 1 << position
        view.played |= <uint64_t>cards[n] << 8 * position
    fault = read_history(t, view, 0, &history)
    if fault in (THEIR_TURN, NOTHING_TO_LAY) and history.position == view.laid:
        return NOT_TO_MOVE
    if fault != SOUND:
        return BAD_PLAY
    complete_view(&history, view)
    return NO_FAULT


cdef inline int read_cards(const Tables* t, const uint8_t* row, Observation* seen) noexcept nogil:
    cdef Cards hand = marked(row + HAND_AT), threw = marked(row + THREW_AT)
    cdef Cards turned = marked(row + STARTER_AT)
    cdef Cards mine = marked(row + MY_LAYS_AT), theirs = marked(row + THEIR_LAYS_AT)
    cdef Cards own = hand | threw | mine
    cdef int fault
    if not is_hand(own, 6) or hand & threw or mine & (hand | threw):
        return BAD_CARDS
    if not turned:
        if mine or theirs or count_cards(threw) > 2:
            return BAD_CARDS
        seen.view.hand, seen.view.starter, seen.picked = own, -1, threw
        seen.opponent_cards = 4 if row[OPPONENT_CARDS_AT] == 4 else 6
        return NOT_TO_MOVE if count_cards(threw) == 2 else NO_FAULT
    if not is_hand(turned, 1) or not is_hand(threw, 2) or own & theirs or turned & (own | theirs):
        return BAD_CARDS
    seen.view.kept, seen.view.threw, seen.view.starter = own ^ threw, threw, lowest_bit(turned)
    fault = read_lays(t, row, mine | theirs, &seen.view)
    seen.opponent_cards = opponent_holds(&seen.view)
    return fault


cdef inline int read_observation(
    const Tables* t, const uint8_t* row, Observation* seen, uint8_t* expected
) noexcept nogil:
    # Any bytes may be given. They are sound if a seat that is to move would be shown just those,
    # so the row is written again into `expected`, and compared.
    cdef View* view = &seen.view
    cdef int place, fault
    memset(seen, 0, sizeof(Observation))
    view.dealer, view.target = row[DEALER_AT] != 0, row[TARGET_AT]
    view.my_score, view.their_score = row[MY_SCORE_AT], row[THEIR_SCORE_AT]
    fault = read_cards(t, row, seen)
    if fault != NO_FAULT:
        return fault
    if view.target not in (61, 121) or max(view.my_score, view.their_score) >= view.target:
        return BAD_SCORES
    memset(expected, 0, OBSERVED)
    write_observation(seen, expected)
    for place in range(OBSERVED):
        if row[place] != expected[place]:
            return place
    return NO_FAULT
