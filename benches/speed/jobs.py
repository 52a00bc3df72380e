"""The work that is timed, through the public API alone.

A job makes its input from `rng`, untimed. It returns the work, and how many units that is.
"""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

import crib

CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
OPEN_SPIEL_GO = 2756
TO_THROW = 270  # in an observation


def each(calls):
    def work():
        for call in calls:
            call()

    return work, len(calls)


# Scoring


@cache
def dealt_rows():
    packs = np.tile(np.arange(52, dtype=np.uint8), (1_000_000, 1))
    return np.random.default_rng(1).permuted(packs, axis=1)[:, :6].copy()


def fresh_rows(rng, count, size, dtype):
    """The same deals from a pack whose cards have changed places."""
    return np.array(rng.sample(range(52), 52), dtype).take(dealt_rows()[:count, :size])


def score_many(rng, dtype):
    rows = fresh_rows(rng, 1_000_000, 5, dtype)
    return partial(crib.score_many, rows), len(rows)


def score(rng):
    rows = fresh_rows(rng, 20_000, 5, int).tolist()
    return each([partial(crib.score, row[:4], row[4]) for row in rows])


def cribbage_scorer(rng):
    show = pytest.importorskip("cribbage_scorer.cribbage_scorer").show_calc_score
    rows = fresh_rows(rng, 500, 5, int).tolist()
    hands = [[(card // 4 + 1, "CDHS"[card % 4]) for card in row] for row in rows]
    return each([partial(show, hand[4], hand[:4], False) for hand in hands])


# The oracles for points


def throws(rng, hands=40, opponent="medium", **options):
    options["opponent"] = opponent

    def query():
        hand, seed = " ".join(rng.sample(CARDS, 6)), rng.getrandbits(32)
        return partial(crib.advise_discard, hand, rng.random() < 0.5, seed=seed, **options)

    return each([query() for _ in range(hands)])


def leads(rng, hands=40, **options):
    options["opponent"] = "medium"

    def query():
        cards = rng.sample(CARDS, 7)
        known = {"threw": " ".join(cards[4:6]), "starter": cards[6], "seed": rng.getrandbits(32)}
        return partial(crib.advise_play, " ".join(cards[:4]), dealer=False, **known, **options)

    return each([query() for _ in range(hands)])


def many_throws(rng, hands, opponent):
    rows = fresh_rows(rng, hands, 6, np.uint8)
    return partial(crib.advise_discard_many, rows, dealer=True, opponent=opponent), hands


def throws_on_threads(rng, threads):
    shares = [throws(rng, 200)[0] for _ in range(threads)]

    def work():
        with ThreadPoolExecutor(threads) as pool:
            for share in [*map(pool.submit, shares)]:
                share.result()

    return work, 200 * threads


# The chances of winning


@cache
def game_of_hard(seed):
    """The game, and the view at each throw and each lay that had a choice."""
    game, hard, views = crib.Game(seed), crib.player("hard"), []
    while game.phase != "over":
        view = game.view(game.turn)
        views += [view] * (len(view.legal) != 1)
        game.move(hard.play(view) if view.legal else hard.discard(view))
    return game, views


def views_of_hard(games):
    return [view for seed in range(games) for view in game_of_hard(seed)[1]]


def advice(rng, **options):
    views = views_of_hard(21)[::7]
    return each([partial(crib.advise, view, **options) for view in views])


def lays_for_points(rng):
    views = [view for view in views_of_hard(21)[::3] if view.legal]
    return each([partial(crib.advise, view, scores=None) for view in views])


def deep_leads(rng):
    """While the leader needs more than 30, so that nothing is solved."""
    leads = [view for view in views_of_hard(3) if view.legal and not view.played]
    return each([partial(crib.advise, v, effort="deep") for v in leads if min(v.needs) > 30])


def seconds_for(work):
    began = time.process_time()
    work()
    return time.process_time() - began


@cache
def slowest_query():
    # The slowest few are timed again, since a slow time may be the machine's doing.
    queries = [partial(crib.advise, view) for view in views_of_hard(10)]
    suspects = sorted(queries, key=seconds_for)[-6:]
    return max(suspects, key=lambda work: min(seconds_for(work) for _ in range(2)))


def slowest_advice(rng):
    return slowest_query(), 1


def reviews(rng):
    return each([partial(crib.review, game_of_hard(seed)[0], workers=1) for seed in range(3)])


def labels(rng, games=5, **options):
    rows = np.array([view.observation() for view in views_of_hard(games)])
    return partial(crib.advise_many, rows, **options), len(rows)


# Games


def match(rng, first, second, games, workers=1):
    options = {"games": games, "seed": rng.getrandbits(32), "workers": workers}
    return partial(crib.match, first, second, **options), games


def move_by_move(rng, games=40):
    def play():
        game = crib.Game(rng.getrandbits(32))
        while game.phase != "over":
            view = game.view(game.turn)
            game.move(rng.choice(view.legal) if view.legal else rng.sample(view.hand, 2))

    return each([play] * games)


def open_spiel_games(rng, games=40):
    """The same loop: ask for the legal actions, and apply one at random."""
    rules = pytest.importorskip("pyspiel").load_game("cribbage")

    def play():
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))

    return each([play] * games)


def open_spiel_decisions(rng, games=40):
    """That loop, for each throw or lay. The same games are played first to count them."""
    rules, ahead, decisions = (
        pytest.importorskip("pyspiel").load_game("cribbage"),
        random.Random(),
        0,
    )
    ahead.setstate(rng.getstate())
    for _ in range(games):
        state = rules.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node() and state.legal_actions() != [OPEN_SPIEL_GO]
            state.apply_action(ahead.choice(state.legal_actions()))
    return open_spiel_games(rng, games)[0], decisions


def many_games(rng, size=4096):
    """For each throw or lay, over about a game. It builds every observation and picks each move."""
    seed = rng.getrandbits(32)

    def play():
        games, picks, decisions = crib.Games(size, seed), np.random.default_rng(seed), 0
        for _ in range(130):
            # A throw takes two steps, and counts as one decision.
            decisions += np.count_nonzero(games.observe()[:, TO_THROW] != 2)
            places = np.flatnonzero(games.legal)
            sizes = np.bincount(places // 52)
            chosen = sizes.cumsum() - 1 - (picks.random(size) * sizes).astype(int)
            games.step(places[chosen] - np.arange(0, 52 * size, 52))
        return int(decisions)

    return play, play()


def records(rng):
    texts = [crib.write_record(game_of_hard(seed)[0]) for seed in range(21)]
    return each([partial(crib.read_record, text) for text in texts])


# New processes


def process(*command):
    return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL), 1


def python(rng, code):
    return process(sys.executable, "-c", code)


def shell(rng, words):
    program = Path(sys.executable).with_name("crib")
    return process(program, *words.format(*rng.sample(CARDS, 7)).split())
