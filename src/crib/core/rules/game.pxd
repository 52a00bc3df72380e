# The one game state. Moves are not checked here: the boundary checks what Python sends.

from libc.stdint cimport uint64_t

from crib.core.rules.cards cimport JACK, Cards, Seat, card_bit
from crib.core.rules.deal cimport Deal
from crib.core.rules.goes cimport Goes, note_go
from crib.core.rules.play cimport Play, lay_rank, pass_turn_between
from crib.core.rules.show cimport show_points
from crib.core.rules.tables cimport Tables
from crib.core.rules.view cimport View

cdef enum:
    DEALING, THROWING, PLAYING, PONE_SHOWS, DEALER_SHOWS, CRIB_SHOWS

cdef struct Game:
    Cards hands[2]
    Cards kept[2]
    Cards threw[2]
    uint64_t played  # as in View
    Play play        # its turn is the seat to throw, too
    Goes goes
    int laid
    int starter
    int phase
    int dealer
    int scores[2]
    int target
    int winner       # -1 until the game is over

cdef struct ShowPoints:
    int points[CRIB_SHOWS + 1]  # by the phase that shows them

cdef struct Laid:
    int points
    int go


cdef inline void start_game(
    Game* game, int target, int first_score, int second_score, int dealer
) noexcept nogil:
    game.scores[0], game.scores[1] = first_score, second_score
    game.target, game.dealer, game.phase, game.winner = target, dealer, DEALING, -1


cdef inline void peg(Game* game, Seat seat, int points) noexcept nogil:
    game.scores[seat] += points
    if game.scores[seat] >= game.target:
        game.scores[seat] = game.target
        game.winner = seat


cdef inline int skunks(int margin) noexcept nogil:
    # 1 for a skunk and 2 for a double skunk.
    return (margin >= 31) + (margin >= 61)


cdef inline int heels_points(int starter) noexcept nogil:
    return 2 * (starter >> 2 == JACK)


cdef inline void start_deal(Game* game, const Deal* deal) noexcept nogil:
    cdef Seat seat
    for seat in range(2):
        game.hands[seat] = deal.hands[seat]
        game.kept[seat] = game.threw[seat] = 0
    game.starter, game.played, game.laid = deal.starter, 0, 0
    game.play, game.goes = Play(0, 0, 1 - game.dealer), Goes(0, False)
    game.phase = THROWING


cdef inline int throw_from(Game* game, Seat seat, Cards thrown) noexcept nogil:
    # Either seat may throw first. The second throw turns the starter, and returns his heels.
    game.threw[seat] = thrown
    game.kept[seat] = game.hands[seat] = game.hands[seat] ^ thrown
    if not game.threw[1 - seat]:
        game.play.turn = 1 - seat
        return 0
    game.phase, game.play.turn = PLAYING, 1 - game.dealer
    peg(game, game.dealer, heels_points(game.starter))
    return heels_points(game.starter)


cdef inline int throw_cards(Game* game, Cards thrown) noexcept nogil:
    return throw_from(game, game.play.turn, thrown)


cdef inline Laid lay_card(const Tables* t, Game* game, int card) noexcept nogil:
    cdef Seat seat = game.play.turn
    cdef Cards hand = game.hands[seat] ^ card_bit(card)
    cdef Cards other = game.hands[1 - seat]
    cdef Play passed, play = game.play
    cdef Laid laid
    laid.points = lay_rank(t, &play, card >> 2)
    passed = play
    laid.go = pass_turn_between(t, &passed, hand, other)
    note_go(&game.goes, game.laid, &play, &passed, other != 0)
    game.play, game.hands[seat] = passed, hand
    game.played |= <uint64_t>card << 8 * game.laid
    game.laid += 1
    game.phase += game.laid == 8
    peg(game, seat, laid.points + laid.go)
    return laid


cdef inline int showing_seat(const Game* game, int phase) noexcept nogil:
    return game.dealer ^ (phase == PONE_SHOWS)


cdef inline Cards showing_cards(const Game* game, int phase) noexcept nogil:
    if phase == CRIB_SHOWS:
        return game.threw[0] | game.threw[1]
    return game.kept[showing_seat(game, phase)]


cdef inline int showing_points(const Tables* t, const Game* game, int phase) noexcept nogil:
    return show_points(t, showing_cards(game, phase), game.starter, phase == CRIB_SHOWS)


cdef inline void finish_showing(Game* game) noexcept nogil:
    # Apart from pegging the points, because a claim and a muggins call may come between.
    if game.winner >= 0:
        return
    if game.phase == CRIB_SHOWS:
        game.phase, game.dealer = DEALING, 1 - game.dealer
    else:
        game.phase += 1


cdef inline void score_shows(const Tables* t, const Game* game, ShowPoints* shows) noexcept nogil:
    cdef int phase
    for phase in range(PONE_SHOWS, CRIB_SHOWS + 1):
        shows.points[phase] = showing_points(t, game, phase)


cdef inline void peg_shows(Game* game, const ShowPoints* shows) noexcept nogil:
    while game.winner < 0 and game.phase >= PONE_SHOWS:
        peg(game, showing_seat(game, game.phase), shows.points[game.phase])
        finish_showing(game)


cdef inline void count_show(const Tables* t, Game* game) noexcept nogil:
    # Counts all that is left to show, for both seats.
    cdef ShowPoints shows
    if game.phase >= PONE_SHOWS:
        score_shows(t, game, &shows)
        peg_shows(game, &shows)


cdef inline void look(const Game* game, Seat seat, View* view) noexcept nogil:
    view.hand, view.kept, view.threw = game.hands[seat], game.kept[seat], game.threw[seat]
    view.starter = game.starter if game.phase >= PLAYING else -1
    view.played, view.laid, view.play = game.played, game.laid, game.play
    view.goes, view.dealer = game.goes.said, seat == game.dealer
    view.my_score, view.their_score = game.scores[seat], game.scores[1 - seat]
    view.target = game.target
