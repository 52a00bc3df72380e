# Plays pairs of games between two sides, on the same deals with the seats swapped.

from libc.stdint cimport uint64_t

from crib.core.cards cimport Cards, lowest_bit
from crib.core.deal cimport Deal, deal_cards
from crib.core.game cimport (
    CRIB_SHOWS, PONE_SHOWS, Game, Laid, finish_showing, lay_card, look, peg, showing_points,
    showing_seat, skunks, start_deal, start_game, throw_cards,
)
from crib.core.players.builtin cimport MEDIUM, Knowledge, choose_lay, choose_throw
from crib.core.rng cimport key_of, random_word
from crib.core.view cimport View

cdef enum:
    OUTSIDER = -1

cdef enum:
    PEGGING, HAND, CRIB

# Asks a player outside the core for its cards. Returns none to stop the match.
ctypedef Cards (*Ask)(void* outsider, const View* view, uint64_t pair, int seat) noexcept nogil

cdef struct Side:
    int player       # a built-in, or OUTSIDER
    void* outsider

cdef struct Tally:
    # Indexed by side, except where it says otherwise.
    long long pairs[3]        # by how many of the two games side 0 won
    long long spread          # side 0's points minus side 1's
    long long first_dealer_wins
    long long wins[2][3]      # [side][plain, skunk, double skunk]
    long long deals[2]        # dealt by that side
    long long points[2][2][3]  # [side][whether it dealt][PEGGING, HAND, CRIB]

cdef struct Match:
    const Knowledge* known
    Side sides[2]
    Ask ask
    uint64_t seed
    uint64_t first_pair
    uint64_t pairs
    int target
    int scores[2]    # at the start, by seat; seat 0 deals first
    Tally tally      # out
    bint stopped     # out: by an outsider

cdef struct Seating:
    uint64_t pair
    int swapped      # seat ^ swapped is the side
    int players[2]   # by seat
    uint64_t keys[2]

cdef extern from "dispatch.h" nogil:
    """CRIB_KERNEL(crib_play_pairs)"""
    void play_pairs_on "crib_play_pairs_on"(int path, Match* match)


cdef inline Cards ask_outsider(Match* match, const Seating* seating, Game game) noexcept nogil:
    cdef int seat = game.play.turn
    cdef View view
    cdef Cards cards
    look(&game, seat, &view)
    cards = match.ask(match.sides[seat ^ seating.swapped].outsider, &view, seating.pair, seat)
    match.stopped = not cards
    return cards


cdef inline bint play_deal(
    Match* match, const Seating* seating, Game* game, bint all_medium
) noexcept nogil:
    # Returns whether the game goes on. The show is tallied even where the game ends before it,
    # since leaving out the deals that end a game would bias the means.
    cdef const Knowledge* known = match.known
    cdef int dealer = game.dealer, seat, player, card, phase, points, _turn
    cdef int pegged = 0, by_dealer = 0
    cdef Cards thrown
    cdef View view
    cdef Laid laid
    for _turn in range(2):
        seat = game.play.turn
        player = MEDIUM if all_medium else seating.players[seat]
        if player == OUTSIDER:
            thrown = ask_outsider(match, seating, game[0])
            if match.stopped:
                return False
        else:
            look(game, seat, &view)
            thrown = choose_throw(known, player, seating.keys[seat], &view)
        pegged = by_dealer = throw_cards(game, thrown)
    for _turn in range(8):
        if game.winner >= 0:
            break
        seat = game.play.turn
        player = MEDIUM if all_medium else seating.players[seat]
        if player == OUTSIDER:
            thrown = ask_outsider(match, seating, game[0])
            if match.stopped:
                return False
            card = lowest_bit(thrown)
        else:
            look(game, seat, &view)
            card = choose_lay(known, player, seating.keys[seat], &view)
        laid = lay_card(known.tables, game, card)
        pegged += laid.points + laid.go
        by_dealer += (laid.points + laid.go) * (seat == dealer)
    match.tally.deals[dealer ^ seating.swapped] += 1
    match.tally.points[dealer ^ seating.swapped][True][PEGGING] += by_dealer
    match.tally.points[dealer ^ seating.swapped ^ 1][False][PEGGING] += pegged - by_dealer
    for phase in range(PONE_SHOWS, CRIB_SHOWS + 1):
        seat, points = showing_seat(game, phase), showing_points(known.tables, game, phase)
        match.tally.points[seat ^ seating.swapped][phase != PONE_SHOWS][
            CRIB if phase == CRIB_SHOWS else HAND
        ] += points
        if game.winner < 0:
            peg(game, seat, points)
            finish_showing(game)
    return game.winner < 0


cdef inline bint first_side_wins(Match* match, uint64_t pair, int swapped) noexcept nogil:
    cdef uint64_t key = random_word(key_of(match.seed), pair), number = 0
    cdef bint all_medium = match.sides[0].player == match.sides[1].player == MEDIUM
    cdef Seating seating
    cdef Game game
    cdef Deal deal
    cdef int seat, margin
    seating.pair, seating.swapped = pair, swapped
    for seat in range(2):
        seating.players[seat] = match.sides[seat ^ swapped].player
        seating.keys[seat] = random_word(~key, 2 * swapped + seat)
    start_game(&game, match.target, match.scores[0], match.scores[1], 0)
    while True:
        deal_cards(key, number, &deal)
        start_deal(&game, &deal)
        number += 1
        # The constant lets the compiler make a copy of the loop with no other player in it.
        if not (
            play_deal(match, &seating, &game, True) if all_medium
            else play_deal(match, &seating, &game, False)
        ):
            break
    if match.stopped:
        return False
    margin = game.scores[swapped] - game.scores[1 - swapped]
    match.tally.spread += margin
    match.tally.first_dealer_wins += game.winner == 0
    match.tally.wins[game.winner ^ swapped][skunks(abs(margin))] += 1
    return game.winner == swapped


cdef inline void play_pairs "crib_play_pairs"(void* argument) noexcept nogil:
    cdef Match* match = <Match*>argument
    cdef uint64_t pair
    cdef int swapped, won
    for pair in range(match.first_pair, match.first_pair + match.pairs):
        won = 0
        for swapped in range(2):
            won += first_side_wins(match, pair, swapped)
            if match.stopped:
                return
        match.tally.pairs[won] += 1
