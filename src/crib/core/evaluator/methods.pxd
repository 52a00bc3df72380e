# Which method answers a question, at each effort.

from crib.core.hard.throw_policy cimport DEAL_REACH
from crib.core.rules.view cimport View, opponent_holds

cdef enum:
    QUICK, NORMAL, DEEP

cdef enum:
    LEARNT         # the networks' value
    COARSE_SEARCH  # the searches differ by resolution_of
    ROUGH_SEARCH
    FINE_SEARCH
    SOLVED_SEARCH  # against a solution of the rest of the play

cdef enum:
    FEW_HIDDEN = 2  # so many cards are quick to search, and the network has no value for them


cdef inline int method_for(const View* view, int effort) noexcept nogil:
    cdef int to_go = view.target - max(view.my_score, view.their_score)
    if view.starter < 0:
        return FINE_SEARCH if effort == DEEP else LEARNT
    if effort == DEEP:
        return SOLVED_SEARCH if to_go <= DEAL_REACH else FINE_SEARCH
    if effort == NORMAL:
        return ROUGH_SEARCH
    return COARSE_SEARCH if opponent_holds(view) <= FEW_HIDDEN else LEARNT


cdef inline float resolution_of(int method) noexcept nogil:
    # A hand that is less likely than this is not worth a call to the network.
    return 3e-5 if method >= FINE_SEARCH else 3e-4 if method == ROUGH_SEARCH else 1
