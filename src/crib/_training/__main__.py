"""Rebuilds the hard player's tables from nothing. Run it again to resume."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from crib._hard_model import TABLES, pack_tables
from crib._training import chances, habits
from crib._training.tables import (
    LAYS_TO_WIN,
    PILES,
    RESTS,
    SCORE_TALLY,
    SEARCHES,
    THROWS_TO_WIN,
    Array,
)

# Deals in each round of practice. Keeps are raced, and so revalued, after each group.
PRACTICE_ROUNDS = ([4e6] * 3, [1e7] * 5, [4e7] * 10)
STYLE_DEALS = 8e7
SCORED_DEALS = 4e7
# Deals in each open region of the board, for each round of comparing hard with its habits.
COMPARISONS = (1200,)
OPTIMISM_HANDS = 1200


class Training:
    """Everything that passes from one step to the next."""

    def __init__(self, effort: float) -> None:
        self.state: dict[str, Array] = {
            "done": np.array(0),
            "effort": np.array(effort),
            "learnt": habits.knowing_nothing(),
            "memory": np.zeros((2, PILES, RESTS)),
            "scored": np.zeros((), SCORE_TALLY),
            "evidence": np.zeros((2, chances.REGIONS, chances.REGIONS)),
        }

    def steps(self) -> list[tuple[Callable[[int, int], None], float]]:
        steps: list[tuple[Callable[[int, int], None], float]] = []
        for group in PRACTICE_ROUNDS:
            steps += [(self.practise, deals) for deals in group]
            steps.append((self.race_keeps, 0))
        steps += [(self.race_to_score, STYLE_DEALS), (self.race_to_stop_them, STYLE_DEALS)]
        steps.append((self.follow_habits, SCORED_DEALS))
        steps += [(self.compare_with_hard, deals) for deals in COMPARISONS]
        return [*steps, (self.measure_optimism, OPTIMISM_HANDS)]

    def practise(self, step: int, deals: int) -> None:
        habits.practise(self.state["learnt"], self.state["memory"], step, deals)

    def race_keeps(self, step: int, _: int) -> None:
        habits.race_keeps(self.state["learnt"], step)

    def race_to_score(self, step: int, deals: int) -> None:
        habits.race_in_style(self.state["learnt"], 1, step, deals)

    def race_to_stop_them(self, step: int, deals: int) -> None:
        habits.race_in_style(self.state["learnt"], 2, step, deals)

    def follow_habits(self, step: int, deals: int) -> None:
        self.state["scored"] = chances.follow_habits(self.state["learnt"], step, deals)
        self.state["learnt"]["skills"] = THROWS_TO_WIN | SEARCHES | LAYS_TO_WIN
        self._solve()

    def compare_with_hard(self, step: int, deals: int) -> None:
        chances.compare_with_hard(self.state["learnt"], self.state["evidence"], step, deals)
        self._solve()

    def measure_optimism(self, step: int, deals: int) -> None:
        chances.measure_optimism(self.state["learnt"], step, deals)

    def _solve(self) -> None:
        wins = chances.solve(self.state["scored"], self.state["evidence"])
        self.state["learnt"]["dealer_wins"] = wins


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m crib._training", description=__doc__)
    parser.add_argument("--progress", type=Path, default=Path("build/training.npz"))
    parser.add_argument("--output", type=Path, default=Path(TABLES))
    parser.add_argument("--effort", type=float, default=1.0, help="a factor on the deals played")
    arguments = parser.parse_args()
    training = Training(arguments.effort)
    if arguments.progress.exists():
        with np.load(arguments.progress) as saved:
            training.state = dict(saved)
        if training.state["effort"] != arguments.effort:
            parser.error(f"{arguments.progress} is from a run with another effort")
    steps = training.steps()
    for step in range(int(training.state["done"]), len(steps)):
        run, deals = steps[step]
        started = time.monotonic()
        run(step, max(1, round(deals * arguments.effort)))
        training.state["done"] = np.array(step + 1)
        _save(training, arguments.progress)
        print(
            f"{step + 1}/{len(steps)} {run.__name__}: {time.monotonic() - started:.0f} s",
            flush=True,
        )
    arguments.output.write_bytes(pack_tables(training.state["learnt"].tobytes()))
    print(f"wrote {arguments.output}")


def _save(training: Training, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, allow_pickle=False, **training.state)
    partial.replace(path)


if __name__ == "__main__":
    main()
