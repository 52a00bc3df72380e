# Kernel structs as Python values.

from cpython.object cimport PyObject, PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_GetItem, PyTuple_New, PyTuple_SetItem

from crib.core.rules.cards cimport PACK, Cards, list_cards
from crib.core.rules.show cimport FIFTEEN, FLUSH, NOBS, PAIR, RUN, THIRTY_ONE, Call
from crib.core.rules.view cimport (
    UNTOLD, View, cards_in_pile, laid_it, legal_cards, opponent_holds, played_card,
)

cdef extern from "Python.h":
    object PyType_GenericNew(type kind, PyObject* arguments, PyObject* options)

cdef dict CALL_KINDS = {
    FIFTEEN: "fifteen", PAIR: "pair", RUN: "run", FLUSH: "flush", NOBS: "nobs",
    THIRTY_ONE: "thirty-one",
}
cdef dict BLANK_VIEW = {
    "hand": (), "legal": (), "kept": (), "threw": (), "starter": None, "played": (), "pile": (),
    "count": 0, "opponent_cards": 4, "dealer": False, "scores": (0, 0), "target": 0, "history": (),
}
cdef tuple steps = (None,) * 106


def use_steps(tuple given not None):
    """What a view's history is made of: the opponent's 52 lays and its go, then the seat's own."""
    global steps
    require(len(given) == 106)
    steps = given


cpdef object instance_of(type kind, dict fields):
    """A dataclass that takes over this dict of all its fields. Its `__init__` is far slower."""
    require(kind is not None)
    require(PyType_GetSlot(kind, Py_tp_new) == PyType_GetSlot(object, Py_tp_new))
    made = PyType_GenericNew(kind, NULL, NULL)
    PyObject_GenericSetAttr(made, "__dict__", fields)
    return made


def instances_of(type kind, rows):
    return tuple([instance_of(kind, fields) for fields in rows])


cdef object card_object(tuple pack, int card):
    require(pack is not None and len(pack) == 52)
    return pack[card]


cdef tuple items_at(tuple items, const int* places, int size):
    # A view holds seven of these, so they are not built by way of a list.
    cdef tuple chosen = PyTuple_New(size)
    cdef int n
    for n in range(size):
        item = <object>PyTuple_GetItem(items, places[n])
        Py_INCREF(item)
        PyTuple_SetItem(chosen, n, item)  # takes over the reference
    return chosen


cdef tuple card_tuple(tuple pack, const int* listed, int size):
    require(pack is not None and len(pack) == 52)
    return items_at(pack, listed, size)


cdef tuple cards_of(tuple pack, Cards cards):
    cdef int listed[64]
    return card_tuple(pack, listed, list_cards(cards & PACK, listed))


cdef list list_calls(const Call* calls, int size):
    return [(CALL_KINDS[calls[n].kind], calls[n].points, calls[n].places) for n in range(size)]


cdef tuple history_of(const View* view):
    cdef int listed[16]
    cdef int n, size = 0
    for n in range(view.laid):
        listed[size] = 53 * laid_it(view, n) + played_card(view, n)
        listed[size + 1] = 53 * (not laid_it(view, n)) + 52
        size += 1 + (view.goes >> n & 1)
    return items_at(steps, listed, size)


cdef dict describe(tuple pack, const View* view, bint on_turn):
    cdef int laid[8]
    cdef int n, piled = cards_in_pile(view)
    cdef Cards legal = legal_cards(&tables, view) if on_turn else 0
    cdef dict fields = BLANK_VIEW.copy()  # far quicker than growing a new one
    for n in range(view.laid):
        laid[n] = played_card(view, n)
    fields["hand"] = hand = cards_of(pack, view.hand)
    if view.kept:
        fields["kept"] = hand if view.kept == view.hand else cards_of(pack, view.kept)
        fields["threw"] = cards_of(pack, view.threw)
    if view.starter >= 0:
        fields["legal"] = hand if legal == view.hand else cards_of(pack, legal)
        fields["starter"] = None if view.starter == UNTOLD else card_object(pack, view.starter)
        fields["opponent_cards"] = opponent_holds(view)
    elif not view.dealer:
        fields["opponent_cards"] = 6
    if view.laid:
        fields["played"] = played = card_tuple(pack, laid, view.laid)
        fields["pile"] = played if piled == view.laid else played[view.laid - piled:]
        fields["count"] = view.play.count
        fields["history"] = history_of(view)
    fields["dealer"] = view.dealer
    fields["scores"] = view.my_score, view.their_score
    fields["target"] = view.target
    return fields
