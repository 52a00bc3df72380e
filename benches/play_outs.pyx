"""Plays games out from one position, hard against hard, on the core's own game state.

It takes nothing from the oracle: hidden cards are dealt until hard would have played as it did.
"""

from libc.stdint cimport uint64_t

from crib.core.hard.model cimport Model
from crib.core.evaluator.player cimport hard_lay, hard_throw
from crib.core.rules.cards cimport Cards, card_bit, count_cards
from crib.core.rules.deal cimport Deal, deal_cards
from crib.core.rules.game cimport (
    DEALING, PLAYING, THROWING, Game, finish_showing, lay_card, look, peg, showing_points,
    showing_seat, start_deal, start_game, throw_cards,
)
from crib.core.rules.rng cimport random_word
from crib.core.rules.view cimport View
from workshop.models cimport model_of


cdef Cards add_cards(Cards cards, int size, Cards taken, uint64_t key) noexcept nogil:
    cdef uint64_t tries = 0
    while count_cards(cards) < size:
        cards |= card_bit(random_word(key, tries) % 52) & ~taken
        tries += 1
    return cards


cdef int hard_card(const Model* model, const Game* game, uint64_t key) noexcept nogil:
    cdef View view
    look(game, game.play.turn, &view)
    return hard_lay(model, &view, random_word(key, 100 + game.laid))


cdef Cards hard_cards(const Model* model, const Game* game, uint64_t key) noexcept nogil:
    cdef View view
    look(game, game.play.turn, &view)
    return hard_throw(model, &view, random_word(key, 110 + game.play.turn))


cdef int play_on(const Model* model, Game* game, uint64_t key) noexcept nogil:
    cdef Deal deal
    cdef int points
    while game.winner < 0:
        if game.phase == DEALING:
            key = random_word(key, 99)
            deal_cards(key, 0, &deal)
            start_deal(game, &deal)
        elif game.phase == THROWING:
            throw_cards(game, hard_cards(model, game, key))
        elif game.phase == PLAYING:
            lay_card(model.tables, game, hard_card(model, game, key))
        else:
            points = showing_points(model.tables, game, game.phase)
            peg(game, showing_seat(game, game.phase), points)
            finish_showing(game)
    return game.winner


def wins(
    hard, tuple scores, int seat, Cards six, Cards thrown, int starter, bytes played, uint64_t seed,
    int games,
):
    """The share that `seat` wins. Seat 1 deals, from `scores`.

    The starter is -1 unless the last card of `played` is this seat's lay.
    """
    cdef const Model* model = model_of(hard)
    cdef Cards shown = 0
    cdef uint64_t key, tries = 0
    cdef int card, turn, won = 0, done = 0
    cdef Deal deal
    cdef Game game
    for card in played:
        shown |= card_bit(card) & ~six
    while done < games:
        key, tries = random_word(seed, tries), tries + 1
        deal.starter = starter
        while deal.starter < 0 or six & card_bit(deal.starter):
            key = random_word(key, 0)
            deal.starter = key % 52
        deal.hands[seat] = six
        deal.hands[1 - seat] = add_cards(shown, 6, six | card_bit(deal.starter), ~key)
        start_game(&game, 121, scores[0], scores[1], 1)
        start_deal(&game, &deal)
        for turn in range(2):
            throw_cards(&game, thrown if turn == seat else hard_cards(model, &game, key))
        if shown & ~game.kept[1 - seat]:
            continue
        for card in played:
            turn = game.play.turn
            if not card_bit(card) & game.hands[turn] & model.tables.fits[game.play.count]:
                break
            if turn != seat and hard_card(model, &game, key) != card:
                break
            lay_card(model.tables, &game, card)
        else:
            won += play_on(model, &game, key) == seat
            done += 1
    return won / <double>games
