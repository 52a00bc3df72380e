# Lets a long search hear Ctrl-C, or a deadline.

from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject

cdef enum:
    # Work is counted in hands visited. So much takes a few milliseconds.
    WORK_BETWEEN_POLLS = 40000

cdef struct Poller:
    PyObject* poll  # called now and then, and may raise; None hears only Ctrl-C, NULL nothing
    long long work
    long long next_poll


cdef inline int poll_now(Poller* poller) except -1 nogil:
    poller.next_poll = poller.work + WORK_BETWEEN_POLLS
    with gil:
        PyErr_CheckSignals()
        if <object>poller.poll is not None:
            (<object>poller.poll)()
    return 0


cdef inline int add_work(Poller* poller, int work) except -1 nogil:
    poller.work += work
    if poller.poll and poller.work > poller.next_poll:
        poll_now(poller)
    return 0
