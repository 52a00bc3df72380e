# The self-play that training counts. Seat 0 is pone and seat 1 deals. Each function adds whole
# numbers to its tally, so the result does not depend on how the work is shared out.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from crib.core.hard.habits cimport Lays, best_lay, likely_lay, list_lays
from crib.core.hard.model cimport FULL_GAME, PILES, RACE_DEALS, RESTS, Model
from crib.core.hard.player cimport hard_lay, hard_throw
from crib.core.players.throw_rule cimport some_cards, throw_by_rule
from crib.core.rules.cards cimport (
    THROWS, Cards, card_bit, card_of_rank, count_cards, list_throws, one_suit, ranks_of,
)
from crib.core.rules.deal cimport Deal, deal_cards, take_card
from crib.core.rules.game cimport (
    CRIB_SHOWS, PLAYING, PONE_SHOWS, Game, Laid, lay_card, look, peg, showing_points, showing_seat,
    start_deal, start_game, throw_cards,
)
from crib.core.rules.multisets cimport index_of_cards
from crib.core.rules.rng cimport draw, fraction, random_word
from crib.core.rules.show cimport show_flush, show_points
from crib.core.rules.tables cimport KEEPS, PAIRS, Tables
from crib.core.rules.view cimport View

cdef enum:
    EXPLORES = 3      # the learner makes one throw or lay in this many at random
    DEAL_POINTS = 96  # more than a seat can score in one deal

cdef struct Mean:
    int64_t total
    int64_t times

cdef struct Practice:
    Mean lays[PILES * RESTS]  # in ticks
    Mean cribs[2][PAIRS]      # by the ranks that this seat threw
    int64_t throws[2][PAIRS]
    int64_t keeps[2][KEEPS]
    int64_t flushes[2]

cdef struct ScoreTally:
    # The points of many deals, and the order in which they came.
    int32_t ends[DEAL_POINTS][DEAL_POINTS]     # [pone's points][dealer's]
    int32_t reaches[DEAL_POINTS][DEAL_POINTS]  # pone reached [this] while the dealer had [this]


cdef inline void tally_throw(
    const Tables* t, const Game* game, int seat, Practice* tally
) noexcept nogil:
    # Every throw by habit counts towards the odds. Its crib is valued from the other seat, whose
    # throws range wider.
    cdef Mean* crib = &tally.cribs[1 - seat][index_of_cards(t, game.threw[1 - seat], 2)]
    crib.total += showing_points(t, game, CRIB_SHOWS)
    crib.times += 1
    tally.throws[seat][index_of_cards(t, game.threw[seat], 2)] += 1
    tally.keeps[seat][index_of_cards(t, game.kept[seat], 4)] += 1
    tally.flushes[seat] += one_suit(game.kept[seat])


cdef inline void lays_on_turn(
    const Tables* t, const Model* model, const Game* game, Lays* lays
) noexcept nogil:
    cdef int seat = game.play.turn
    list_lays(
        t, model, &game.play, ranks_of(game.hands[seat]), count_cards(game.hands[1 - seat]), lays
    )


cdef inline Laid lay_option(
    const Tables* t, Game* game, const Lays* lays, int option
) noexcept nogil:
    return lay_card(t, game, card_of_rank(game.hands[game.play.turn], lays.ranks[option]))


cdef inline Cards habit_throw(
    const Tables* t, const Model* model, const Game* game, uint64_t luck
) noexcept nogil:
    return throw_by_rule(t, &model.rules[game.play.turn], game.hands[game.play.turn], luck)


cdef inline void open_deal(Game* game, uint64_t key, int pone, int dealer) noexcept nogil:
    cdef Deal deal
    deal_cards(key, 0, &deal)
    start_game(game, FULL_GAME, pone, dealer, 1)
    start_deal(game, &deal)


cdef inline void practise(
    const Tables* t, const Model* learner, const Model* opponent, uint64_t key, Practice* tally
) noexcept nogil:
    # One deal against an opponent that plays by habit. The learner strays often, so that poor
    # lays and rare keeps are valued as surely as good ones. A lay is credited with the pegging
    # that followed it, plus whatever the learner's later lays fell short of its best.
    cdef Cards throws[THROWS]
    cdef int seats[8]
    cdef int cells[8]
    cdef int shortfalls[8]
    cdef Laid laid[8]
    cdef uint64_t luck
    cdef Game game
    cdef Lays lays
    cdef int n, seat, option, learning = key & 1, ahead = 0
    open_deal(&game, key, 0, 0)
    for seat in range(2):
        luck = random_word(~key, seat)
        if seat == learning and not draw(&luck, EXPLORES):
            list_throws(game.hands[seat], throws)
            throw_cards(&game, throws[draw(&luck, THROWS)])
        else:
            throw_cards(&game, habit_throw(t, opponent, &game, luck))
    tally_throw(t, &game, 1 - learning, tally)
    for n in range(8):
        luck, seats[n] = random_word(~key, 2 + n), game.play.turn
        lays_on_turn(t, learner if seats[n] == learning else opponent, &game, &lays)
        if seats[n] != learning:
            option = likely_lay(opponent, &lays, fraction(luck))
        else:
            option = best_lay(&lays) if draw(&luck, EXPLORES) else draw(&luck, lays.size)
        cells[n] = lays.cells[option]
        shortfalls[n] = lays.worths[best_lay(&lays)] - lays.worths[option]
        laid[n] = lay_option(t, &game, &lays, option)
    for n in range(7, -1, -1):
        if seats[n] == learning:
            ahead += learner.learnt.for_mine * laid[n].go
            tally.lays[cells[n]].total += ahead
            tally.lays[cells[n]].times += 1
            ahead += learner.learnt.for_mine * laid[n].points + shortfalls[n]
        else:
            ahead -= learner.learnt.for_theirs * (laid[n].points + laid[n].go)


cdef inline void follow(ScoreTally* scored, const Game* game, int* pone_had) noexcept nogil:
    while pone_had[0] < game.scores[0]:
        pone_had[0] += 1
        scored.reaches[pone_had[0]][game.scores[1]] += 1


cdef inline int race_keep(
    const Tables* t, const Model* style, const Model* model, int seat, int keep, uint64_t key,
    ScoreTally* scored,
) noexcept nogil:
    # Pegs one keep in a style at its best, RACE_DEALS times. Returns the sum of its shows, flushes
    # aside.
    cdef Cards kept = some_cards(t.multiset[4][keep]), spare
    cdef uint8_t pack[48]
    cdef uint8_t rest[48]
    cdef int number, card, n, pone_had, option, shows = 0
    cdef uint64_t luck, deal_key
    cdef Deal deal
    cdef Game game
    cdef Lays lays
    n = 0
    for card in range(52):
        if not kept & card_bit(card):
            rest[n] = card
            n += 1
    for number in range(RACE_DEALS):
        deal_key, pack = random_word(key, number), rest
        luck, deal.hands[1 - seat] = random_word(deal_key, 8), 0
        for n in range(6):
            deal.hands[1 - seat] |= card_bit(take_card(pack, 48 - n, &luck))
        luck = random_word(deal_key, 9)
        deal.starter = take_card(pack, 42, &luck)
        spare = card_bit(pack[0]) | card_bit(pack[1])
        deal.hands[seat] = kept | spare
        start_game(&game, FULL_GAME, 0, 0, 1)
        start_deal(&game, &deal)
        for n in range(2):
            throw_cards(&game, spare if n == seat else habit_throw(t, model, &game, luck))
        game.scores[1] = pone_had = 0  # his heels are no part of the race
        for n in range(8):
            lays_on_turn(t, style if game.play.turn == seat else model, &game, &lays)
            option = best_lay(&lays)
            if game.play.turn != seat:
                option = likely_lay(model, &lays, fraction(random_word(deal_key, n)))
            lay_option(t, &game, &lays, option)
            follow(scored, &game, &pone_had)
        scored.ends[game.scores[0]][game.scores[1]] += 1
        shows += show_points(t, kept, deal.starter, False) - show_flush(kept, deal.starter, False)
    return shows


cdef inline void play_one_deal(
    const Tables* t, const Model* model, Game* game, uint64_t key, bint by_habit,
    ScoreTally* scored,
) noexcept nogil:
    # Both seats are hard, or its habits at their best. `scored` is for a deal begun at 0-0.
    cdef int phase, pone_had = 0
    cdef View view
    cdef Lays lays
    while game.phase <= PLAYING and game.winner < 0:
        look(game, game.play.turn, &view)
        if game.phase < PLAYING:
            throw_cards(
                game,
                habit_throw(t, model, game, random_word(~key, game.play.turn)) if by_habit
                else hard_throw(t, model, &view, key),
            )
        elif by_habit:
            lays_on_turn(t, model, game, &lays)
            lay_option(t, game, &lays, best_lay(&lays))
        else:
            lay_card(t, game, card_of_rank(view.hand, hard_lay(t, model, &view)))
        if scored:
            follow(scored, game, &pone_had)
    for phase in range(PONE_SHOWS, CRIB_SHOWS + 1):
        if game.winner < 0:
            peg(game, showing_seat(game, phase), showing_points(t, game, phase))
        if scored:
            follow(scored, game, &pone_had)
    if scored:
        scored.ends[game.scores[0]][game.scores[1]] += 1
