"""Measures hard against other players. Training never uses these seeds.

The parts `hard1` and `pegging` need the release that released.py describes. For `hard2`, install
release 1.1.0 likewise, and set CRIB_HARD_2 to the command that runs its `crib engine`.
"""

import argparse
import csv
import os
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import sqrt
from statistics import fmean, stdev

from released import Hard1, mask, released_core

import crib
from crib import _core
from crib._cards import PACK
from crib._strategies import strategy_of

RANKS = "A23456789TJQK"


def print_match(label, second, **options):
    result = crib.match("hard", second, **options)
    figures = f"{result.win_rate:.2%} ± {result.margin:.2%} | {result.spread:+.1f}"
    print(f"| {label} | {result.games:,} | {result.seed} | {figures} |", flush=True)


def opponents(games, seed):
    print_match("oneply", "oneply", games=games, seed=seed)
    print_match("oneply, to 61", "oneply", games=games // 10, seed=seed + 1, target=61)
    for n, name in enumerate(("medium", "easy", "random")):
        print_match(name, name, games=games // 10, seed=seed + 2 + n)
    result = crib.match("hard", "hard", games=games // 10, seed=seed + 5)
    print(
        f"Against itself: {result.first.dealer.total:.1f} a deal as dealer, "
        f"{result.first.pone.total:.1f} as pone, and the first dealer wins "
        f"{result.first_dealer_win_rate:.1%}; the odds say {crib.odds((0, 0), dealer=True):.1%}."
    )


def late(games, seed):
    for name, scores in product(("oneply", "medium"), ((119, 119), (112, 112))):
        print_match(f"{name}, from {scores[0]}", name, games=games, seed=seed, scores=scores)


def hard2(games, seed):
    program = crib.Program(os.environ["CRIB_HARD_2"])
    print_match("hard 2, from 118", program, games=games, seed=seed, scores=(118, 118))
    print_match("hard 2", program, games=games // 10, seed=seed + 1)


def hard1(games, seed):
    with ProcessPoolExecutor() as pool:
        print_match("hard 1", Hard1(), games=games, seed=seed, executor=pool)


def speed(games, seed):
    """Games a second against oneply on one core, by processor time, in alternating rounds."""
    spent, hard = {"hard 1": 0, "hard": 0}, crib.player("hard")
    released_core().ready("hard")
    for part in range(10):
        started = time.process_time()
        released_core().play_pairs("hard", "oneply", seed + part, 0, games // 20, 121, 0, 0)
        between = time.process_time()
        crib.match(hard, "oneply", games=games // 10, seed=seed + part, workers=1)
        spent["hard 1"] += between - started
        spent["hard"] += time.process_time() - between
    print(*(f"{name}: {games / seconds:,.0f} games a second." for name, seconds in spent.items()))


def dealt(seed, number):
    """Pone's hand and the dealer's, their throws for points, and the starter."""
    *hands, starter = _core.seeded_deal(PACK, _core.random_number(seed, 0), number)
    throws = [
        _core.player_throw(PACK, strategy_of("hard"), 0, mask(hand), seat, 0, 0, 121)
        for seat, hand in enumerate(hands)
    ]
    return hands, throws, starter


def pone_pegs_more(names, luck, hands, throws, starter):
    state, played = _core.State(PACK, 121, 0, 0, 1), b""
    state.deal(*map(mask, hands), starter)
    for thrown in throws:
        state.throw(mask(thrown))
    heels = state.scores[1]
    for _ in range(8):
        seat = state.turn
        known = mask(hands[seat]) ^ mask(throws[seat]), mask(throws[seat]), starter, played, 0, seat
        if names[seat] == "hard 1":
            card = released_core().Position(*known).player_lay("hard", 0, 0, 0, 121)
        else:
            who = strategy_of(names[seat])
            card = _core.Position(PACK, *known).player_lay(who, luck, 0, 0, 121)
        state.lay(card)
        played += bytes([card])
    return state.scores[0] - state.scores[1] + heels


def pegging_lead(other, seed, number):
    """Both players peg both sides of the same keeps, far from the end."""
    deal = number, *dealt(seed, number)
    return (pone_pegs_more(("hard", other), *deal) - pone_pegs_more((other, "hard"), *deal)) / 2


def pegging(deals, seed):
    with ProcessPoolExecutor() as pool:
        for other, size in {"oneply": deals, "medium": deals // 4, "hard 1": deals // 4}.items():
            leads = list(pool.map(partial(pegging_lead, other, seed), range(size), chunksize=1000))
            margin = 1.96 * stdev(leads) / sqrt(size)
            print(f"| {other} | {size:,} | {fmean(leads):+.3f} ± {margin:.3f} |", flush=True)


def cribs(deals, seed, published):
    """Mean cribs by the ranks thrown, beside files of rank1, rank2, own_crib and opp_crib."""
    found = defaultdict(list)
    for number in range(deals):
        _, throws, starter = dealt(seed, number)
        points = crib.score(throws[0] + throws[1], starter, crib=True)
        for column, thrown in zip(("opp_crib", "own_crib"), throws, strict=True):
            found[column, frozenset(RANKS[card.rank] for card in thrown)].append(points)
    for path in published:
        with open(path, newline="") as file:
            gaps = [
                abs(fmean(seen) - float(row[column]))
                for row in csv.DictReader(file)
                for column in ("own_crib", "opp_crib")
                if len(seen := found[column, frozenset((row["rank1"], row["rank2"]))]) >= 1000
            ]
        print(f"{path}: {len(gaps)} throws, mean gap {fmean(gaps):.2f}, widest {max(gaps):.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (opponents, late, hard1, hard2, speed, pegging, cribs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", type=int, help="games, or deals")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--published", nargs="*", default=[], metavar="CSV")
    arguments = parser.parse_args()
    files = [arguments.published] if arguments.part == "cribs" else []
    parts[arguments.part](arguments.size, arguments.seed, *files)
