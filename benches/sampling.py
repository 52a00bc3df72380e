"""What the measurements share: positions from play, summaries, and a command line."""

import argparse
import inspect
import random
from itertools import count
from math import sqrt
from statistics import fmean, stdev

import crib

STYLES = ("hard", "oneply", "medium", "easy", "random")


def step(game, player):
    view = game.view(game.turn)
    game.move(player.discard(view) if game.phase == "discard" else player.play(view))


def rest_of_deal(game, players):
    """Yields before each move, which the player on turn then makes."""
    dealer = game.dealer
    while game.winner is None and game.dealer == dealer:
        yield game.view(game.turn)
        step(game, players[game.turn])


def first_deals(rng, other, least, most=120):
    """Hard's turns against another player, each with the game and the two players."""
    while True:
        seed, scores = rng.getrandbits(53), [rng.randint(least, most) for _ in range(2)]
        game = crib.Game(seed, scores=scores)
        players = [crib.player(name, seed=seed) for name in ("hard", other)]
        for view in rest_of_deal(game, players):
            if game.turn == 0:
                yield view, game, players


def turns(rng, hidden, least, most=120):
    """Real choices against that many hidden cards, or with None throws, against each style."""
    for number in count():
        for view, _, _ in first_deals(rng, STYLES[number % len(STYLES)], least, most):
            is_lay = len({card.rank for card in view.legal}) > 1 and view.opponent_cards == hidden
            if is_lay or (hidden is None and view.starter is None):
                yield view
                break


def wins(view, **asked):
    """By move, with the star first."""
    return {option.cards: option.win for option in crib.advise(view, **asked).options}


def spread(errors):
    """The root mean square and the worst, in percentage points, as two cells."""
    return f"{100 * sqrt(fmean(e * e for e in errors)):.2f} | {100 * max(map(abs, errors)):.2f}"


def mean_and_margin(values, times=100):
    margin = 1.96 * stdev(values) / sqrt(len(values))
    return f"{times * fmean(values):+.2f} ± {times * margin:.2f}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def run_one_of(description, *parts):
    """Each part takes a random generator and a size, and may take more words."""
    by_name = {part.__name__: part for part in parts}
    listed = "\n".join(f"{name}: {inspect.getdoc(part)}" for name, part in by_name.items())
    parser = argparse.ArgumentParser(
        description=description, epilog=listed, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=by_name)
    parser.add_argument("size", type=int, help="positions, deals or games for each row")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=2040)
    asked = parser.parse_args()
    by_name[asked.part](random.Random(asked.seed), asked.size, *asked.words)
