"""Other programs that can be installed, in the same run. Figures are their time over ours."""

import random

import pytest
from timing import best_time, random_hands, random_rows, spell

import crib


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


def test_open_spiel(fastest, report):
    game, rng = pytest.importorskip("pyspiel").load_game("cribbage"), random.Random(1)

    def their_games():
        for _ in range(200):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))

    def our_game(first, second, games):
        return best_time(lambda: crib.match(first, second, games=games, workers=1)) / games

    theirs = best_time(their_games) / 200
    in_python = fastest(lambda: crib.match(RandomPlayer(), RandomPlayer(), games=200), 5) / 200
    report("OpenSpiel's Python loop, a random game", spell(theirs))
    report("  two random Python players", spell(in_python), theirs / in_python, least=1)
    for job, ours in {
        "  one of them against random": our_game(RandomPlayer(), "random", 200),
        "  random against random": our_game("random", "random", 20_000),
    }.items():
        report(job, spell(ours), theirs / ours)
