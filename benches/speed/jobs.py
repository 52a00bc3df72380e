"""The work that is timed. Run as a program, it does one round of a job for each line it reads.

It runs under any commit's interpreter, so it uses the public API alone. A job makes fresh input
from `rng`, and times only what is inside `with watch(units)`.
"""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import numpy as np

import crib

CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
OPEN_SPIEL_GO = 2756
TO_THROW = 270  # in an observation of crib.Games


class Watch:
    def __init__(self):
        self.amount = self.units = 0

    @contextmanager
    def __call__(self, units=1, clock=time.process_time):
        started = clock()
        yield
        self.add(clock() - started, units)

    def add(self, amount, units=1):
        self.amount += amount
        self.units += units


# Scoring


@cache
def dealt_rows():
    packs = np.tile(np.arange(52, dtype=np.uint8), (1_000_000, 1))
    return np.random.default_rng(1).permuted(packs, axis=1)[:, :6].copy()


def fresh_rows(rng, count, size, dtype):
    """The same deals from a pack whose cards have changed places."""
    return np.array(rng.sample(range(52), 52), dtype).take(dealt_rows()[:count, :size])


def score_many(rng, watch, dtype):
    crib.score_many(fresh_rows(rng, 1_000_000, 5, dtype))  # the yardstick too warms up first
    for _ in range(2):
        rows = fresh_rows(rng, 1_000_000, 5, dtype)
        with watch(len(rows)):
            crib.score_many(rows)


def score(rng, watch):
    hands = [(row[:4], row[4]) for row in fresh_rows(rng, 20_000, 5, int).tolist()]
    with watch(len(hands)):
        for four, starter in hands:
            crib.score(four, starter)


def cribbage_scorer(rng, watch):
    scorer = import_module("cribbage_scorer.cribbage_scorer")
    rows = fresh_rows(rng, 500, 5, int).tolist()
    hands = [[(card // 4 + 1, "CDHS"[card % 4]) for card in row] for row in rows]
    hands = [(hand[:4], hand[4]) for hand in hands]
    with watch(len(hands)):
        for four, starter in hands:
            scorer.show_calc_score(starter, four, False)


# The oracles


def throw_query(rng):
    hand = " ".join(rng.sample(CARDS, 6))
    return partial(crib.advise_discard, hand, dealer=rng.random() < 0.5, seed=rng.getrandbits(32))


def lead_query(rng):
    cards = rng.sample(CARDS, 7)
    known = {"threw": " ".join(cards[4:6]), "starter": cards[6], "seed": rng.getrandbits(32)}
    return partial(crib.advise_play, " ".join(cards[:4]), dealer=False, **known)


def best_option(query):
    best = query().options[0]
    return best.cards, best.mean, best.margin


def advice(rng, watch, on, hands=40, **options):
    new_query = {"throw": throw_query, "lead": lead_query}[on]
    queries = [partial(new_query(rng), **options) for _ in range(hands)]
    with watch(hands):
        for query in queries:
            best_option(query)


def batch_advice(rng, watch, hands, opponent):
    rows = fresh_rows(rng, hands, 6, np.uint8)
    with watch(hands, time.perf_counter):
        crib.advise_discard_many(rows, dealer=True, opponent=opponent)


def advice_on_threads(rng, watch, threads):
    def ask(queries):
        for query in queries:
            best_option(query)

    shares = [[throw_query(rng) for _ in range(200)] for _ in range(threads)]
    with ThreadPoolExecutor(threads) as pool, watch(200 * threads, time.perf_counter):
        list(pool.map(ask, shares))


# The slowest answers


def views_of(first, second, games):
    for seed in range(games):
        game, players = crib.Game(seed), (crib.player(first), crib.player(second))
        while game.phase != "over":
            view, player = game.view(game.turn), players[game.turn]
            yield view
            game.play(player.play(view)) if view.legal else game.discard(player.discard(view))


def pegging_queries():
    for view in views_of("random", "medium", 30):
        if view.legal:
            cards = {"hand": view.kept, "threw": view.threw, "played": view.played}
            typed = {name: " ".join(map(str, part)) for name, part in cards.items()}
            query = partial(crib.advise_play, starter=str(view.starter), dealer=view.dealer)
            yield partial(best_option, partial(query, **typed))


def hard_decisions():
    hard = crib.player("hard")
    for view in views_of("hard", "oneply", 6):
        yield partial(hard.play if view.legal else hard.discard, view)


def hard_queries(scores):
    """Throws, leads and first replies. Leaving out suits or the throw leaves more to weigh."""
    rng = random.Random(1)
    for number in range(120):
        cards = rng.sample(CARDS, 8)
        if number % 2:
            cards = [card[0] for card in cards]
        known = {"starter": cards[6], "threw": " ".join(cards[4:6]) if number % 3 else None}
        options = {"opponent": "hard", "explain": True}
        if scores:
            options["scores"] = (rng.randint(*scores), rng.randint(*scores))
        if number % 5 == 0:
            query = partial(crib.advise_discard, " ".join(cards[:6]), dealer=rng.random() < 0.5)
        elif number % 5 == 1 and cards[7] not in cards[:4]:
            query = partial(crib.advise_play, cards[:4], played=cards[7], dealer=True, **known)
        else:
            query = partial(crib.advise_play, " ".join(cards[:4]), dealer=False, **known)
        yield partial(best_option, partial(query, **options))


SEARCHES = {
    "pegging": pegging_queries,
    "decisions": hard_decisions,
    "no scores": partial(hard_queries, None),
    "early": partial(hard_queries, (0, 95)),
    "endgame": partial(hard_queries, (96, 120)),
}


def seconds_for(work):
    watch = Watch()
    with watch():
        work()
    return watch.amount


@cache
def slowest_of(search):
    # The slowest few are timed again, since a slow time may be the machine's doing.
    suspects = sorted(SEARCHES[search](), key=seconds_for)[-6:]
    return max(suspects, key=lambda work: min(seconds_for(work) for _ in range(2)))


def slowest(rng, watch, search, times=1):
    work = slowest_of(search)
    with watch(times):
        for _ in range(times):
            work()


# Games


def match(rng, watch, first, second, games, workers=None):
    """With `workers` it is timed by the wall clock."""
    seed = rng.getrandbits(32)
    with watch(games, time.perf_counter if workers else time.process_time):
        crib.match(first, second, games=games, seed=seed, workers=workers or 1)


def move_by_move(rng, watch, games=40):
    with watch(games):
        for _ in range(games):
            game = crib.Game(rng.getrandbits(32))
            while game.phase != "over":
                view = game.view(game.turn)
                game.move(rng.choice(view.legal) if view.legal else rng.sample(view.hand, 2))


def open_spiel_games(rng, watch, games=40):
    """The same loop: ask for the legal actions, and apply one at random."""
    rules = import_module("pyspiel").load_game("cribbage")
    with watch(games):
        for _ in range(games):
            state = rules.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))


def open_spiel_decisions(rng, watch, games=40):
    """That loop's time for each throw or lay. The same games are played again to count them."""
    again, timed = random.Random(), Watch()
    again.setstate(rng.getstate())
    open_spiel_games(rng, timed, games)
    rules, decisions = import_module("pyspiel").load_game("cribbage"), 0
    for _ in range(games):
        state = rules.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node() and state.legal_actions() != [OPEN_SPIEL_GO]
            state.apply_action(again.choice(state.legal_actions()))
    watch.add(timed.amount, decisions)


def many_games(rng, watch, size=4096):
    """For each throw or lay, over about a game. It builds every observation and picks each move."""
    games = crib.Games(size, seed=rng.getrandbits(32))
    picks = np.random.default_rng(rng.getrandbits(32))
    for _ in range(130):
        with watch(0):
            seen = games.observe()
        # A throw takes two steps, and counts as one decision.
        with watch(int(np.count_nonzero(seen[:, TO_THROW] != 2))):
            places = np.flatnonzero(games.legal)
            sizes = np.bincount(places // 52)
            chosen = sizes.cumsum() - 1 - (picks.random(size) * sizes).astype(int)
            games.step(places[chosen] - np.arange(0, 52 * size, 52))


# New processes


def start(watch, *command):
    with watch(1, time.perf_counter):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def python(rng, watch, code):
    start(watch, sys.executable, "-c", code)


def shell(rng, watch, words):
    start(
        watch, Path(sys.executable).with_name("crib"), *words.format(*rng.sample(CARDS, 7)).split()
    )


def peak_memory(rng, watch, code):
    code += "; print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", code], text=True)
    watch.add(int(status.split("VmHWM:")[1].split()[0]) / 1024)


if __name__ == "__main__":
    for line in sys.stdin:
        name, options, seed = json.loads(line)
        watch = Watch()
        try:
            globals()[name](random.Random(seed), watch, **options)
            answer = watch.amount / watch.units
        except Exception as error:  # another commit may lack the feature, or this machine the peer
            answer = repr(error)
        print(json.dumps(answer), flush=True)
