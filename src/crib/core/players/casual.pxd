# The players that choose at random on purpose: random, and easy, a beginner.

from libc.stdint cimport uint64_t

from crib.core.players.medium cimport medium_lay
from crib.core.rules.cards cimport (
    THROWS, Cards, card_of_rank, count_cards, list_throws, nth_card, one_suit, ranks_present,
)
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.play cimport points_by_rank
from crib.core.rules.rng cimport draw, random_word
from crib.core.rules.show cimport flush_points
from crib.core.rules.tables cimport NO_STARTER, Tables
from crib.core.rules.view cimport View, legal_cards

cdef enum:
    # A beginner's count of a keep is out by up to this many tenths of a point.
    MISCOUNT = 44
    # In this many of ten lays, a beginner notices a card that scores.
    ALERTNESS = 7


cdef inline Cards random_throw(const View* view, uint64_t word) noexcept nogil:
    cdef Cards throws[THROWS]
    list_throws(view.hand, throws)
    return throws[draw(&word, THROWS)]


cdef inline int random_lay(const Tables* t, const View* view, uint64_t word) noexcept nogil:
    cdef Cards legal = legal_cards(t, view)
    return nth_card(legal, draw(&word, count_cards(legal)))


cdef inline Cards easy_throw(const Tables* t, const View* view, uint64_t word) noexcept nogil:
    # Keeps the points it can see, give or take, and never thinks of the starter or the crib.
    cdef Cards throws[THROWS]
    cdef Cards kept, choice = 0
    cdef int option, value, best = -1
    cdef uint64_t noise
    list_throws(view.hand, throws)
    for option in range(THROWS):
        kept, noise = view.hand ^ throws[option], random_word(word, option)
        value = draw(&noise, MISCOUNT) + 10 * (
            t.show[index_of_cards(t, kept, 4)][NO_STARTER]
            + flush_points(one_suit(kept), False, False)
        )
        if value > best:
            best, choice = value, throws[option]
    return choice


cdef inline int easy_lay(const Tables* t, const View* view, uint64_t word) noexcept nogil:
    # Usually takes the points on offer, and never looks at what it gives away.
    cdef Cards scoring = legal_cards(t, view) & 15 * ranks_present(points_by_rank(t, &view.play))
    if scoring and draw(&word, 10) < ALERTNESS:
        return card_of_rank(scoring, medium_lay(t, &view.play, scoring))
    return random_lay(t, view, word)
