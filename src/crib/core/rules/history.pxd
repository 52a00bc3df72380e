# Reads the cards laid so far from one seat: checks that the play could have gone that way,
# works out the goes, and collects the evidence about the opponent's hidden cards.

from crib.core.rules.cards cimport (
    EVERY_RANK, Cards, Rank, Ranks, RankSet, card_bit, count_cards, nibble, one_of, ranks_of,
)
from crib.core.rules.goes cimport Goes, note_go
from crib.core.rules.play cimport (
    ME, THEM, Play, add_to_pile, can_lay, opponent_is_asked, pass_turn_facing,
)
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View, played_card, unseen_in_play

cdef enum:
    # What is wrong with a history. All but the last three name the card at History.position.
    SOUND
    MY_TURN            # the opponent laid when this seat had to
    THEIR_TURN         # this seat laid, or asks, when the opponent had to
    OVER_31
    FIFTH_CARD
    FITTED_AT_GO       # the opponent laid a card that it should have laid before saying go
    FALSE_GO
    NOTHING_TO_LAY
    NO_CARDS_FIT_GOES

cdef struct TheirLay:
    Play before
    Rank rank
    int my_cards       # how many this seat then held

cdef struct History:
    Play now           # with ME to lay
    Cards hand
    Goes goes
    TheirLay lays[4]
    int laid           # by the opponent
    Ranks their_ranks  # of those cards
    Ranks unseen
    RankSet possible   # the hidden cards' ranks, as far as the goes tell
    int position       # of a fault


cdef inline int read_history(
    const Tables* t, const View* view, int written_goes, History* history
) noexcept nogil:
    # Bit i of written_goes claims that a go was said just before card i. The view's own `hand`,
    # `goes` and `play` are not read. The seat is taken to be on turn, which may itself imply a go.
    cdef Play laid, play = Play(0, 0, THEM if view.dealer else ME)
    cdef Cards hand = view.kept, card
    cdef int position, rank
    cdef bint mine, they_can, go
    history.laid, history.goes = 0, Goes(0, False)
    history.their_ranks = 0
    history.possible = EVERY_RANK
    history.unseen = ranks_of(unseen_in_play(view))
    for position in range(view.laid + 1):
        history.position = position
        card = card_bit(played_card(view, position)) if position < view.laid else 0
        mine = not card & ~hand
        if not mine and history.laid == 4:
            return FIFTH_CARD
        if not card and not hand:
            return NOTHING_TO_LAY
        go = False
        if position:
            # The opponent must lay if it can, so it can exactly when its card comes next and fits.
            they_can, laid = not mine and can_lay(t, &play, card), play
            if not they_can and history.laid < 4 and opponent_is_asked(t, &play, hand):
                history.possible &= ~t.fits[play.count]
                if not history.possible:
                    return THEIR_TURN
            pass_turn_facing(t, &play, hand, they_can, history.laid < 4)
            note_go(
                &history.goes, position - 1, &laid, &play,
                history.laid < 4 if laid.turn == ME else hand != 0,
            )
            go = play.turn == laid.turn or not play.count
        if written_goes >> position & 1 and not go:
            return FALSE_GO
        if card and not can_lay(t, &play, card):
            return OVER_31
        if play.turn != (ME if mine else THEM):
            return THEIR_TURN if mine else MY_TURN
        if not card:
            break
        rank = played_card(view, position) >> 2
        if mine:
            hand ^= card
        elif history.possible & one_of(rank):
            history.lays[history.laid] = TheirLay(play, rank, count_cards(hand))
            history.their_ranks += one_of(rank)
            history.laid += 1
        else:
            return FITTED_AT_GO
        add_to_pile(&play, rank)
    history.now, history.hand = play, hand
    return SOUND if hidden_hands(history, history.possible) else NO_CARDS_FIT_GOES


cdef inline void complete_view(const History* history, View* view) noexcept nogil:
    view.hand, view.goes, view.play = history.hand, history.goes.said, history.now


cdef inline int hidden_hands(const History* history, RankSet ranks) noexcept nogil:
    # How many sets of unseen cards of these ranks the opponent could still hold.
    cdef int rank, card, cards = 0, hands = 1
    for rank in range(13):
        cards += nibble(ranks, rank) * nibble(history.unseen, rank)
    for card in range(4 - history.laid):
        hands = hands * (cards - card) // (card + 1)
    return hands
