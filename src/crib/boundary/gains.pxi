# What a deal could have scored: with other starters, or where a record leaves out its play.

from crib.core.rules cimport game as rules
from crib.core.rules.cards cimport (
    PACK, Cards, card_bit, count_cards, is_hand, lowest_bit, whole_rank,
)
from crib.core.rules.deal cimport Deal
from crib.core.rules.goes cimport Goes
from crib.core.rules.play cimport Play
from crib.core.rules.show cimport show_points


cdef struct Limits:
    int least
    int most


def show_limits(Cards known, Cards free, unsigned int starter, bint is_crib):
    """The least and the most that these cards count, made up to four from the free ones."""
    cdef Limits limits = Limits(29, 0)
    require(starter < 52 and is_hand(known, count_cards(known)) and count_cards(known) <= 4)
    require(not known & card_bit(starter))
    free &= PACK & ~known & ~card_bit(starter)
    with nogil:
        widen_show_limits(known, free, starter, is_crib, &limits)
    return limits.least, limits.most


cdef void widen_show_limits(
    Cards cards, Cards free, int starter, bint is_crib, Limits* limits
) noexcept nogil:
    cdef Cards card
    cdef int points
    if count_cards(cards) == 4:
        points = show_points(&tables, cards, starter, is_crib)
        limits.least, limits.most = min(limits.least, points), max(limits.most, points)
        return
    while free:
        card = card_bit(lowest_bit(free))
        free ^= card
        widen_show_limits(cards | card, free, starter, is_crib, limits)


def can_peg(Cards kept, Cards theirs, Cards free, bint dealer, bint seat, int least, int most):
    """Whether some play gives that seat points within those limits.

    Seat 0 holds the four kept. Seat 1 holds `theirs`, made up to four from the free cards.
    """
    cdef rules.Game game
    cdef bint can
    require_cards(kept, 4)
    require(is_hand(theirs, count_cards(theirs)) and count_cards(theirs) <= 4 and not kept & theirs)
    rules.start_game(&game, 121, 0, 0, dealer)
    game.hands[0], game.hands[1], game.played, game.laid = kept, theirs, 0, 0
    game.play = Play(0, 0, 1 - dealer)
    game.goes = Goes(0, False)
    with nogil:
        can = some_hand_pegs(game, free & PACK & ~kept & ~theirs, seat, Limits(least, most))
    return can


cdef bint some_hand_pegs(rules.Game game, Cards free, int seat, Limits wanted) noexcept nogil:
    cdef Cards card, held = game.hands[1]
    if count_cards(held) == 4:
        return some_order_pegs(&game, seat, wanted)
    while free:
        card = card_bit(lowest_bit(free))
        game.hands[1] = held | card
        if some_hand_pegs(game, free ^ card, seat, wanted):
            return True
        free &= ~whole_rank(lowest_bit(free) >> 2)  # suits do not peg
    return False


cdef bint some_order_pegs(const rules.Game* game, int seat, Limits wanted) noexcept nogil:
    cdef Cards legal = legal_in(game)
    cdef rules.Game after
    if game.laid == 8:
        return wanted.least <= game.scores[seat] <= wanted.most
    while legal:
        after = game[0]
        rules.lay_card(&tables, &after, lowest_bit(legal))
        if some_order_pegs(&after, seat, wanted):
            return True
        legal &= legal - 1
    return False


def scores_by_starter(kept, threw, bytes laid, bint dealer, int first, int second, int target):
    """The scores after a deal, for each starter that it could have had. Hands are by seat.

    The cards are laid in that order, and then lowest first if the real game ended sooner.
    """
    cdef rules.Game game
    cdef Deal deal
    cdef Cards legal, free = PACK
    cdef unsigned char card
    cdef int seat
    require_scores(first, second, target)
    for seat in range(2):
        require_cards(kept[seat], 4)
        require_cards(threw[seat], 2)
        deal.hands[seat] = kept[seat] | threw[seat]
        free &= ~deal.hands[seat]
    require_cards(free, 40)
    scores = {}
    while free:
        deal.starter = lowest_bit(free)
        free &= free - 1
        rules.start_game(&game, target, first, second, dealer)
        rules.start_deal(&game, &deal)
        for seat in range(2):
            rules.throw_from(&game, seat, threw[seat])
        while game.phase == rules.PLAYING and game.winner < 0:
            legal = legal_in(&game)
            card = laid[game.laid] if game.laid < len(laid) else lowest_bit(legal)
            require(card < 52 and legal >> card & 1)
            rules.lay_card(&tables, &game, card)
        rules.count_show(&tables, &game)
        scores[deal.starter] = game.scores[0], game.scores[1]
    return scores


cdef inline Cards legal_in(const rules.Game* game) noexcept nogil:
    return game.hands[game.play.turn] & tables.fits[game.play.count]
