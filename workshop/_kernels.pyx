"""The kernels that only the workshop needs. They trust their callers more than the core does."""

import numpy as np

include "solving.pxi"
include "training.pxi"
