# Plays pairs of games between two sides, on the same deals with the seats swapped.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.matches.builtin cimport (
    MEDIUM, Builtin, PlayerTables, choose_lay, choose_throw, medium_lays, medium_throws,
)
from crib.core.rules.cards cimport Cards, card_bit, lowest_bit
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.game cimport (
    CRIB_SHOWS, DEALER_SHOWS, PONE_SHOWS, Game, finish_showing, heels_points, lay_card, look, peg,
    showing_points, showing_seat, skunks, start_deal, start_game, throw_cards,
)
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.view cimport View

# Asks a player outside the core for its cards. Returns none to stop the match.
ctypedef Cards (*Ask)(void* outsider, const View* view, uint64_t pair, int seat) noexcept nogil
# Tells of each move, and of a game's start as no cards. Returns false to stop the match.
ctypedef bint (*Tell)(void* watcher, uint64_t pair, int swapped, Cards cards) noexcept nogil

cdef struct Side:
    Builtin player
    void* outsider  # if not NULL, it plays instead

cdef struct Sum:
    long long points
    long long squares

cdef struct Points:
    Sum pegging  # his heels included
    Sum heels
    Sum hand
    Sum crib
    Sum total

cdef struct Tally:
    # Indexed by side, except where it says otherwise.
    long long pairs[3]         # by how many of the two games side 0 won
    long long spread           # side 0's points minus side 1's
    long long first_dealer_wins
    long long wins[2][3]       # [side][plain, skunk, double skunk]
    long long deals[2]         # dealt by that side
    Points points[2][2]        # [side][whether it dealt]

cdef struct Match:
    const PlayerTables* fixed
    Side sides[2]
    Ask ask
    Tell tell
    void* watcher    # or NULL
    uint64_t seed
    uint64_t first_pair
    uint64_t pairs
    int target
    int scores[2]    # at the start, by seat; seat 0 deals first
    Tally tally      # out
    uint8_t* won     # out, unless NULL: how many games of each pair side 0 won
    bint stopped     # out: by an outsider or the watcher

cdef struct MatchGame:
    Game game
    uint64_t pair
    int swapped       # seat ^ swapped is the side
    uint64_t keys[2]  # of each seat's luck
    int opening[2]    # the scores as the deal began


cdef inline Cards choose(
    Match* match, const MatchGame* one, bint throwing, bint all_medium
) noexcept nogil:
    cdef int seat = one.game.play.turn
    cdef const Side* side = &match.sides[seat ^ one.swapped]
    cdef Cards cards
    cdef View view
    look(&one.game, seat, &view)
    if all_medium:
        return (
            medium_throws(match.fixed, one.keys[seat], &view) if throwing
            else card_bit(medium_lays(match.fixed, &view))
        )
    if side.outsider:
        cards = match.ask(side.outsider, &view, one.pair, seat)
        match.stopped = not cards
        return cards
    if throwing:
        return choose_throw(match.fixed, side.player, one.keys[seat], &view)
    return card_bit(choose_lay(match.fixed, side.player, one.keys[seat], &view))


cdef inline void announce(Match* match, const MatchGame* one, Cards cards) noexcept nogil:
    if match.watcher and not match.stopped:
        match.stopped = not match.tell(match.watcher, one.pair, one.swapped, cards)


cdef inline void add_points(Sum* tallied, long long points) noexcept nogil:
    tallied.points += points
    tallied.squares += points * points


cdef inline int show(const Match* match, Game* game, int phase) noexcept nogil:
    # The points are returned even where the game has ended, since leaving out the deals that end
    # a game would bias the means.
    cdef int points = showing_points(match.fixed.tables, game, phase)
    if game.winner < 0:
        peg(game, showing_seat(game, phase), points)
        finish_showing(game)
    return points


cdef inline void count_deal(Match* match, MatchGame* one) noexcept nogil:
    cdef Game* game = &one.game
    cdef int seat = game.dealer, side = seat ^ one.swapped
    cdef Points* dealer = &match.tally.points[side][True]
    cdef Points* pone = &match.tally.points[1 - side][False]
    cdef int dealer_pegged = game.scores[seat] - one.opening[seat]
    cdef int pone_pegged = game.scores[1 - seat] - one.opening[1 - seat]
    cdef int pone_hand = show(match, game, PONE_SHOWS)
    cdef int dealer_hand = show(match, game, DEALER_SHOWS)
    cdef int crib = show(match, game, CRIB_SHOWS)
    match.tally.deals[side] += 1
    add_points(&pone.pegging, pone_pegged)
    add_points(&pone.hand, pone_hand)
    add_points(&pone.total, pone_pegged + pone_hand)
    add_points(&dealer.pegging, dealer_pegged)
    add_points(&dealer.heels, min(heels_points(game.starter), dealer_pegged))
    add_points(&dealer.hand, dealer_hand)
    add_points(&dealer.crib, crib)
    add_points(&dealer.total, dealer_pegged + dealer_hand + crib)


cdef inline void play_games(
    Match* match, uint64_t key, MatchGame* games, int size, bint all_medium
) noexcept nogil:
    # Plays `size` games on the same deals, move by move side by side. Each move waits on the one
    # before it, so a second game's moves fill the processor's idle time.
    cdef bint live[2]
    cdef uint64_t number = 0
    cdef MatchGame* one
    cdef Cards cards
    cdef Deal deal
    cdef int n, move
    while games[0].game.winner < 0 or games[size - 1].game.winner < 0:
        deal_cards(key, number, &deal)
        number += 1
        for n in range(size):
            one = &games[n]
            live[n] = one.game.winner < 0
            one.opening[0], one.opening[1] = one.game.scores[0], one.game.scores[1]
            start_deal(&one.game, &deal)
        for move in range(10):
            for n in range(size):
                one = &games[n]
                if one.game.winner >= 0:
                    continue
                cards = choose(match, one, move < 2, all_medium)
                if not all_medium:
                    announce(match, one, cards)
                    if match.stopped:
                        return
                if move < 2:
                    throw_cards(&one.game, cards)
                else:
                    lay_card(match.fixed.tables, &one.game, lowest_bit(cards))
        for n in range(size):
            if live[n]:
                count_deal(match, &games[n])


cdef inline bint is_medium(const Side* side) noexcept nogil:
    return not side.outsider and side.player.kind == MEDIUM


cdef inline void begin(
    const Match* match, uint64_t key, uint64_t pair, int swapped, MatchGame* one
) noexcept nogil:
    cdef int seat
    one.pair, one.swapped = pair, swapped
    for seat in range(2):
        one.keys[seat] = random_word(~key, 2 * swapped + seat)
    start_game(&one.game, match.target, match.scores[0], match.scores[1], 0)


cdef inline uint64_t key_of_pair(const Match* match, uint64_t pair) noexcept nogil:
    return random_word(key_of(match.seed), pair)


cdef inline void play_alone(
    Match* match, uint64_t pair, int swapped, MatchGame* one
) noexcept nogil:
    cdef uint64_t key = key_of_pair(match, pair)
    begin(match, key, pair, swapped, one)
    announce(match, one, 0)
    if not match.stopped:
        play_games(match, key, one, 1, False)


cdef inline void play_pair(Match* match, uint64_t pair) noexcept nogil:
    cdef uint64_t key = key_of_pair(match, pair)
    cdef MatchGame games[2]
    cdef const Game* game
    cdef int swapped, margin, won = 0
    if is_medium(&match.sides[0]) and is_medium(&match.sides[1]) and not match.watcher:
        for swapped in range(2):
            begin(match, key, pair, swapped, &games[swapped])
        # The constants give the compiler a copy of the loop with no other player in it.
        play_games(match, key, games, 2, True)
    else:
        # One after the other, for an outsider may keep notes on the game that it is in.
        for swapped in range(2):
            play_alone(match, pair, swapped, &games[swapped])
            if match.stopped:
                return
    for swapped in range(2):
        game = &games[swapped].game
        margin = game.scores[swapped] - game.scores[1 - swapped]
        match.tally.spread += margin
        match.tally.first_dealer_wins += game.winner == 0
        match.tally.wins[game.winner ^ swapped][skunks(abs(margin))] += 1
        won += game.winner == swapped
    match.tally.pairs[won] += 1
    if match.won:
        match.won[pair - match.first_pair] = <uint8_t>won


cdef inline void run_match(Match* match) noexcept nogil:
    cdef uint64_t pair
    for pair in range(match.pairs):
        if not match.stopped:
            play_pair(match, match.first_pair + pair)
