"""Prints seeded results that every build of one version must give, to the last bit."""

import json

import crib
from crib import _core

THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True}
LAY = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", "dealer": True}

print(crib.score("5H 5C 5S JD", "5D"))
for options in ({"seed": 1}, {"seed": 1, "opponent": "unknown"}, {"exact": True}):
    print(json.dumps(crib.advise_discard(**THROW, **options).as_dict()))
    print(json.dumps(crib.advise_play(**LAY, **options).as_dict()))
for name in _core.PLAYERS:
    result = crib.match(name, "medium", games=200, seed=1).as_dict()
    del result["games_per_second"]
    print(json.dumps(result))
