"""Other programs that can be installed, in the same run. Figures are their time over ours."""

import random
import time

import numpy as np
import pytest
from timing import best_time, random_hands, random_rows, spell

import crib

GO = 2756  # OpenSpiel's action for it
TO_THROW = 270  # in an observation of ours


class RandomPlayer:
    """The same policy as the OpenSpiel loop below."""

    def __init__(self):
        self.rng = random.Random(1)

    def discard(self, view):
        return self.rng.sample(view.hand, 2)

    def play(self, view):
        return self.rng.choice(view.legal)


def test_cribbage_scorer(fastest, report):
    scorer = pytest.importorskip("cribbage_scorer.cribbage_scorer")
    hands = random_hands(2000, 5)
    typed = [[(card // 4 + 1, "CDHS"[card % 4]) for card in hand] for hand in hands]
    theirs = best_time(lambda: [scorer.show_calc_score(hand[4], hand[:4], False) for hand in typed])
    one_by_one = fastest(lambda: [crib.score(hand[:4], hand[4]) for hand in hands])
    rows = random_rows(1_000_000, 5, "uint8")
    many = best_time(lambda: crib.score_many(rows)) / len(rows)
    report("cribbage-scorer, a hand", spell(theirs / 2000))
    report("  crib.score", spell(one_by_one / 2000), theirs / one_by_one)
    report("  crib.score_many", spell(many), theirs / 2000 / many)


class OpenSpiel:
    """Its Python loop: ask for the legal actions, and apply one at random."""

    def __init__(self):
        self.game = pytest.importorskip("pyspiel").load_game("cribbage")

    def play(self, games):
        rng = random.Random(1)
        for _ in range(games):
            state = self.game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))

    def decisions(self, games):
        """How many of those actions are throws or lays."""
        rng, decisions = random.Random(1), 0
        for _ in range(games):
            state = self.game.new_initial_state()
            while not state.is_terminal():
                decisions += not state.is_chance_node() and state.legal_actions() != [GO]
                state.apply_action(rng.choice(state.legal_actions()))
        return decisions


def side_by_side(*jobs, rounds=25):
    """Each job's least CPU time. They take turns, so a busy machine slows all alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            started = time.process_time()
            job()
            taken.append(time.process_time() - started)
    return [min(taken) for taken in times]


def move_by_move(games):
    rng = random.Random(1)
    for seed in range(games):
        game = crib.Game(seed)
        while game.phase != "over":
            view = game.view(game.turn)
            if game.phase == "discard":
                game.discard(rng.sample(view.hand, 2))
            else:
                game.play(rng.choice(view.legal))


def test_a_game_against_open_spiel(report):
    peer, games = OpenSpiel(), 100
    theirs, stepped, called_back = side_by_side(
        lambda: peer.play(games),
        lambda: move_by_move(games),
        lambda: crib.match(RandomPlayer(), RandomPlayer(), games=games, seed=1, workers=1),
    )
    report("OpenSpiel's Python loop, a random game", spell(theirs / games))
    report("  crib.Game, the same loop", spell(stepped / games), theirs / stepped, least=1.5)
    report("  crib.match, two Python players", spell(called_back / games), theirs / called_back)


def test_many_games_against_open_spiel(report):
    """Ours builds every observation, and theirs none. Both include picking the move."""
    peer, size, steps = OpenSpiel(), 4096, 130  # about a whole game
    rng = np.random.default_rng(1)

    def at_random(legal):
        places = np.flatnonzero(legal)
        sizes = np.bincount(places // 52)
        chosen = sizes.cumsum() - 1 - (rng.random(size) * sizes).astype(int)
        return places[chosen] - np.arange(0, 52 * size, 52)

    def ours():
        for _ in range(steps):
            games.observe()
            games.step(at_random(games.legal))

    # A throw takes two steps, and counts as one decision.
    games, decisions = crib.Games(size, seed=1), 0
    for _ in range(steps):
        decisions += np.count_nonzero(games.observe()[:, TO_THROW] != 2)
        games.step(at_random(games.legal))
    theirs, stepped = side_by_side(lambda: peer.play(100), ours, rounds=15)
    theirs, stepped = theirs / peer.decisions(100), stepped / decisions
    report("OpenSpiel's Python loop, a throw or a lay", spell(theirs))
    report("  crib.Games", spell(stepped), theirs / stepped, least=20)
