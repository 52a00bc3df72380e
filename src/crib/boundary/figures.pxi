# An oracle's points for each option.

cimport cython
from cpython.object cimport PyObject, PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem

from crib.core.oracles.discard cimport ThrowFigures
from crib.core.rules.cards cimport THROWS, Cards

cdef extern from "Python.h":
    object PyType_GenericNew(type kind, PyObject* arguments, PyObject* options)

cdef double ROUNDING = 1e-9  # exact figures that are equal can still differ in their last bits


@cython.final
@cython.no_gc
cdef class Figures:
    """The throws in the order of list_throws, or the legal cards from the lowest."""

    cdef tuple pack
    cdef int size
    cdef Cards cards[THROWS]
    cdef ThrowFigures points  # a lay has no hand or crib
    cdef int best_first[THROWS]

    cdef void rank(self) noexcept:
        cdef int place, other, ahead
        cdef const double* means = self.points.mean
        for place in range(self.size):
            ahead = 0
            for other in range(place):
                ahead += means[other] >= means[place]
            for other in range(place + 1, self.size):
                ahead += means[other] > means[place]
            self.best_first[ahead] = place

    def __len__(self):
        return self.size

    @property
    def order(self):
        """The places, with the most points first."""
        return [self.best_first[n] for n in range(self.size)]

    cpdef dict fields(self, int place, dict blank):
        """A copy of `blank`, with that option's cards and points."""
        require(blank is not None)
        cdef dict fields = blank.copy()
        cdef const ThrowFigures* points = &self.points
        cdef int best = self.best_first[0]
        cdef double least = points.mean[best] - points.margin[best] - ROUNDING
        require(0 <= place < self.size)
        fields["cards"] = cards_of(self.pack, self.cards[place])
        fields["mean"], fields["margin"] = points.mean[place], points.margin[place]
        fields["tied"] = points.mean[place] + points.margin[place] >= least
        if self.size == THROWS:
            fields["hand"], fields["crib"] = points.hand[place], points.crib[place]
        return fields

    def options_as(self, type kind not None, /):
        """Instances of that class, in `order`. All their fields but the points are None."""
        cdef dict blank = dict.fromkeys(kind._names)
        cdef tuple options = PyTuple_New(self.size)
        cdef int n
        require(PyType_GetSlot(kind, Py_tp_new) == PyType_GetSlot(object, Py_tp_new))
        for n in range(self.size):
            option = PyType_GenericNew(kind, NULL, NULL)
            PyObject_GenericSetAttr(option, "__dict__", self.fields(self.best_first[n], blank))
            Py_INCREF(option)
            PyTuple_SetItem(options, n, option)  # takes over the reference
        return options
