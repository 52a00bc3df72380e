# The look-up tables that every kernel reads. Each is filled by the file that owns its rule.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from crib.core.rules.cards cimport Ranks, RankSet

cdef extern from "dispatch.h" nogil:
    enum:
        PORTABLE
        AVX2
        AVX512
    int widest_path()

cdef enum:
    # How many multisets there are of two, three, four and six ranks.
    PAIRS = 91
    TRIPLES = 455
    KEEPS = 1820
    SIXES = 18564
    NO_STARTER = 13

cdef struct Split:
    # A multiset with one card taken out.
    uint16_t rest
    uint8_t rank
    uint8_t repeats  # how many earlier cards have that rank

cdef struct Tables:
    int path                             # the vector instructions in use
    # multisets.pxd
    uint16_t place[6][16]                # [position when sorted][rank], summing to an index
    int multisets[5]                     # how many there are of each size
    Ranks multiset[5][KEEPS]             # [size][index]
    uint16_t grown[4][13][TRIPLES]       # [size][rank][index]: the index with that rank added
    Split splits[4][KEEPS][4]            # [size - 1][index][position when sorted]
    uint16_t joined[PAIRS][PAIRS]        # the index of two pairs together
    # show.pxd
    uint8_t show[KEEPS][16]              # [four ranks][starter's rank or NO_STARTER]
    # play.pxd
    uint64_t pile_points[4096]           # [last three cards]: a nibble for each next rank
    uint64_t count_points[32]            # [count]: the same
    uint64_t fits[32]                    # [count]: a full nibble for each rank that may be laid
    # medium.pxd
    RankSet safe[32]                     # [count]: ranks that leave no 5, 10 or 21
