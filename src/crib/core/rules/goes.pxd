# Who says go. A seat that holds cards and can lay none says so once a count, and not at 31.

from crib.core.rules.play cimport Play

cdef struct Goes:
    int said      # bit n is set if the other seat said go after card n
    bint lays_on  # the seat that laid last is to lay again, on the same count


cdef inline void note_go(
    Goes* goes, int position, const Play* laid, const Play* passed, bint other_has_cards
) noexcept nogil:
    # From the play after the card at that position, before and after pass_turn.
    cdef bint keeps_turn = passed.turn == laid.turn, restarts = passed.count == 0
    cdef bint is_stuck = other_has_cards & (keeps_turn | restarts) & (laid.count != 31)
    goes.said |= (is_stuck & (not goes.lays_on)) << position
    goes.lays_on = keeps_turn & (not restarts)
