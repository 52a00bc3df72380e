# Kernel structs as Python values.

from crib.core.cards cimport count_cards, ranks_present
from crib.core.show cimport Call
from crib.core.view cimport View, legal_cards, opponent_holds, played_card


cdef list list_calls(const Call* calls, int size):
    return [(calls[n].kind, calls[n].points, calls[n].places) for n in range(size)]


cdef dict describe(const View* view, bint on_turn):
    cdef int laid[8]
    cdef int piled = count_cards(ranks_present(view.play.pile))
    for n in range(view.laid):
        laid[n] = played_card(view, n)
    return {
        "hand": cards_of(view.hand),
        "legal": cards_of(legal_cards(&tables, view)) if on_turn else (),
        "kept": cards_of(view.kept),
        "threw": cards_of(view.threw),
        "starter": card_objects[view.starter] if view.starter >= 0 else None,
        "played": card_tuple(laid, view.laid),
        "pile": card_tuple(laid + view.laid - piled, piled),
        "count": view.play.count,
        "opponent_cards": (
            opponent_holds(view) if view.starter >= 0 else 4 if view.dealer else 6
        ),
        "dealer": view.dealer,
        "scores": (view.my_score, view.their_score),
        "target": view.target,
    }
