# Kernel structs as Python values.

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem

from crib.core.rules.cards cimport PACK, Cards, count_cards, list_cards, ranks_present
from crib.core.rules.goes cimport goes_said, laid_it
from crib.core.rules.show cimport FIFTEEN, FLUSH, NOBS, PAIR, RUN, THIRTY_ONE, Call
from crib.core.rules.view cimport View, legal_cards, opponent_holds, played_card

cdef dict CALL_KINDS = {
    FIFTEEN: "fifteen", PAIR: "pair", RUN: "run", FLUSH: "flush", NOBS: "nobs",
    THIRTY_ONE: "thirty-one",
}
cdef tuple steps = (None,) * 106


def use_steps(tuple given not None):
    """What a view's history is made of: the opponent's 52 lays and its go, then the seat's own."""
    global steps
    require(len(given) == 106)
    steps = given


cdef object card_object(tuple pack, int card):
    require(pack is not None and len(pack) == 52)
    return pack[card]


cdef tuple card_tuple(tuple pack, const int* listed, int size):
    # A view holds six of these, so they are not built by way of a list.
    cdef tuple cards = PyTuple_New(size)
    require(pack is not None and len(pack) == 52)
    for n in range(size):
        card = pack[listed[n]]
        Py_INCREF(card)
        PyTuple_SetItem(cards, n, card)  # takes over the reference
    return cards


cdef tuple cards_of(tuple pack, Cards cards):
    cdef int listed[64]
    return card_tuple(pack, listed, list_cards(cards & PACK, listed))


cdef list list_calls(const Call* calls, int size):
    return [(CALL_KINDS[calls[n].kind], calls[n].points, calls[n].places) for n in range(size)]


cdef tuple history_of(const View* view, bint on_turn):
    cdef int n, goes = goes_said(view, on_turn)
    cdef list history = []
    for n in range(view.laid):
        history.append(steps[53 * laid_it(view, n) + played_card(view, n)])
        if goes >> n & 1:
            history.append(steps[53 * (not laid_it(view, n)) + 52])
    return tuple(history)


cdef dict describe(tuple pack, const View* view, bint on_turn):
    cdef int laid[8]
    cdef int piled = count_cards(ranks_present(view.play.pile))
    for n in range(view.laid):
        laid[n] = played_card(view, n)
    return {
        "hand": cards_of(pack, view.hand),
        "legal": cards_of(pack, legal_cards(&tables, view)) if on_turn else (),
        "kept": cards_of(pack, view.kept),
        "threw": cards_of(pack, view.threw),
        "starter": card_object(pack, view.starter) if view.starter >= 0 else None,
        "played": card_tuple(pack, laid, view.laid),
        "pile": card_tuple(pack, laid + view.laid - piled, piled),
        "count": view.play.count,
        "opponent_cards": (
            opponent_holds(view) if view.starter >= 0 else 4 if view.dealer else 6
        ),
        "dealer": view.dealer,
        "scores": (view.my_score, view.their_score),
        "target": view.target,
        "history": history_of(view, on_turn),
    }
