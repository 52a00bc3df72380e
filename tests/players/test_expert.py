import random
from hashlib import sha256

import pytest
from support import views

import crib

EXPERT = crib.player("expert")


def choice(view):
    return (EXPERT.play(view),) if view.legal else EXPERT.discard(view)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (("hard", "oneply"), {}),
        (("easy", "random"), {"target": 61}),
        (("medium", "hard"), {"scores": (70, 112)}),
        (("random", "hard"), {"scores": (117, 116)}),
    ],
)
def test_it_makes_the_choice_that_the_oracle_stars(players, options):
    seeds = range(8 if "scores" in options else 1)
    for phase in ("discard", "play"):
        for view in views(phase, players, seeds, **options):
            assert choice(view) == crib.advise(view).options[0].cards


def test_this_version_makes_these_choices():
    """If this fails, expert's choices have changed, and EXPERT_VERSION must rise with them."""
    digest, rng = sha256(), random.Random(1)
    for seed in range(120):
        least = (0, 85, 105, 114)[seed % 4]
        game = crib.Game(seed, scores=(rng.randint(least, 120), rng.randint(least, 120)))
        dealer = game.dealer
        while game.winner is None and game.dealer == dealer:
            cards = choice(game.view(game.turn))
            digest.update(bytes(cards))
            game.move(cards)
    assert (EXPERT.version, digest.hexdigest()[:16]) == (1, "a836fba1211bbcf7")


def test_a_match_finds_no_error_in_it():
    result = crib.match("expert", "easy", games=4, seed=1, scores=(90, 90), errors=True)
    assert result.first.errors.total == 0 < result.second.errors.total
