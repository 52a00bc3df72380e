"""Late positions from strong, weak and random play."""

import random
from functools import cache
from itertools import cycle

from support import move

import crib

EFFORTS = ("quick", "normal", "deep")
STYLES = ("hard", "oneply", "easy", "random")


@cache
def late_games(size, least=106):
    """Copies of games at every turn of a first deal."""
    rng, games = random.Random(least), []
    for _, names in zip(range(size), cycle((a, b) for a in STYLES for b in STYLES)):
        seed, scores = rng.getrandbits(53), (rng.randint(least, 120), rng.randint(least, 120))
        game, players = crib.Game(seed, scores=scores), [crib.player(n, seed=seed) for n in names]
        dealer = game.dealer
        while game.winner is None and game.dealer == dealer:
            games.append(game.copy())
            move(game, players[game.turn])
    return games


def choices(size, hidden=(0, 1, 2, 3, 4), least=106):
    """Those where a seat has ranks to choose among, and the other holds so many cards."""
    return [
        game
        for game in late_games(size, least)
        if len({card.rank for card in seen(game).legal}) > 1 and seen(game).opponent_cards in hidden
    ]


def some_of_each(size, effort="normal"):
    """The first lays are by far the dearest. A deep lead takes seconds, and has its own test."""
    if effort == "deep":
        return choices(size, (0, 1, 2)) + choices(size // 6, (3,), 118)
    return choices(size, (0, 1, 2)) + choices(size // 3, (3,)) + choices(2, (4,))


def seen(game):
    return game.view(game.turn)


def wins(advice):
    return {option.cards: option.win for option in advice.options}
