# Plays pairs of games between two sides, on the same deals with the seats swapped.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.matches.builtin cimport Builtin, PlayerTables, choose_lay, choose_throw
from crib.core.rules.cards cimport Cards, Seat, card_bit, lowest_bit
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.game cimport (
    CRIB_SHOWS, DEALER_SHOWS, PONE_SHOWS, Game, ShowPoints, heels_points, lay_card, look, peg_shows,
    score_shows, skunks, start_deal, start_game, throw_cards,
)
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.tables cimport Tables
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
    # Nothing but long longs, so that two add up as arrays. Indexed by side, unless it says not.
    long long pairs[3]         # by how many of the two games side 0 won
    long long spread           # side 0's points minus side 1's
    long long spread_squares   # of each pair's sum of that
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
    uint64_t keys[2]  # of each seat's random words
    int opening[2]    # the scores as the deal began


cdef inline Cards choose(Match* match, const MatchGame* one, bint throwing) except? 0 nogil:
    cdef Seat seat = one.game.play.turn
    cdef const Side* side = &match.sides[seat ^ one.swapped]
    cdef Cards cards
    cdef View view
    look(&one.game, seat, &view)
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


cdef inline bint take_turn(
    Match* match, MatchGame* one, bint throwing, bint alone
) except -1 nogil:
    # Returns whether the match goes on. Only a game that is played alone is watched or stopped.
    cdef Cards cards
    if one.game.winner >= 0:
        return True
    cards = choose(match, one, throwing)
    if alone:
        announce(match, one, cards)
        if match.stopped:
            return False
    if throwing:
        throw_cards(&one.game, cards)
    else:
        lay_card(match.fixed.tables, &one.game, lowest_bit(cards))
    return True


cdef inline void add_points(Sum* tallied, long long points) noexcept nogil:
    tallied.points += points
    tallied.squares += points * points


cdef inline void count_deal(const Tables* t, Tally* tally, MatchGame* one) noexcept nogil:
    # After the play. The shows are tallied even where the game has ended, since leaving out the
    # deals that end a game would bias the means.
    cdef Game* game = &one.game
    cdef int seat = game.dealer, side = seat ^ one.swapped
    cdef Points* dealer = &tally.points[side][True]
    cdef Points* pone = &tally.points[1 - side][False]
    cdef int dealer_pegged = game.scores[seat] - one.opening[seat]
    cdef int pone_pegged = game.scores[1 - seat] - one.opening[1 - seat]
    cdef int pone_hand, dealer_hand, crib
    cdef ShowPoints shows
    score_shows(t, game, &shows)
    peg_shows(game, &shows)
    pone_hand, dealer_hand = shows.points[<int>PONE_SHOWS], shows.points[<int>DEALER_SHOWS]
    crib = shows.points[<int>CRIB_SHOWS]
    one.opening[0], one.opening[1] = game.scores[0], game.scores[1]
    tally.deals[side] += 1
    add_points(&pone.pegging, pone_pegged)
    add_points(&pone.hand, pone_hand)
    add_points(&pone.total, pone_pegged + pone_hand)
    add_points(&dealer.pegging, dealer_pegged)
    add_points(&dealer.heels, min(heels_points(game.starter), dealer_pegged))
    add_points(&dealer.hand, dealer_hand)
    add_points(&dealer.crib, crib)
    add_points(&dealer.total, dealer_pegged + dealer_hand + crib)


cdef inline int play_deal(
    Match* match, const Deal* deal, MatchGame* games, int size
) except -1 nogil:
    # Plays it in `size` games, move by move side by side. Each move waits on the one before it,
    # so a second game's moves fill the processor's idle time.
    cdef bint live[2]
    cdef int n, _move
    for n in range(size):
        live[n] = games[n].game.winner < 0
        start_deal(&games[n].game, deal)
    for _move in range(2):
        for n in range(size):
            if not take_turn(match, &games[n], True, size == 1):
                return 0
    for _move in range(8):
        for n in range(size):
            if not take_turn(match, &games[n], False, size == 1):
                return 0
    for n in range(size):
        if live[n]:
            count_deal(match.fixed.tables, &match.tally, &games[n])
    return 0


cdef inline bint are_over(const MatchGame* games, int size) noexcept nogil:
    return games[0].game.winner >= 0 and games[size - 1].game.winner >= 0


cdef inline int play_games(Match* match, uint64_t key, MatchGame* games, int size) except -1 nogil:
    cdef uint64_t number = 0
    cdef Deal deal
    while not (are_over(games, size) or match.stopped):
        deal_cards(key, number, &deal)
        play_deal(match, &deal, games, size)
        number += 1
    return 0


cdef inline void begin(
    const Match* match, uint64_t key, uint64_t pair, int swapped, MatchGame* one
) noexcept nogil:
    cdef Seat seat
    one.pair, one.swapped = pair, swapped
    for seat in range(2):
        one.keys[seat] = random_word(~key, 2 * swapped + seat)
        one.opening[seat] = match.scores[seat]
    start_game(&one.game, match.target, match.scores[0], match.scores[1], 0)


cdef inline uint64_t key_of_pair(const Match* match, uint64_t pair) noexcept nogil:
    return random_word(key_of(match.seed), pair)


cdef inline int play_alone(
    Match* match, uint64_t pair, int swapped, MatchGame* one
) except -1 nogil:
    cdef uint64_t key = key_of_pair(match, pair)
    begin(match, key, pair, swapped, one)
    announce(match, one, 0)
    play_games(match, key, one, 1)
    return 0


cdef inline void count_pair(Match* match, const MatchGame* games) noexcept nogil:
    cdef const Game* game
    cdef int swapped, margin, spread = 0, won = 0
    for swapped in range(2):
        game = &games[swapped].game
        margin = game.scores[swapped] - game.scores[1 - swapped]
        spread += margin
        match.tally.first_dealer_wins += game.winner == 0
        match.tally.wins[game.winner ^ swapped][skunks(abs(margin))] += 1
        won += game.winner == swapped
    match.tally.pairs[won] += 1
    match.tally.spread += spread
    match.tally.spread_squares += spread * spread
    if match.won:
        match.won[games[0].pair - match.first_pair] = <uint8_t>won


cdef inline uint64_t begin_pair(const Match* match, uint64_t pair, MatchGame* games) noexcept nogil:
    # Returns the key of its deals.
    cdef uint64_t key = key_of_pair(match, pair)
    begin(match, key, pair, 0, &games[0])
    begin(match, key, pair, 1, &games[1])
    return key


cdef inline int play_side_by_side(Match* match) except -1 nogil:
    cdef MatchGame games[2]
    cdef uint64_t pair
    for pair in range(match.first_pair, match.first_pair + match.pairs):
        play_games(match, begin_pair(match, pair, games), games, 2)
        count_pair(match, games)
    return 0


cdef inline int play_in_turn(Match* match) except -1 nogil:
    # For an outsider may keep notes on the game that it is in.
    cdef MatchGame games[2]
    cdef uint64_t pair
    cdef int swapped
    for pair in range(match.first_pair, match.first_pair + match.pairs):
        for swapped in range(2):
            play_alone(match, pair, swapped, &games[swapped])
            if match.stopped:
                return 0
        count_pair(match, games)
    return 0


cdef inline int run_match(Match* match) except -1 nogil:
    if match.sides[0].outsider or match.sides[1].outsider or match.watcher:
        play_in_turn(match)
    else:
        play_side_by_side(match)
    return 0
