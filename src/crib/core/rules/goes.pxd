# The goes that were said, which every seat can tell from the order of the cards.

from crib.core.rules.cards cimport card_bit, value_of
from crib.core.rules.view cimport View, played_card


cdef inline bint laid_it(const View* view, int position) noexcept nogil:
    return view.kept & card_bit(played_card(view, position)) != 0


cdef inline int goes_said(const View* view, bint on_turn) noexcept nogil:
    # Bit n is set if the other seat said go after card n. A seat that holds cards and can lay none
    # says so once a count, and not at 31. Bit n of each mask here is about card n, too.
    cdef int n, mine = 0, ends_count = 0, lays_on, at_31 = 0, other_is_out = 0
    cdef int value, own, own_cards = 0, count = 0, restarts, last = 1 << view.laid >> 1
    for n in range(view.laid):
        own, value = laid_it(view, n), value_of(played_card(view, n) >> 2)
        restarts = count + value > 31
        count = value + (count & restarts - 1)
        other_is_out |= ((n - own_cards if own else own_cards) == 4) << n
        ends_count |= restarts << n >> 1
        at_31 |= (count == 31) << n
        mine |= own << n
        own_cards += own
    ends_count |= last * (view.play.count == 0)
    mine |= (on_turn != 0) << view.laid
    lays_on = ~(mine ^ mine >> 1) & ~ends_count & (1 << view.laid) - 1
    return (ends_count | lays_on) & ~(lays_on << 1 | at_31 | other_is_out)
