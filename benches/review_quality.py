"""Prints the tables of docs/dev/measuring.md: each player's errors, and the bias of the luck.

Each player meets one opponent over pairs of games, the second with the cards swapped.
"""

import argparse
import math
import random
import time
from statistics import fmean, stdev

import crib

PLAYERS = ("random", "easy", "medium", "oneply", "hard")
LUCK = ("deals", "starters", "hidden", "luck")
# Games in each match for every one reviewed. Hard's take far longer to play.
MATCH_GAMES, HARD_MATCH_GAMES = 1000, 10


def play(names, seed, swapped):
    pack = random.Random(seed)
    players = [crib.player(name, seed=seed) for name in names]
    game = crib.Game(deals=(), dealer=int(swapped))
    while game.phase != "over":
        if game.phase == "deal":
            cards = pack.sample(range(52), 13)
            hands = cards[:6], cards[6:12]
            game.deal(crib.Deal(hands[swapped], hands[not swapped], cards[12]))
        elif game.phase == "discard":
            game.discard(players[game.turn].discard(game.view(game.turn)))
        else:
            game.play(players[game.turn].play(game.view(game.turn)))
    return game


def estimate(reviews, figure):
    """The mean of a figure of the account, and its 95% margin, with each pair as one sample."""
    figures = [figure(review.account) for review in reviews]
    pairs = [fmean(pair) for pair in zip(figures[::2], figures[1::2], strict=True)]
    return fmean(pairs), 1.96 * stdev(pairs) / math.sqrt(len(pairs))


def percent(mean, margin, sign="+z"):
    return f"{100 * mean:{sign}.1f} ± {100 * margin:.1f}%"


def error_cells(reviews, match):
    own = [d for review in reviews for deal in review.deals for d in deal.decisions if d.seat == 0]
    return [
        percent(match.win_rate, match.margin, ""),
        percent(*estimate(reviews, lambda account: -account.my_errors), ""),
        *(f"{fmean(d.cost for d in own if d.kind == kind):.3%}" for kind in ("discard", "play")),
        f"{fmean(d.mistake for d in own):.1%}",
    ]


def luck_cells(reviews, match):
    """The last is the mean luck again, with the match's win rate in place of the noisy results."""
    expected, margin = estimate(reviews, lambda account: account.end - account.luck)
    return [
        *(percent(*estimate(reviews, lambda a, part=part: getattr(a, part))) for part in LUCK),
        percent(match.win_rate - expected, math.hypot(margin, match.margin)),
    ]


def print_table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="pairs of games for each player")
    parser.add_argument("--opponent", choices=PLAYERS, default="medium")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    errors, luck, seconds = [], [], []
    for number, name in enumerate(PLAYERS):
        names, reviews = (name, arguments.opponent), []
        first = (arguments.seed * len(PLAYERS) + number) * arguments.pairs
        for seed in range(first, first + arguments.pairs):
            for swapped in (False, True):
                game = play(names, seed, swapped)
                began = time.perf_counter()
                reviews.append(crib.review(game))
                seconds.append(time.perf_counter() - began)
        games = len(reviews) * (HARD_MATCH_GAMES if "hard" in names else MATCH_GAMES)
        match = crib.match(*names, games=games, seed=arguments.seed, workers=1)
        errors.append([name, *error_cells(reviews, match)])
        luck.append([name, *luck_cells(reviews, match)])
    print_table(["player", "wins", "errors a game", "a throw", "a lay", "mistakes"], errors)
    print_table(["player", "deals", "starters", "hidden", "all luck", "by the match"], luck)
    print(f"A review takes {fmean(seconds):.2f} s on average, and {max(seconds):.2f} s at most.")


if __name__ == "__main__":
    main()
