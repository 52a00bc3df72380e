"""Learns to play for points: the play is solved for the keeps, and the keeps valued by the play."""

from __future__ import annotations

import numpy as np

from crib import _core
from crib._training.solving import DEALER, PONE, Play

# The chance that the opponent is the fallible player, before settle_play lowers it.
FALLIBLE = 0.17
# Iterations of the solver after each new choice of throws.
ROUNDS = (4, 4, 7, 40)
# The most points a deal that a best responder may gain.
EXPLOITABILITY = 0.0298


def learn_points(model: _core.HardModel, rounds: tuple[int, ...] = ROUNDS) -> None:
    sections = model.sections()
    pegging = np.frombuffer(sections["pegging"], np.float32).reshape(2, -1)
    play = Play(_keeps(model), fallible=FALLIBLE)
    for iterations in rounds:
        play.solver.weigh(*_keeps(model))
        play.iterate(iterations)
        pegging[:] = [play.keep_values(seat) for seat in (PONE, DEALER)]
    sections["solution"][:] = play.solver.pack()
    _keeps(model)


def settle_play(model: _core.HardModel) -> None:
    """Solves the play for the final throws, as greedily as EXPLOITABILITY allows once packed."""
    play = Play(_keeps(model), fallible=FALLIBLE)
    play.iterate(50)
    while True:
        play.iterate(5)
        play.solver.load(solution := play.solver.pack())
        least, most = play.bounds("packed")
        if (most - least) / 2 < EXPLOITABILITY:
            model.sections()["solution"][:] = solution
            return
        play.fallible *= 0.97


def responses_to(model: _core.HardModel) -> tuple[float, float]:
    """The exact best responder's pegging less hard's, as pone and as dealer, far from the end."""
    play = Play([_core.keep_weights(model, seat) for seat in (PONE, DEALER)])
    play.solver.load(bytes(model.sections()["solution"]))
    return play.value(PONE, "best", "packed"), play.value(DEALER, "best", "packed")


def _keeps(model: _core.HardModel) -> list[list[float]]:
    """Recounts the throws. Each seat's throws change what the other's crib is worth."""
    far = _core.REGIONS - 1
    for _ in range(3):
        model.derive()
        _core.recount_discards(model, far, far)
    model.derive()
    return [_core.keep_weights(model, seat) for seat in (PONE, DEALER)]
