# Games that an agent steps one card at a time, against itself or a built-in player in seat 1.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.matches.builtin cimport Builtin, PlayerTables, choose_lay, choose_throw
from crib.core.rules.cards cimport Cards, Seat, card_bit, count_cards
from crib.core.rules.deal cimport Deal, cut_cards, cut_winner, deal_cards
from crib.core.rules.game cimport (
    DEALING, THROWING, Game, count_show, lay_card, look, start_deal, start_game, throw_cards,
)
from crib.core.rules.observation cimport Observation, write_observation
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.view cimport View, legal_cards

cdef struct Terms:
    const PlayerTables* fixed
    Builtin opponent
    bint has_opponent
    int target
    int scores[2]  # by seat, as each game starts

cdef struct Slot:
    # One game after another.
    Game game
    Cards picked     # the first card of a throw
    uint64_t stream  # of the games' seeds
    uint64_t games
    uint64_t seed    # the game is that of crib.Game(seed)
    uint64_t deals
    int opening[2]   # the scores as the deal began


cdef inline void deal_next(Slot* slot) noexcept nogil:
    cdef Deal deal
    deal_cards(random_word(key_of(slot.seed), 0), slot.deals, &deal)
    start_deal(&slot.game, &deal)
    slot.deals += 1
    slot.opening[0], slot.opening[1] = slot.game.scores[0], slot.game.scores[1]


cdef inline int move_opponent(const Terms* terms, Slot* slot) except -1 nogil:
    cdef uint64_t key = key_of(~slot.seed)
    cdef Game* game = &slot.game
    cdef View view
    look(game, 1, &view)
    if game.phase == THROWING:
        throw_cards(game, choose_throw(terms.fixed, terms.opponent, key, &view))
    else:
        lay_card(terms.fixed.tables, game, choose_lay(terms.fixed, terms.opponent, key, &view))
    return 0


cdef inline int run_to_decision(const Terms* terms, Slot* slot) except -1 nogil:
    # Or to the end of the game.
    while True:
        count_show(terms.fixed.tables, &slot.game)
        if slot.game.winner >= 0:
            return 0
        if slot.game.phase == DEALING:
            deal_next(slot)
        if not (terms.has_opponent and slot.game.play.turn):
            return 0
        move_opponent(terms, slot)
    return 0


cdef inline void next_seed(Slot* slot) noexcept nogil:
    slot.seed = random_word(slot.stream, slot.games) >> 11  # 53 bits, which JSON keeps
    slot.games += 1
    slot.deals = slot.picked = 0


cdef inline int start_next(const Terms* terms, Slot* slot) except -1 nogil:
    cdef int cards[2]
    cdef int attempt = 0, dealer = -1
    next_seed(slot)
    while dealer < 0:
        cut_cards(random_word(key_of(slot.seed), 0), attempt, cards)
        dealer = cut_winner(cards[0], cards[1])
        attempt += 1
    start_game(&slot.game, terms.target, terms.scores[0], terms.scores[1], dealer)
    run_to_decision(terms, slot)
    return 0


cdef inline Cards choices(const Terms* terms, const Slot* slot) noexcept nogil:
    cdef View view
    look(&slot.game, slot.game.play.turn, &view)
    if slot.game.phase == THROWING:
        return view.hand ^ slot.picked
    return legal_cards(terms.fixed.tables, &view)


cdef inline bint is_legal(const Terms* terms, const Slot* slot, int card) noexcept nogil:
    return card <= 51 and choices(terms, slot) >> card & 1


cdef inline int take_step(const Terms* terms, Slot* slot, int card) except -2 nogil:
    # Returns 1 or -1 if seat 0 has won or lost, and then the next game has begun.
    cdef int winner
    if slot.game.phase != THROWING:
        lay_card(terms.fixed.tables, &slot.game, card)
    elif slot.picked:
        throw_cards(&slot.game, slot.picked | card_bit(card))
        slot.picked = 0
    else:
        slot.picked = card_bit(card)
        return 0
    run_to_decision(terms, slot)
    winner = slot.game.winner
    if winner < 0:
        return 0
    start_next(terms, slot)
    return 1 - 2 * winner


cdef inline void observe(const Slot* slot, Seat seat, uint8_t* row) noexcept nogil:
    # The row must hold zeros.
    cdef Observation seen
    look(&slot.game, seat, &seen.view)
    seen.picked = slot.picked if seat == slot.game.play.turn else 0
    seen.opponent_cards = count_cards(slot.game.hands[1 - seat])
    write_observation(&seen, row)
