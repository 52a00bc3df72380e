# All that one seat knows. Players and oracles get this, never the game.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport PACK, Cards, card_bit, count_cards, ranks_present
from crib.core.rules.play cimport Play
from crib.core.rules.tables cimport Tables

cdef enum:
    # The starter of a question to the oracle that leaves it out. Such a question may also leave
    # `threw` empty. Those cards then count as unseen.
    UNTOLD = 52

cdef struct View:
    Cards hand       # still held
    Cards kept       # the four kept, laid or not; empty before the throw
    Cards threw
    int starter      # -1 until it is turned
    uint64_t played  # a byte a card, the first lowest
    int laid         # how many of them
    int goes         # bit n is set if the other seat said go after card n
    Play play
    bint dealer
    int my_score
    int their_score
    int target


cdef inline Cards legal_cards(const Tables* t, const View* view) noexcept nogil:
    return view.hand & t.fits[view.play.count] if view.starter >= 0 else 0


cdef inline int played_card(const View* view, int position) noexcept nogil:
    return <int>(view.played >> 8 * position & 63)


cdef inline bint laid_it(const View* view, int position) noexcept nogil:
    return view.kept & card_bit(played_card(view, position)) != 0


cdef inline int cards_in_pile(const View* view) noexcept nogil:
    return count_cards(ranks_present(view.play.pile))


cdef inline Cards played_cards(const View* view) noexcept nogil:
    cdef Cards cards = 0
    cdef int position
    for position in range(view.laid):
        cards |= card_bit(played_card(view, position))
    return cards


cdef inline Cards unseen_in_play(const View* view) noexcept nogil:
    return PACK & ~(view.kept | view.threw | card_bit(view.starter) | played_cards(view))


cdef inline int opponent_holds(const View* view) noexcept nogil:
    # During the play.
    return 8 - view.laid - count_cards(view.hand)
