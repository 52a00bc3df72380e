"""Cases and positions that several test files use."""

import json
from pathlib import Path

import crib

CASES = Path(__file__).parent / "cases"


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


def move(game, player):
    view = game.view(game.turn)
    if game.phase == "discard":
        return game.discard(player.discard(view))
    return game.play(player.play(view))


def views(phase, players, seeds, **options):
    """Every view at that phase, from whole games between two built-in players."""
    for seed in seeds:
        game = crib.Game(seed, **options)
        seated = [crib.player(name, seed=seed) for name in players]
        while game.phase != "over":
            if game.phase == phase:
                yield game.view(game.turn)
            move(game, seated[game.turn])


def advise_view(view, **options):
    if view.starter is None:
        return crib.advise_discard(view.hand, dealer=view.dealer, **options)
    known = {"threw": view.threw, "starter": view.starter, "played": view.played}
    return crib.advise_play(view.kept, dealer=view.dealer, **known, **options)
