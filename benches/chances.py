"""Sets the oracle's chances in single positions against hard's own play-outs from them."""

import argparse
import random
import sys
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

import crib
from crib._cards import mask_of
from crib._hard_model import hard_model

sys.path.append(str(Path(__file__).resolve().parent.parent))
from workshop.compiled import compiled

play_outs = compiled("benches/play_outs.pyx")


def positions(rng, least, phase):
    """Open positions from hard's own play: the scores before the deal, the view and the advice."""
    while True:
        scores = rng.randint(least, 120), rng.randint(least, 120)
        game = crib.Game(rng.getrandbits(53), dealer=1, scores=scores)
        hard = crib.player("hard", seed=rng.getrandbits(53))
        for _ in range(rng.randrange(2) if phase == "discard" else rng.randrange(2, 8)):
            if game.phase == "discard":
                game.discard(hard.discard(game.view(game.turn)))
            elif game.phase == "play":
                game.play(hard.play(game.view(game.turn)))
        if game.phase != phase:
            continue
        view = game.view(game.turn)
        advice = crib.advise(view)
        if 0.1 <= advice.options[0].win <= 0.9 and len(advice.options) > 1:
            yield scores, view, advice


def played_out(scores, view, option, seed, games):
    if view.starter is None:
        cards = mask_of(view.hand), mask_of(option.cards), -1, b""
    else:
        played = bytes([*view.played, *option.cards])
        cards = mask_of(view.kept + view.threw), mask_of(view.threw), view.starter, played
    return play_outs.wins(hard_model(), scores, view.dealer, *cards, seed, games)


def errors(least, phase, rng, count, games, with_leads=True):
    """Of the best option's chance, and of its lead over the next one that differs in rank."""
    levels, leads = [], []
    for _, (scores, view, advice) in zip(range(count), positions(rng, least, phase), strict=False):
        best, seeds = advice.options[0], (rng.getrandbits(64), rng.getrandbits(64))
        ranks = [card.rank for card in best.cards]
        rival = next((o for o in advice.options if [c.rank for c in o.cards] != ranks), best)
        # The product of an error's two independent estimates has no noise in its mean.
        wins = [played_out(scores, view, best, seed, games // 2) for seed in seeds]
        levels.append([best.win - win for win in wins])
        if with_leads:
            others = [played_out(scores, view, rival, seed, games // 2) for seed in seeds]
            leads.append([best.win - rival.win - a + b for a, b in zip(wins, others, strict=True)])
    worst = max(abs(fmean(pair)) for pair in levels)
    print(
        f"| {phase} | {least} | {count} | {games:,} | {root_mean_square(levels)} "
        f"| {100 * fmean(map(fmean, levels)):+.1f} | {100 * worst:.1f} "
        f"| {root_mean_square(leads) if leads else ''} |",
        flush=True,
    )


def root_mean_square(pairs):
    """With its 95% range."""
    squares = [one * other for one, other in pairs]
    mean, margin = fmean(squares), 1.96 * stdev(squares) / sqrt(len(squares))
    roots = (100 * sqrt(max(0, square)) for square in (mean, mean - margin, mean + margin))
    return "{:.1f} ({:.1f} to {:.1f})".format(*roots)


def star_losses(rng, count, games):
    """The best of the top five throws is chosen on one set of play-outs and scored on another."""
    losses = []
    for _, (scores, view, advice) in zip(
        range(count), positions(rng, 110, "discard"), strict=False
    ):
        choosing, scoring = rng.getrandbits(64), rng.getrandbits(64)
        by_ranks = {tuple(card.rank for card in o.cards): o for o in reversed(advice.options)}
        top = sorted(by_ranks.values(), key=advice.options.index)[:5]
        best = max(top, key=lambda option: played_out(scores, view, option, choosing, games))
        wins = {one: played_out(scores, view, one, scoring, games) for one in {best, top[0]}}
        losses.append(100 * (wins[best] - wins[top[0]]))
    mean = fmean(losses)
    margin = 1.96 * stdev(losses) / sqrt(count)
    print(
        f"The starred throw loses {mean:.2f} ± {margin:.2f} points, and {max(losses):.1f} at worst."
    )


PARTS = {
    "throws": partial(errors, 100, "discard"),
    "lays": partial(errors, 100, "play"),
    "anywhere": partial(errors, 0, "discard", with_leads=False),  # whole games are dear
    "stars": star_losses,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--games", type=int, default=2000, help="play-outs of each option")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| choice | least score | positions | play-outs | error | bias | worst | of the lead |")
    for part in arguments.parts:
        PARTS[part](random.Random(f"{part} {arguments.seed}"), arguments.positions, arguments.games)


if __name__ == "__main__":
    main()
