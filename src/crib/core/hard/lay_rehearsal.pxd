# The oracle's chances for a lay in a close finish. There it matters which crib goes with which
# keep, who has nobs or a flush, and what hard's checks will find, all of which foresight averages
# away. So this deals the opponent whole hands, keeps those that hard would have played as they
# were, and plays each lay out against them. The key is fixed, as for the throws.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from crib.core.hard.foresight cimport Prospect
from crib.core.hard.lay cimport Lays, draw_lay, make_fallible, share_of, strategy
from crib.core.hard.model cimport FAR, Model
from crib.core.hard.outcomes cimport FULL_GAME, Outcome, add_outcome, reverse, won
from crib.core.hard.player cimport check_lays, is_worth_checking
from crib.core.hard.position cimport Holding, Past, Public, read_view
from crib.core.hard.throw cimport (
    Throws, best_throw, choose_hard_throw, count_throw, count_throws, judge_throws,
)
from crib.core.rules.cards cimport (
    THROWS, Cards, card_bit, card_of_rank, count_cards, list_cards, nibble, ranks_of,
)
from crib.core.rules.deal cimport Deal
from crib.core.rules.game cimport (
    PLAYING, Game, count_show, heels_points, lay_card, look, start_deal, start_game, throw_from,
)
from crib.core.rules.rng cimport fraction, random_word
from crib.core.rules.view cimport View, opponent_holds, played_card, played_cards, unseen_in_play
from crib.core.solver.spot cimport DEALER, PONE

cdef enum:
    CLOSE_FINISH = 21  # the leader needs no more than this before the deal
    # The work for one answer: hands dealt, hands played out, and checks against one hidden card.
    DEALT = 5400
    PLAYED = 1500
    CHECKS = 3000
    VERDICTS = 4096

cdef struct Verdict:
    uint64_t key
    Lays lays

cdef struct Finish:
    const Model* model
    const View* view
    int needs[2]  # before the deal
    int checks    # left; after that, hard's strategy goes unchecked
    int variety   # of checks for one keep
    Throws throws
    Verdict verdicts[VERDICTS]
    Game games[DEALT]      # at the lay in question; seat 0 is pone
    double weights[DEALT]  # running totals


cdef inline void lays_now(
    Finish* finish, const Game* game, bint may_check, Public* public, Lays* lays
) noexcept nogil:
    # As hard_lays, but a few checks serve for all the throws that go with a keep.
    cdef Verdict* verdict
    cdef uint64_t key
    cdef Holding mine
    cdef Past past
    cdef View view
    look(game, game.play.turn, &view)
    read_view(finish.model, &view, public, &mine, &past)
    strategy(finish.model, public, &mine, lays)
    if lays.size == 1 or not may_check or not is_worth_checking(finish.model, public):
        return
    key = random_word(random_word(mine.hand, 2 * mine.show + view.dealer), view.laid)
    key = random_word(key, view.played & 0x3C3C3C3C3C3C3C3CULL)  # by ranks
    key = random_word(key, random_word(0, mine.threw) % finish.variety)
    verdict = &finish.verdicts[key % VERDICTS]
    if verdict.key == key:
        lays[0] = verdict.lays
    elif finish.checks > 0:
        finish.checks -= 1 << 2 * (public.spot.held[1 - view.dealer] - 1)
        check_lays(finish.model, &view, lays)
        verdict.key, verdict.lays = key, lays[0]


cdef inline Cards nth_choice(const int* cards, int size, int wanted, double place) noexcept nogil:
    # The ways to choose from the cards are put in order, and `place` runs from 0 to 1 over them.
    cdef Cards chosen = 0
    cdef double share
    while wanted:
        share = <double>wanted / size
        size -= 1
        if place < share or size < wanted:
            chosen |= card_bit(cards[size])
            place, wanted = place / share, wanted - 1
        else:
            place = (place - share) / (1 - share)
    return chosen


cdef inline Cards richest_throw(Finish* finish, Cards hand, int seat, Cards kept) noexcept nogil:
    # Of those that keep these cards.
    cdef Throws* throws = &finish.throws
    cdef int option
    count_throws(finish.model, hand, seat, throws)
    for option in range(THROWS):
        throws.options[option].mine -= 1000 * (throws.options[option].thrown & kept != 0)
    return throws.options[best_throw(throws, False)].thrown


cdef inline float replay(Finish* finish, Cards drawn, Game* game) noexcept nogil:
    # Plays the deal so far with these as the opponent's other cards, and returns how likely that
    # was. One choice in 200 is not hard's, so that no play rules out every hand.
    cdef const Model* model = finish.model
    cdef const View* view = finish.view
    cdef Cards thrown, shown = played_cards(view) & ~view.kept
    cdef int place, card, them = 1 - view.dealer
    cdef float weight = 1, slip = 0.005, share
    cdef Public public
    cdef Lays lays
    cdef Deal deal
    deal.hands[them], deal.hands[view.dealer] = shown | drawn, view.kept | view.threw
    deal.starter = view.starter
    thrown = choose_hard_throw(model, deal.hands[them], them, finish.needs)
    if thrown & shown:
        thrown, weight = richest_throw(finish, deal.hands[them], them, shown), slip / 4
    start_game(
        game, FULL_GAME, FULL_GAME - finish.needs[PONE], FULL_GAME - finish.needs[DEALER], DEALER
    )
    start_deal(game, &deal)
    throw_from(game, them, thrown)
    throw_from(game, view.dealer, view.threw)
    for place in range(view.laid):
        card = played_card(view, place)
        if not card_bit(card) & game.hands[game.play.turn] & model.tables.fits[game.play.count]:
            return 0
        if game.play.turn == them:
            lays_now(finish, game, weight > slip, &public, &lays)
            share = (1 - slip) * share_of(&lays, card >> 2)
            make_fallible(model.tables, &public.spot, &lays)
            share += slip * share_of(&lays, card >> 2)
            weight *= share / nibble(ranks_of(game.hands[them]), card >> 2)
        lay_card(model.tables, game, card)
    return weight * (game.play.turn != them and game.play.count == view.play.count)


cdef inline Outcome play_after(Finish* finish, Game game, int rank, uint64_t key) noexcept nogil:
    cdef const Model* model = finish.model
    cdef Outcome outcome
    cdef Public public
    cdef Lays lays
    cdef int seat, me = game.play.turn
    while True:
        lay_card(model.tables, &game, card_of_rank(game.hands[game.play.turn], rank))
        if game.winner >= 0 or game.phase != PLAYING:
            break
        lays_now(finish, &game, True, &public, &lays)
        rank = lays.ranks[draw_lay(&lays, fraction(random_word(key, game.laid)))]
    count_show(model.tables, &game)
    if game.winner >= 0:
        seat, outcome = game.winner, won(FULL_GAME - game.scores[1 - game.winner])
    else:
        seat = PONE
        outcome = model.learnt.chances[FULL_GAME - game.scores[PONE]][
            FULL_GAME - game.scores[DEALER]
        ]
    return outcome if seat == me else reverse(outcome)


cdef inline bint open_finish(const Model* model, const View* view, Finish* finish) noexcept nogil:
    # Returns whether it is close, going by this seat's chance when it threw.
    cdef Throws* throws = &finish.throws
    cdef int* needs = &finish.needs[0]
    cdef Public public
    cdef Holding mine
    cdef Past past
    finish.model, finish.view = model, view
    read_view(model, view, &public, &mine, &past)
    needs[PONE] = past.opening[PONE]
    needs[DEALER] = past.opening[DEALER] + heels_points(view.starter)
    if not view.threw or min(needs[0], needs[1]) > CLOSE_FINISH or max(needs[0], needs[1]) > FAR:
        return False
    throws.size, throws.options[0].thrown = 1, view.threw
    count_throw(model, view.kept | view.threw, view.dealer, &throws.options[0])
    judge_throws(model, view.kept | view.threw, view.dealer, needs, throws)
    return 0.02 < throws.options[0].outcome.win < 0.98


cdef inline double deal_hands(Finish* finish, int dealt) noexcept nogil:
    # Evenly over all that could be dealt. Returns their whole weight.
    cdef const View* view = finish.view
    cdef int cards[52]
    cdef int n, size = list_cards(unseen_in_play(view), cards)
    cdef int wanted = 6 - count_cards(played_cards(view) & ~view.kept)
    cdef double whole = 0
    for n in range(dealt):
        whole += replay(
            finish, nth_choice(cards, size, wanted, (n + fraction(random_word(1, n))) / dealt),
            &finish.games[n],
        )
        finish.weights[n] = whole
    return whole


cdef inline void play_hands(
    Finish* finish, int played, double whole, const Lays* lays, Prospect* prospects
) noexcept nogil:
    # Each as often as its weight says, in sweeps, so that no kind of hand is left to the last.
    cdef int sweep, n, hand, option
    cdef Outcome* total
    for option in range(lays.size):
        prospects[option] = Prospect(Outcome(0, 0, 0), 0, 0)
    for sweep in range(10):
        hand = 0
        for n in range(sweep, played, 10):
            while finish.weights[hand] < whole * (n + 0.5) / played:
                hand += 1
            for option in range(lays.size):
                add_outcome(
                    &prospects[option].outcome,
                    play_after(finish, finish.games[hand], lays.ranks[option], random_word(2, n)),
                    1,
                )
    for option in range(lays.size):
        total = &prospects[option].outcome
        total[0] = Outcome(total.win / played, total.skunk / played, total.skunked / played)


cdef inline bint rehearse_lays(
    const Model* model, const View* view, int parts, const Lays* lays, Prospect* prospects
) noexcept nogil:
    # Gives each lay an Outcome, with one of so many parts of the work. Where it returns False,
    # foresight must.
    cdef Finish* finish = <Finish*>calloc(1, sizeof(Finish))
    cdef double whole = 0
    cdef int dealt, hidden = opponent_holds(view)
    if finish and open_finish(model, view, finish):
        finish.checks = CHECKS // parts
        # Each card shown leaves fewer keeps to check, and rules out more of the hands dealt.
        finish.variety = 1 if hidden > 2 else 4 if hidden == 2 else 32
        dealt = PLAYED if hidden == 4 else DEALT if 0 < hidden < 3 else 2 * DEALT // 3
        whole = deal_hands(finish, dealt // parts)
    if whole:
        play_hands(finish, PLAYED // parts, whole, lays, prospects)
    free(finish)
    return whole > 0
