"""Checks what a match reports: the sequential tests' error rates, and the errors of players."""

import argparse
import time
from statistics import correlation, linear_regression

import numpy as np

import crib
from crib._match.statistics import are_within, stronger

SPLIT = 0.76  # the share of pairs that oneply and medium split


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
    parts = {part.__name__: part for part in (sequential, errors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("size", type=int, help="simulated matches, or judged games")
    parser.add_argument("--seed", type=int, default=2050)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.size, arguments.seed)
