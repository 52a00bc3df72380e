"""Checks what a match reports: its margins, its sequential tests, and the errors of players."""

import argparse
import time
from statistics import correlation, linear_regression

import numpy as np

import crib
from crib._match.statistics import are_within, stronger, win_margin

SPLIT = 0.76  # the share of pairs that oneply and medium split


def covered(rng, size, pairs, rate, split):
    """The share of simulated matches whose margin reaches the true rate."""
    chances = [max(0, 1 - rate - split / 2), split, max(0, rate - split / 2)]
    matches, times = np.unique(rng.multinomial(pairs, chances, size), axis=0, return_counts=True)
    rates = (matches[:, 2] + matches[:, 1] / 2) / pairs
    is_covered = abs(rates - rate) <= [win_margin(one) for one in matches.tolist()]
    return np.average(is_covered, weights=times)


def margins(size, seed):
    """At each whole rate from 50% to 99%, with from none to all of the splits that it allows."""
    rng = np.random.default_rng(seed)
    print("| games | least covered | mean |")
    for games in (10, 12, 14, 20, 30, 50, 100, 200, 1000):
        found = [
            covered(rng, size, games // 2, rate, share * 2 * (1 - rate))
            for rate in np.arange(50, 100) / 100
            for share in (0, 0.5, 0.85, 1)
        ]
        print(f"| {games} | {min(found):.1%} | {np.mean(found):.1%} |", flush=True)


def verdict(rng, lead, within):
    """Of a simulated match, looked at after each sixteenth more pairs, as a real one is."""
    pairs, chances = np.zeros(3, int), [(1 - SPLIT) / 2 - lead, SPLIT, (1 - SPLIT) / 2 + lead]
    while True:
        pairs += rng.multinomial(max(2, pairs.sum() // 16), chances)
        found = stronger(pairs.tolist()), are_within(pairs.tolist(), within)
        if any(found):
            return found[0] is not None, found[1], 2 * pairs.sum()


def sequential(size, seed):
    rng = np.random.default_rng(seed)
    print("| within | true lead | says stronger | says equal | median games |")
    for within in (0.005, 0.02):
        for lead in (0, within):
            found = np.array([verdict(rng, lead, within) for _ in range(size)])
            cells = (
                *(f"{share:.2%}" for share in found.mean(0)[:2]),
                f"{np.median(found[:, 2]):,.0f}",
            )
            print(f"| {within} | {lead} | {' | '.join(cells)} |", flush=True)


class Hybrid:
    def __init__(self, thrower, layer):
        self.name = f"{thrower}'s throws, {layer}'s lays"
        self.discard, self.play = crib.player(thrower).discard, crib.player(layer).play


def errors(size, seed):
    """Each player meets medium. Its wins come from a far longer match."""
    names = ("hard", "oneply", "medium", "easy", "hard:7", "hard:5")
    hybrids = (("hard", "medium"), ("medium", "hard"), ("hard", "easy"), ("easy", "hard"))
    print("| player | wins | errors | by throws | by lays | medium's less its | seconds |")
    leads, wins = [], []
    for player in (*names, *(Hybrid(*two) for two in hybrids)):
        began = time.perf_counter()
        result = crib.match(player, "medium", size, seed=seed, errors=True)
        seconds, own = time.perf_counter() - began, result.first.errors
        leads.append(result.second.errors.total - own.total)
        long = size * (100 if isinstance(player, str) else 20)
        wins.append(crib.match(player, "medium", long, seed=seed + 1).win_rate)
        cells = (
            f"{100 * getattr(own, kind):.1f} ± {100 * getattr(own, f'{kind}_margin'):.1f}"
            for kind in ("total", "throws", "lays")
        )
        print(
            f"| {result.first.name} | {100 * wins[-1]:.1f} | {' | '.join(cells)} "
            f"| {100 * leads[-1]:+.1f} | {seconds:.1f} |",
            flush=True,
        )
    slope, _ = linear_regression(leads, [win - 0.5 for win in wins], proportional=True)
    misses = [abs(0.5 + slope * lead - win) for lead, win in zip(leads, wins, strict=True)]
    print(
        f"Wins over a half are {slope:.2f} times the lead in errors: correlation "
        f"{correlation(leads, wins):.3f}, out by {100 * np.mean(misses):.1f} on average "
        f"and {100 * max(misses):.1f} at worst."
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (margins, sequential, errors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", type=int, help="simulated matches, or judged games")
    parser.add_argument("--seed", type=int, default=2050)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.size, arguments.seed)
