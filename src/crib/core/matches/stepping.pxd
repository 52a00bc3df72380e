# Games that an agent steps one card at a time, against itself or a built-in player in seat 1.

from libc.stdint cimport uint8_t, uint64_t

from crib.core.matches.builtin cimport Builtin, PlayerTables, choose_lay, choose_throw
from crib.core.rules.cards cimport Cards, card_bit, count_cards, lowest_bit, ranks_present
from crib.core.rules.deal cimport Deal, cut_cards, cut_winner, deal_cards
from crib.core.rules.game cimport (
    DEALING, THROWING, Game, count_show, lay_card, look, start_deal, start_game, throw_cards,
)
from crib.core.rules.goes cimport goes_said, laid_it
from crib.core.rules.rng cimport key_of, random_word
from crib.core.rules.view cimport View, legal_cards, played_card

cdef enum:
    # Where each part of an observation begins. docs/agents.md says what they hold.
    HAND_AT = 0
    THREW_AT = 52
    STARTER_AT = 104
    MY_LAYS_AT = 156
    THEIR_LAYS_AT = 208
    GOES_AT = 260
    COUNT_AT = 268
    PILE_AT, TO_THROW_AT, OPPONENT_CARDS_AT, DEALER_AT, MY_SCORE_AT, THEIR_SCORE_AT, TARGET_AT
    OBSERVED

cdef struct Terms:
    const PlayerTables* fixed
    Builtin opponent
    bint has_opponent
    int target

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


cdef inline void move_opponent(const Terms* terms, Slot* slot) noexcept nogil:
    cdef uint64_t key = key_of(~slot.seed)
    cdef Game* game = &slot.game
    cdef View view
    look(game, 1, &view)
    if game.phase == THROWING:
        throw_cards(game, choose_throw(terms.fixed, terms.opponent, key, &view))
    else:
        lay_card(terms.fixed.tables, game, choose_lay(terms.fixed, terms.opponent, key, &view))


cdef inline void run_to_decision(const Terms* terms, Slot* slot) noexcept nogil:
    # Or to the end of the game.
    while True:
        count_show(terms.fixed.tables, &slot.game)
        if slot.game.winner >= 0:
            return
        if slot.game.phase == DEALING:
            deal_next(slot)
        if not (terms.has_opponent and slot.game.play.turn):
            return
        move_opponent(terms, slot)


cdef inline void next_seed(Slot* slot) noexcept nogil:
    slot.seed = random_word(slot.stream, slot.games) >> 11  # 53 bits, which JSON keeps
    slot.games += 1
    slot.deals = slot.picked = 0


cdef inline void start_next(const Terms* terms, Slot* slot) noexcept nogil:
    cdef int cards[2]
    cdef int attempt = 0, dealer = -1
    next_seed(slot)
    while dealer < 0:
        cut_cards(random_word(key_of(slot.seed), 0), attempt, cards)
        dealer = cut_winner(cards[0], cards[1])
        attempt += 1
    start_game(&slot.game, terms.target, 0, 0, dealer)
    run_to_decision(terms, slot)


cdef inline Cards choices(const Terms* terms, const Slot* slot) noexcept nogil:
    cdef View view
    look(&slot.game, slot.game.play.turn, &view)
    if slot.game.phase == THROWING:
        return view.hand ^ slot.picked
    return legal_cards(terms.fixed.tables, &view)


cdef inline bint is_legal(const Terms* terms, const Slot* slot, int card) noexcept nogil:
    return card <= 51 and choices(terms, slot) >> card & 1


cdef inline int take_step(const Terms* terms, Slot* slot, int card) noexcept nogil:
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


cdef inline void mark(Cards cards, int most, uint8_t* row) noexcept nogil:
    # Always `most` turns, since no processor predicts the size of a hand.
    cdef int _card
    for _card in range(most):
        row[lowest_bit(cards | card_bit(51))] |= cards != 0
        cards &= cards - 1


cdef inline void observe(const Slot* slot, int seat, uint8_t* row) noexcept nogil:
    # The row must hold zeros.
    cdef bint on_turn = seat == slot.game.play.turn
    cdef Cards picked = slot.picked if on_turn else 0
    cdef int n, goes
    cdef View view
    look(&slot.game, seat, &view)
    goes = goes_said(&view, on_turn)
    mark(view.hand ^ picked, 6, row + HAND_AT)
    mark(view.threw | picked, 2, row + THREW_AT)
    row[STARTER_AT + max(view.starter, 0)] = view.starter >= 0
    for n in range(view.laid):
        row[THEIR_LAYS_AT - 52 * laid_it(&view, n) + played_card(&view, n)] = n + 1
        row[GOES_AT + n] = goes >> n & 1
    row[COUNT_AT], row[PILE_AT] = view.play.count, count_cards(ranks_present(view.play.pile))
    row[TO_THROW_AT] = 2 - count_cards(view.threw | picked)
    row[OPPONENT_CARDS_AT] = count_cards(slot.game.hands[1 - seat])
    row[DEALER_AT], row[TARGET_AT] = view.dealer, view.target
    row[MY_SCORE_AT], row[THEIR_SCORE_AT] = view.my_score, view.their_score
