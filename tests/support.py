"""Cases and positions that several test files use."""

import ctypes
import json
import sys
from pathlib import Path

import pytest

import crib

CASES = Path(__file__).parent / "cases"
needs_process_pools = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="process pools hang under Wine",
)


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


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


def advise_view(view, scores=None, opponent="medium", **options):
    """The classic oracle, unless it is given scores or another opponent."""
    return crib.advise(view, scores=scores, opponent=opponent, **options)


def untimed(result):
    """A match's JSON, without what the clock said."""
    sides = {side: {**result[side], "seconds_a_move": None} for side in ("first", "second")}
    return {**result, **sides, "games_per_second": None}
