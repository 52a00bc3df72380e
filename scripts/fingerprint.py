"""Prints seeded results that every build of one version must give, to the last bit."""

import json
import random
from itertools import product

import crib
from crib import _core
from crib._oracle.query import MODELS

THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True}
LAY = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", "dealer": True}

print(crib.score("5H 5C 5S JD", "5D"), crib.odds((95, 102), dealer=True))
for opponent, exact, scores in product(MODELS, (False, True), (None, (95, 102))):
    options = {"seed": 1, "opponent": opponent, "exact": exact, "scores": scores, "explain": True}
    print(json.dumps(crib.advise_discard(**THROW, **options).as_dict()))
    print(json.dumps(crib.advise_play(**LAY, **options).as_dict()))
hands = [random.Random(seed).sample(range(52), 7) for seed in range(300)]
for cards, exact in product(hands[:20], (False, True)):
    options = {"dealer": False, "seed": 1, "samples": 2000, "exact": exact, "opponent": "medium"}
    throws = crib.advise_discard(cards[:6], **options)
    leads = crib.advise_play(cards[:4], threw=cards[4:6], starter=cards[6], **options)
    print([option.mean for option in (*throws.options, *leads.options)])
# Some of the Pythons that run this have no NumPy.
rows, points = bytes(card for cards in hands for card in cards[:5]), bytearray(len(hands))
print(_core.score_rows(memoryview(rows).cast("B", (len(hands), 5)), False, points), points.hex())
for name in ("random", "easy", "medium", "oneply", "hard", "hard:4", "expert"):
    result = crib.match(name, "medium", games=2 if name == "expert" else 200, seed=1).as_dict()
    del result["games_per_second"]
    del result["first"]["seconds_a_move"], result["second"]["seconds_a_move"]
    print(json.dumps(result))
print(json.dumps(crib.review(crib.replay("hard", "medium", 1, seed=1)).as_dict()))
solved = crib.advise_play(**LAY, scores=(118, 119), effort="deep", exact=True)
print(json.dumps(solved.as_dict()))
