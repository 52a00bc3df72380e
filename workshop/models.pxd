# The core's HardModel, as the kernels see it.

from crib.core.hard.model cimport Model


cdef inline Model* model_of(hard) except NULL:
    return <Model*><size_t>hard.address
