"""Measures hard. Training never uses these seeds: see crib/_training/work.py."""

import argparse
import csv
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean
from unittest import mock

import crib
from crib._hard_model import read_tables
from crib._oracle.views import advise_view
from crib._training import tables
from crib.events import Dealt, Shown, Threw

RANKS = "A23456789TJQK"


def print_match(label, first, second, **options):
    result = crib.match(first, second, **options)
    figures = f"{result.win_rate:.2%} ± {result.margin:.2%} | {result.spread:+.1f}"
    print(f"| {label} | {result.games:,} | {result.seed} | {figures} |", flush=True)


def opponents(games, seed):
    """Hard against each built-in player."""
    print_match("oneply", "hard", "oneply", games=games, seed=seed)
    print_match("oneply, to 61", "hard", "oneply", games=games // 5, seed=seed + 1, target=61)
    for n, (name, share) in enumerate({"medium": 5, "easy": 20, "random": 20}.items()):
        print_match(name, "hard", name, games=games // share, seed=seed + 2 + n)


def components(games, seed):
    """Hard against oneply on the same deals, with one more part switched on each time."""
    full = tables.unpack(read_tables())
    blind = {"keep_odds": 1, "sharpness": 1}
    for label, changes in {
        "habits alone": {"skills": 0},
        "+ throws by the chance of winning": {"skills": tables.THROWS_TO_WIN},
        "+ search for points": {"skills": tables.THROWS_TO_WIN | tables.SEARCHES},
        "+ search by the chance of winning": {},
        "all, but blind to what players keep and lay": blind,
    }.items():
        learnt = full.copy()
        for field, value in changes.items():
            learnt[field] = value
        with mock.patch("crib._hard_model._loaded", tables.model_of(learnt)):
            print_match(label, "hard", "oneply", games=games, seed=seed)


def self_play_game(seed):
    """Each (prediction, whether it came true) by kind, and each (own crib, ranks thrown, crib)."""
    game, hard = crib.Game(seed), crib.player("hard")
    predictions, cribs, thrown = [], [], {}
    while game.phase != "over":
        seat = game.turn
        view = game.view(seat)
        known = {"opponent": "unknown", "exact": True}
        if game.phase == "discard":
            predictions.append(("deal", seat, crib.odds(view.scores, dealer=view.dealer)))
            predictions.append(("throw", seat, advise_view(view, **known).options[0].win))
            game.discard(hard.discard(view))
            continue
        if len(view.hand) == 3:
            predictions.append(("lay", seat, advise_view(view, **known).options[0].win))
        game.play(hard.play(view))
    for event in game.events:
        if isinstance(event, Dealt):
            dealer = event.dealer
        elif isinstance(event, Threw):
            thrown[event.seat == dealer] = "".join(RANKS[card.rank] for card in event.cards)
        elif isinstance(event, Shown) and event.crib:
            points = crib.score(event.cards, event.starter, crib=True)
            cribs += [(own, ranks, points) for own, ranks in thrown.items()]
    return [(kind, chance, seat == game.winner) for kind, seat, chance in predictions], cribs


def calibration(games, seed, published):
    """Predicted against actual wins in self-play, and the mean cribs against published tables."""
    tenths, cribs = defaultdict(list), defaultdict(list)
    with ProcessPoolExecutor() as pool:
        seeds = range(seed * 10**9, seed * 10**9 + games)
        for number, (predictions, shown) in enumerate(
            pool.map(self_play_game, seeds, chunksize=50)
        ):
            for kind, chance, won in predictions:
                tenths[kind, min(9, int(chance * 10))].append((number, won - chance))
            for own, ranks, points in shown:
                cribs[own, ranks].append(points)
    print("| predicted | actual minus predicted: deal | throw | second lay |")
    for tenth in range(10):
        cells = " | ".join(error_of(tenths[kind, tenth]) for kind in ("deal", "throw", "lay"))
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {cells} |")
    for path in published:
        compare_cribs(cribs, path)


def error_of(errors):
    """The mean error in points of win rate. Its margin takes each game as one observation."""
    mean, by_game = fmean(error for _, error in errors), defaultdict(float)
    for game, error in errors:
        by_game[game] += error - mean
    margin = 1.96 * sqrt(sum(total**2 for total in by_game.values())) / len(errors)
    return f"{100 * mean:+.1f} ± {100 * margin:.1f}"


def compare_cribs(cribs, path):
    gaps = []
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            ranks = "".join(sorted([row["rank1"], row["rank2"]], key=RANKS.index))
            for own, column in ((True, "own_crib"), (False, "opp_crib")):
                if len(cribs[own, ranks]) >= 1000:
                    gaps.append(fmean(cribs[own, ranks]) - float(row[column]))
    sizes = [abs(gap) for gap in gaps]
    print(
        f"{path}: {len(gaps)} throws seen 1,000 times; ours minus theirs {fmean(gaps):+.2f},"
        f" mean gap {fmean(sizes):.2f}, widest {max(sizes):.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["opponents", "components", "calibration"])
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--published", nargs="*", default=[], metavar="CSV")
    arguments = parser.parse_args()
    if arguments.part == "calibration":
        calibration(arguments.games, arguments.seed, arguments.published)
    else:
        {"opponents": opponents, "components": components}[arguments.part](
            arguments.games, arguments.seed
        )
