# The rows of the network that judges the lays. lay_features.pxd picks them.

from crib.core.rules.tables cimport PAIRS, TRIPLES

cdef enum:
    PARTS = 1 + 13 + PAIRS + TRIPLES  # the multisets of up to three ranks
    SCALE = 96       # rows for a number of points needed
    COARSE = 16      # and for the same in sixes, which teaches neighbouring scores together
    SURPLUS = 4      # a show that is enough leaves a need below zero
    GRADES = 6       # see grades_for
    # Where each family of features begins. Most have a row for each seat, or each number held.
    THEY_NEED = 0
    THEY_LACK = THEY_NEED + 2 * SCALE        # once their likely show is counted
    THEY_LACK_ROUGHLY = THEY_LACK + 2 * SCALE
    I_LACK_ROUGHLY = THEY_LACK_ROUGHLY + 2 * COARSE
    CRIB = I_LACK_ROUGHLY + 2 * COARSE
    THEY_LAID = CRIB + 2 * COARSE
    I_LAID = THEY_LAID + 2 * PARTS
    STARTER = I_LAID + 2 * PARTS
    HELD = STARTER + 13
    THEIR_TIERS = HELD + 2 * 25
    I_NEED = THEIR_TIERS + 14                # the rest are by option, once it is laid
    I_LACK = I_NEED + 2 * SCALE              # with my hand counted
    I_LACK_AFTER_CRIB = I_LACK + 2 * SCALE
    POINTS = I_LACK_AFTER_CRIB + SCALE
    SOLVED = POINTS + 16
    PILE = SOLVED + 3 * 4
    REST = PILE + 32 * 13
    REST_BY_COUNT = REST + 2 * PARTS
    REST_BY_TOP = REST_BY_COUNT + 32 * 13
    EXCHANGE = REST_BY_TOP + 13 * 13 * 3     # their reply, and my answer to it
    REPLIES = EXCHANGE + 3 * GRADES * GRADES  # the same, by the rank of the reply
    NO_REPLY = REPLIES + 2 * 13 * GRADES * GRADES
    LAY_ROWS = NO_REPLY + 3 * 2 * GRADES
