"""The boundary between Python and the kernels. Private: use the names in `crib`.

Card sets cross as bit masks. The library checks input and words the errors; the checks here only
keep the kernels safe. The first three parts serve the rest.
"""

cdef extern from "quick_import.h":
    pass

include "boundary/arguments.pxi"
include "boundary/knowledge.pxi"
include "boundary/answers.pxi"

include "boundary/scoring.pxi"
include "boundary/throwing.pxi"
include "boundary/laying.pxi"
include "boundary/game.pxi"
include "boundary/matches.pxi"
include "boundary/training.pxi"
