"""The boundary between Python and the kernels. Private: use the names in `crib`.

Card sets come in as bit masks, and go out as members of the caller's `pack` of 52 objects. The
kernels' enumerations go out by name. The library checks input and words the errors; the checks here
only keep the kernels safe. The first seven parts serve the rest.
"""

include "boundary/arguments.pxi"
include "boundary/tables.pxi"
include "boundary/answers.pxi"
include "boundary/plain_cards.pxi"
include "boundary/figures.pxi"
include "boundary/hard.pxi"
include "boundary/players.pxi"

include "boundary/scoring.pxi"
include "boundary/throwing.pxi"
include "boundary/throwing_many.pxi"
include "boundary/laying.pxi"
include "boundary/evaluating.pxi"
include "boundary/observations.pxi"
include "boundary/game.pxi"
include "boundary/gains.pxi"
include "boundary/matches.pxi"
include "boundary/stepping.pxi"
