# The goes that were said, which every seat can tell from the order of the cards.

from crib.core.rules.cards cimport card_bit, value_of
from crib.core.rules.view cimport View, played_card


cdef inline bint laid_it(const View* view, int position) noexcept nogil:
    return view.kept & card_bit(played_card(view, position)) != 0


cdef inline int goes_said(const View* view, bint on_turn) noexcept nogil:
    # Bit n is set if the other seat said go after card n. A seat that holds cards and can lay none
    # says so once a count, and not at 31.
    cdef int left[2]
    cdef int position, goes = 0, count = 0, last = -1
    cdef bint mine, restarts, lays_on
    left[0] = left[1] = 4
    for position in range(view.laid):
        mine = laid_it(view, position)
        left[mine] -= 1
        count += value_of(played_card(view, position) >> 2)
        if position + 1 < view.laid:
            restarts = count + value_of(played_card(view, position + 1) >> 2) > 31
            lays_on = laid_it(view, position + 1) == mine
        else:
            restarts, lays_on = not view.play.count, on_turn == mine
        if (restarts or lays_on) and left[1 - mine] and count != 31 and last != mine:
            goes |= 1 << position
        count, last = 0 if restarts else count, -1 if restarts else mine
    return goes
