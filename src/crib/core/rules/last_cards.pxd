# How the play ends once each seat has one card at most, for all thirteen ranks that the opponent's
# may be at once. Every word here has a nibble to a rank.
#
# Whichever of the two cards is laid second pegs the same, since a pair, a run and the count do not
# depend on their order. So it is enough to know what each rank would peg after mine.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport EVERY_RANK, Ranks, lowest_rank
from crib.core.rules.play cimport Play, add_to_pile, go_point, lay_rank, points_by_rank
from crib.core.rules.tables cimport Tables

cdef struct LastCards:
    uint64_t mine        # points
    uint64_t theirs
    uint64_t i_peg_first  # each seat's points fall all together


cdef inline uint64_t closing_points(const Tables* t, const Play* play) noexcept nogil:
    # For each rank that fits, as the last card on this count.
    cdef uint64_t goes = t.fits[min(play.count + 1, 31)] & EVERY_RANK
    return (points_by_rank(t, play) & t.fits[play.count]) + goes


cdef inline LastCards last_cards(
    const Tables* t, Play play, bint i_laid, Ranks card
) noexcept nogil:
    # Just after a lay, before any go for it. `card` is mine, if I have one.
    cdef uint64_t fits = t.fits[play.count], closing = closing_points(t, &play)
    cdef uint64_t points, both, alone, second, go = go_point(&play) * EVERY_RANK & ~fits
    cdef uint64_t lone_lead = EVERY_RANK  # a last card that begins a count
    cdef Play after = play
    if not card & fits:
        after = Play(0, 0, 0)
        if card:
            add_to_pile(&after, lowest_rank(card))
        second = closing_points(t, &after) & ~fits
        alone = lone_lead & fits if card else 0
        if not i_laid:
            return LastCards(alone, closing + go + second, 0)
        return LastCards(alone + go + second * (card != 0), closing + second * (not card), ~fits)
    points = lay_rank(t, &after, lowest_rank(card)) * EVERY_RANK
    both, second = t.fits[after.count], closing_points(t, &after)
    alone = points + go_point(&after) * EVERY_RANK
    if not i_laid:
        return LastCards(points & both | alone & ~both, second | lone_lead & ~both, <uint64_t>-1)
    return LastCards(
        second | lone_lead & fits & ~both | alone & ~fits,
        points_by_rank(t, &play) & both | closing & ~both | lone_lead & ~fits,
        ~fits,
    )
