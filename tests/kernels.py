"""A short job for every kernel. Importing this runs none, so their tables are still to fill."""

from functools import partial
from itertools import product

import numpy as np
from support import move

import crib
from crib import _core

OPPONENTS = ("unknown", "medium", "hard", "person")
THROW = {"hand": "5H 5C 6H 7H JH QD"}
LAY = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", "dealer": True}


def scoring():
    many = crib.score_many(np.arange(500).reshape(100, 5) % 52)
    return crib.score([0, 1, 2, 3], 4), crib.count("5H 5C 5S JD", "5D"), many.tolist()


def many_throws(opponent, dealer):
    return crib.advise_discard_many([range(6)], dealer=dealer, opponent=opponent).tolist()


def match(name, scores):
    games = {"hard": 4, "expert": 2}.get(name, 70)
    return crib.match(name, "medium", games, seed=1, scores=scores, workers=1)


def stepping():
    games = crib.Games(2, seed=1, opponent="hard")
    for _ in range(12):
        games.step(games.legal.argmax(1))
    return games.observe().tolist()


def game_and_review():
    game, hard = crib.Game(1, scores=(113, 113)), crib.player("hard", seed=1)
    while game.phase != "over":
        move(game, hard)
    return crib.review(game)


def solving():
    return crib.advise_play(**LAY, scores=(118, 119), effort="deep", exact=True)


def advice():
    forms = [(one, None, explain) for one in OPPONENTS[:3] for explain in (False, True)]
    forms += [("hard", (70, 72), False), ("person", (70, 72), True)]
    for (opponent, scores, explain), exact in product(forms, (True, False)):
        options = {"opponent": opponent, "exact": exact, "scores": scores, "explain": explain}
        if exact or opponent in OPPONENTS[:2]:  # the others never sample a lay
            yield partial(crib.advise_play, **LAY, **options, seed=1)
        for dealer in (exact,) if explain else (False, True):
            yield partial(crib.advise_discard, **THROW, dealer=dealer, **options, seed=1)
    for exact, scores in ((True, (80, 85)), (False, (112, 110))):  # by the network, and by search
        yield partial(
            crib.advise_discard, **THROW, dealer=exact, exact=exact, scores=scores, seed=1
        )


# All but the solver, which is slow, and has one path.
JOBS = [
    scoring,
    *advice(),
    *(partial(many_throws, *form) for form in product(OPPONENTS, (False, True))),
    *(partial(match, name, (0, 0)) for name in _core.PLAYERS if name != "expert"),
    *(partial(match, name, (110, 110)) for name in _core.PLAYERS),
    stepping,
    game_and_review,
]

# Python's own imports are not what is under test.
for name in crib.__all__:
    getattr(crib, name)
np.ma.is_masked(0)
