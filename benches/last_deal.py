"""Solves whole deals near the end of a game, and checks them against what they did not make.

Scores are written pone's first, such as 120-118. Chances are in percentage points.
"""

import argparse
import json
import resource
import sys
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))

import crib  # noqa: E402
from workshop.deal import Deal  # noqa: E402
from workshop.hands import KEEPS  # noqa: E402
from workshop.play import DEALER, PONE, SEATS  # noqa: E402
from workshop.player import DealPlayer, play_games  # noqa: E402

RANKS = "A23456789TJQK"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def needs_at(scores):
    return tuple(121 - int(score) for score in scores.split("-"))


def ranks_in(letters):
    return sorted(map(RANKS.index, letters))


def spread(errors):
    errors = 100 * np.array(errors)
    return f"{np.sqrt(np.mean(errors**2)):.2f} | {np.abs(errors).max():.2f}"


def cases(scores, arguments):
    """The simpler game of tests/cases/endgame: the value, and the errors of keeps and of leads."""
    lines = (ROOT / f"tests/cases/endgame/{scores}.jsonl").read_text().splitlines()
    first, *hands = map(json.loads, lines)
    deal, keeps, leads = Deal(needs_at(scores), plain=True), [], []
    value, _ = deal.solve(arguments.within / 100)
    for case in hands[: arguments.hands]:
        hand = ranks_in(card[0] for card in case["hand"].split())
        found = deal.keep_values(int(case["dealer"]), hand)
        keeps += [found[tuple(ranks_in(keep))] - win for keep, win in case["keeps"].items()]
        if "leads" in case:
            best, starter = ranks_in(next(iter(case["keeps"]))), RANKS.index(case["starter"][0])
            found = deal.lead_values(hand, best, starter)
            leads += [found[RANKS.index(rank)] - win for rank, win in case["leads"].items()]
    row(scores, f"{100 * value:.2f}", f"{100 * first['value']:.2f}", spread(keeps), spread(leads))


def solve(scores, arguments):
    """The value, that of real games, the odds, wins against hard, the gain left, and the cost."""
    needs, started = needs_at(scores), time.perf_counter()
    deal = Deal(needs)
    value, gain = deal.solve(arguments.within / 100)
    seconds = time.perf_counter() - started
    solved, hard = DealPlayer(deal, arguments.seed), crib.player("hard", seed=arguments.seed)
    played, margin = play_games(needs, solved, solved, arguments.games, arguments.seed)
    odds = crib.odds((121 - needs[PONE], 121 - needs[DEALER]), dealer=False)
    row(
        scores,
        f"{100 * value:.1f}",
        f"{100 * played:.1f} ± {100 * margin:.1f}",
        f"{100 * odds:.1f}",
        gain_in_games(needs, solved, hard, arguments),
        f"{100 * gain:.2f}",
        deal.iterations,
        f"{seconds:.0f}",
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f}",
    )
    if arguments.keeps:
        print_lessons(deal)


def gain_in_games(needs, player, other, arguments):
    as_pone, one = play_games(needs, player, other, arguments.games // 2, arguments.seed)
    against, two = play_games(needs, other, player, arguments.games // 2, arguments.seed)
    return f"{50 * (as_pone - against):.1f} ± {50 * np.hypot(one, two):.1f}"


def print_lessons(deal):
    """How often each seat keeps a rank that it was dealt, and how often pone leads one it kept."""
    ranks = deal.hands.cards // 4
    for seat in SEATS:
        chances = deal.throw_policy(seat) * deal.hands.chances[:, None]
        kept = (chances[..., None] * (KEEPS[deal.hands.keeps][..., None] == range(13)).any(2)).sum(
            (0, 1)
        )
        dealt = deal.hands.chances @ (ranks[..., None] == range(13)).any(1)
        row(("pone keeps", "the dealer keeps")[seat], *(f"{100 * n:.0f}" for n in kept / dealt))
    led, held = np.zeros((2, 13))
    chances = deal.throw_policy(PONE) * deal.hands.chances[:, None]
    for keep, chance in enumerate(np.bincount(deal.hands.keeps.ravel(), chances.ravel())):
        for play in deal.plays.values():
            for rank, share in play.policy(PONE, KEEPS[keep].tolist(), []).items():
                led[rank] += chance * share
                held[rank] += chance
    row("pone leads", *(f"{100 * n:.0f}" for n in led / held))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (cases, solve)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("scores", nargs="+")
    parser.add_argument("--within", type=float, default=0.1, help="what either seat may gain")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--hands", type=int, help="of the cases")
    parser.add_argument("--keeps", action="store_true", help="say what is kept and led")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(jobs[arguments.job].__doc__)
    for scores in arguments.scores:
        jobs[arguments.job](scores, arguments)
