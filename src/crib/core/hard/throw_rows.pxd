# The rows of the network that judges the throws. throw.pxd picks them.

from crib.core.hard.outcomes cimport NEEDS
from crib.core.rules.tables cimport PAIRS, TRIPLES

cdef enum:
    FINE = 144       # rows for the points that a seat will lack, from -SURPLUS up
    SURPLUS = 22
    COARSE = 24      # and for the same in sixes, which teaches neighbouring scores together
    # Where each family of features begins. Each has rows for pone, the dealer, and in the first
    # four for the dealer before the cards are dealt.
    BEFORE_THE_DEAL = 2
    I_NEED = 0
    THEY_NEED = I_NEED + 3 * NEEDS
    I_LACK_ROUGHLY = THEY_NEED + 3 * NEEDS
    THEY_LACK_ROUGHLY = I_LACK_ROUGHLY + 3 * COARSE
    I_LACK = THEY_LACK_ROUGHLY + 3 * COARSE
    THEY_LACK = I_LACK + 2 * FINE
    AFTER_HAND = THEY_LACK + 2 * FINE
    KEPT = AFTER_HAND + 2 * FINE
    THROWN = KEPT + 2 * PAIRS
    THREE_KEPT = THROWN + 2 * PAIRS
    THROW_ROWS = THREE_KEPT + 2 * TRIPLES
