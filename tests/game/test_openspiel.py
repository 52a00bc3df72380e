"""Replays random deals of OpenSpiel's cribbage, an independent implementation.

Each is replayed as the first deal of a game of ours, and none is cut short by a win.
"""

import random
from collections import Counter

import pytest

import crib
from crib.events import Scored, Shown

pyspiel = pytest.importorskip("pyspiel")

DEALS = 2500
PASS = 2756


def card_of(action):
    suit, rank = divmod(action, 13)
    return 4 * rank + suit


def points_since(before, state):
    return tuple(now - then for now, then in zip(state.returns(), before, strict=True))


def step(state, rng):
    action = rng.choice(state.legal_actions())
    state.apply_action(action)
    return action


def pass_while_forced(state):
    """OpenSpiel makes a move of each go, and counts the show after the last of them."""
    while state.legal_actions() == [PASS]:
        state.apply_action(PASS)


def replay_deal(state, dealer, rng):
    """Checks every turn, and returns our game and OpenSpiel's points for the whole deal."""
    before = state.returns()
    cards = [card_of(step(state, rng)) for _ in range(12)]
    throws = [
        state.action_to_string(seat, step(state, rng)).removeprefix("Choose ") for seat in (0, 1)
    ]
    deal = crib.Deal(cards[:6], cards[6:], card_of(step(state, rng)))
    game = crib.Game(deals=[deal], dealer=dealer)
    game.discard(throws[1 - dealer])
    game.discard(throws[dealer])
    while game.phase == "play":
        assert (game.turn, game.scores) == (state.current_player(), points_since(before, state))
        assert list(game.view(game.turn).legal) == sorted(map(card_of, state.legal_actions()))
        game.play(card_of(step(state, rng)))
        pass_while_forced(state)
    return game, points_since(before, state)


def crib_has_four_card_flush(game):
    shown = [event for event in game.events if isinstance(event, Shown) and event.crib]
    return any(
        len({card.suit for card in event.cards}) == 1 and event.starter.suit != event.cards[0].suit
        for event in shown
    )


def test_turns_and_points_agree_with_openspiel():
    rng, seen = random.Random(1), Counter()
    theirs = pyspiel.load_game("cribbage")
    while seen["deals"] < DEALS:
        state, dealer = theirs.new_initial_state(), 0
        while max(state.returns()) < 60:
            game, points = replay_deal(state, dealer, rng)
            expected = list(game.scores)
            if crib_has_four_card_flush(game):  # for which OpenSpiel wrongly gives 4
                expected[dealer] += 4
                seen["crib flushes"] += 1
            assert points == tuple(expected)
            seen.update(c.kind for e in game.events if isinstance(e, Scored) for c in e.calls)
            seen["deals"] += 1
            dealer = 1 - dealer
    rare = ("crib flushes", "flush", "heels", "nobs", "thirty-one", "go", "last card")
    assert min(seen[kind] for kind in rare) > 10
