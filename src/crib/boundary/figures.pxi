# An oracle's figures for each option, as the fields of an Option.

from libc.math cimport rint

from crib.core.oracles.discard cimport ThrowFigures
from crib.core.rules.cards cimport THROWS, Cards

# A win is 2 game points and a loss is 2 against, so a chance of winning counts four times over.
GAME_POINTS_PER_WIN = 4
cdef double ROUNDING = 1e-9  # exact figures that are equal can still differ in their last bits
cdef double PARTS = 1e7  # of a chance, past which its digits are noise


cdef list point_fields(
    tuple pack, dict blank, const Cards* moves, int size, const ThrowFigures* points
):
    # A copy of `blank` for each move. A lay has no hand or crib.
    cdef list options = []
    cdef int n, best = 0
    require(blank is not None)
    for n in range(size):
        best = n if points.mean[n] > points.mean[best] else best
    for n in range(size):
        fields = blank.copy()
        fields["cards"] = cards_of(pack, moves[n])
        fields["mean"], fields["margin"] = points.mean[n], points.margin[n]
        fields["tied"] = (
            points.mean[n] + points.margin[n] >= points.mean[best] - points.margin[best] - ROUNDING
        )
        if size == THROWS:
            fields["hand"], fields["crib"] = points.hand[n], points.crib[n]
        options.append(fields)
    return options


cdef inline double rounded(double chance) noexcept:
    return rint(chance * PARTS) / PARTS


def chances_from(double win, double loss, double skunk, double skunked):
    """The chances of a win, a skunk and being skunked, and the game points, from a value's sums."""
    cdef double whole = win + loss or 1, chance = win > 0
    if win and loss:  # rounding must not make a certainty
        chance = min(max(rounded(win / whole), 1 / PARTS), 1 - 1 / PARTS)
    skunk, skunked = min(rounded(skunk / whole), chance), rounded(min(skunked / whole, 1 - chance))
    return chance, skunk, skunked, rounded(GAME_POINTS_PER_WIN * (chance - 0.5) + skunk - skunked)
