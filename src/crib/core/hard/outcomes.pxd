# How a game may end, for one seat. A score is always given here as the points that a seat needs.

from crib.core.rules.game cimport skunks

cdef extern from *:
    # Skunks count for so little that they decide only where the chance of winning cannot.
    const float SKUNK_EQUITY "0.02f"
    const float LEAST_DOUBT "1e-6f"  # in an estimate: only counting makes a certainty

cdef enum:
    FULL_GAME = 121
    NEEDS = FULL_GAME + 1

cdef struct Outcome:
    float win
    float skunk    # given
    float skunked


cdef inline Outcome won(int they_need) noexcept nogil:
    return Outcome(1, skunks(they_need) > 0, 0)


cdef inline Outcome reverse(Outcome outcome) noexcept nogil:
    return Outcome(1 - outcome.win, outcome.skunked, outcome.skunk)


cdef inline void add_outcome(Outcome* total, Outcome outcome, float times) noexcept nogil:
    total.win += times * outcome.win
    total.skunk += times * outcome.skunk
    total.skunked += times * outcome.skunked


cdef inline Outcome possible(Outcome outcome, int i_need, int they_need) noexcept nogil:
    # An estimate, without what the scores rule out.
    outcome.win = min(max(outcome.win, LEAST_DOUBT), 1 - LEAST_DOUBT)
    return Outcome(
        outcome.win,
        min(outcome.skunk, outcome.win) * (skunks(they_need) > 0),
        min(outcome.skunked, 1 - outcome.win) * (skunks(i_need) > 0),
    )


cdef inline Outcome behind(Outcome outcome, float loss) noexcept nogil:
    # With about that much less chance of winning, but never none.
    cdef float kept = outcome.win / (outcome.win + loss)
    return Outcome(outcome.win * kept, outcome.skunk * kept, outcome.skunked)


cdef inline float equity(Outcome outcome) noexcept nogil:
    return outcome.win + SKUNK_EQUITY * (outcome.skunk - outcome.skunked)
