"""Measures the players against each other. Nothing was trained or tuned on these seeds."""

import argparse
import csv
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import hypot
from pathlib import Path
from statistics import fmean

from sampling import mean_and_margin, step

import crib

RANKS = "A23456789TJQK"
EXPERT_GAMES = 1000  # in one part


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


def expert(games, seed, *others):
    """In parts, each added to a file as it ends, so that a run can be stopped and taken up."""
    log = Path("build/expert.jsonl")
    log.parent.mkdir(exist_ok=True)
    log.touch()
    for other in others or ("oneply", "hard", "medium"):
        parts = []
        for part_seed in range(seed, seed + games // EXPERT_GAMES):
            done = [json.loads(line) for line in log.read_text().splitlines()]
            part = next((one for one in done if one[:2] == [other, part_seed]), None)
            if not part:
                result = crib.match("expert", other, games=EXPERT_GAMES, seed=part_seed, workers=1)
                part = [other, part_seed, result.win_rate, result.margin]
                with log.open("a") as file:
                    print(json.dumps(part), file=file)
            parts.append(part[2:])
        rates, margins = zip(*parts, strict=True)
        figure = f"{fmean(rates):.2%} ± {hypot(*margins) / len(parts):.2%}"
        print(f"| {other} | {EXPERT_GAMES * len(parts):,} | {figure} |", flush=True)


def dealt(seed):
    """A game far from the end, once both seats have thrown as hard does. Seat 0 is pone."""
    game, hard = crib.Game(seed, dealer=1), crib.player("hard")
    for _ in range(2):
        step(game, hard)
    return game


def pone_pegs_more(names, seed):
    game, players = dealt(seed), [crib.player(name, seed=seed) for name in names]
    for _ in range(8):
        step(game, players[game.turn])
    pegs = [event for event in game.events if getattr(event, "source", None) == "play"]
    return sum(event.points * (1 - 2 * event.seat) for event in pegs)


def pegging_lead(other, seed):
    """Both players peg both sides of the same keeps."""
    return (pone_pegs_more(("hard", other), seed) - pone_pegs_more((other, "hard"), seed)) / 2


def pegging(deals, seed):
    with ProcessPoolExecutor() as pool:
        for other, size in {"oneply": deals, "medium": deals // 4}.items():
            seeds = range(seed << 32, (seed << 32) + size)
            leads = list(pool.map(partial(pegging_lead, other), seeds, chunksize=1000))
            print(f"| {other} | {size:,} | {mean_and_margin(leads, 1)} |", flush=True)


def cribs(deals, seed, *published):
    """Mean cribs by the ranks thrown, beside files of rank1, rank2, own_crib and opp_crib."""
    found = defaultdict(list)
    for number in range(deals):
        views = [*map(dealt((seed << 32) + number).view, (0, 1))]
        throws = [view.threw for view in views]
        points = crib.score(throws[0] + throws[1], views[0].starter, crib=True)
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
    parts = {part.__name__: part for part in (opponents, late, expert, pegging, cribs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", type=int, help="games, or deals")
    parser.add_argument("words", nargs="*", help="for expert its opponents; for cribs the files")
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.size, arguments.seed, *arguments.words)
