"""Learns to play for points: the play is solved for the keeps, and the keeps valued by the play."""

from __future__ import annotations

import numpy as np

from crib import _core
from crib._hard_model import read_tables, sections
from workshop.compiled import kernels
from workshop.play import DEALER, PONE, SEATS, Play

# The chance that the opponent is the quantal player, before _solve_greedily lowers it.
QUANTAL = 0.17
# Iterations of the solver after each new choice of throws.
ROUNDS = (4, 4, 7, 40)
# The most points a deal that a best responder may gain.
EXPLOITABILITY = 0.0298
_QUANTAL_DECAY = 0.97  # while it may gain more


def learn_points(model: _core.HardModel, rounds: tuple[int, ...] = ROUNDS) -> None:
    parts = sections(model)
    pegging = np.frombuffer(parts["pegging"], np.float32).reshape(2, -1)
    play = Play(_keeps(model), quantal=QUANTAL)
    for iterations in rounds:
        play.weigh(_keeps(model))
        play.iterate(iterations)
        pegging[:] = [play.keep_values(seat) for seat in SEATS]
    parts["solution"][:] = play.solver.pack()
    _keeps(model)


def settle_play(model: _core.HardModel) -> None:
    """Self-play's lays are pulled towards this solution."""
    _solve_greedily(model, _keeps(model))


def settle_for_real_keeps(model: _core.HardModel) -> None:
    _solve_greedily(model, _real_keeps(model))


def _solve_greedily(model: _core.HardModel, keeps: list[list[float]]) -> None:
    """Takes as much from the quantal player as EXPLOITABILITY allows once the answer is packed."""
    play = Play(keeps, quantal=QUANTAL)
    play.iterate(50)
    while True:
        play.iterate(5)
        play.solver.load(solution := play.solver.pack())
        least, most = play.bounds("packed")
        if (most - least) / 2 < EXPLOITABILITY:
            sections(model)["solution"][:] = solution
            return
        play.quantal *= _QUANTAL_DECAY


def responses_to_hard() -> tuple[float, float]:
    """The exact best responder's pegging less hard's, as pone and as dealer, far from the end."""
    model = read_tables()
    play = Play(_real_keeps(model))
    play.solver.load(bytes(sections(model)["solution"]))
    return play.value(PONE, "best", "packed"), play.value(DEALER, "best", "packed")


def recount_keeps(model: _core.HardModel) -> None:
    """Each seat's throws change what the other's crib is worth, so this changes a few of them."""
    far = kernels().REGIONS - 1
    kernels().recount_discards(model, far, far)
    model.derive()


def _keeps(model: _core.HardModel) -> list[list[float]]:
    model.derive()
    for _ in range(3):
        recount_keeps(model)
    return [kernels().keep_weights(model, seat) for seat in SEATS]


def _real_keeps(model: _core.HardModel) -> list[list[float]]:
    """The stored keeps set the cribs' means, and the throws that follow differ a little."""
    discards, far = sections(model)["discards"], kernels().REGIONS - 1
    stored = bytes(discards)
    kernels().recount_discards(model, far, far)
    keeps = [kernels().keep_weights(model, seat) for seat in SEATS]
    discards[:] = stored
    return keeps
