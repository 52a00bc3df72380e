"""Rebuilds the hard player's tables from nothing. Run it again to resume."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np

from crib._checks import check_workers
from crib._files import write_whole
from crib._hard_model import TABLES, pack_tables, sections
from crib._threads import on_threads
from workshop import chances, networks, points
from workshop.compiled import kernels
from workshop.play import blank_model

STEPS_BETWEEN_SAVES = 2000


class Training:
    """Everything that passes from one stage to the next."""

    def __init__(self, steps: int) -> None:
        self.model, self.steps, self.done = blank_model(), steps, 0
        self.memory = networks.new_networks(self.model)

    def stages(self) -> list[tuple[str, Callable[[], None]]]:
        stages: list[tuple[str, Callable[[], None]]] = []
        stages.append(("solving for points", partial(points.learn_points, self.model)))
        stages.append(("settling the play", partial(points.settle_play, self.model)))
        for first in range(0, self.steps, STEPS_BETWEEN_SAVES):
            steps = range(first, min(first + STEPS_BETWEEN_SAVES, self.steps))
            train = partial(networks.train, self.model, self.memory, steps, self.steps)
            stages.append((f"self-play to step {steps.stop:,}", train))
        stages.append(("counting the discards", self.finish))
        induction = partial(chances.backward_induction, self.model)
        return [*stages, ("working the chances back", induction)]

    def finish(self) -> None:
        networks.round_networks(self.model)
        regions = product(range(kernels().REGIONS), range(kernels().REGIONS))
        for _ in on_threads(self._recount, regions, check_workers(None)):
            pass

    def save(self, path: Path) -> None:
        parts = {f"section {name}": np.asarray(part) for name, part in sections(self.model).items()}
        parts |= {"progress": np.array([self.steps, self.done]), **self.memory}
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(packed := BytesIO(), **parts)  # type: ignore[arg-type]
        write_whole(path, packed.getvalue())

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if "progress" not in saved or saved["progress"][0] != self.steps:
                raise SystemExit(f"{path} is from another kind of run: delete it to start again")
            self.done = int(saved["progress"][1])
            for name, part in sections(self.model).items():
                part[:] = saved[f"section {name}"].tobytes()
            for name, array in self.memory.items():
                array[:] = saved[name]
        self.model.derive()

    def _recount(self, regions: tuple[int, int]) -> None:
        kernels().recount_discards(self.model, *regions)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train.py", description=__doc__)
    parser.add_argument("--progress", type=Path, default=Path("build/training.npz"))
    parser.add_argument("--output", type=Path, default=Path(TABLES))
    parser.add_argument("--steps", type=int, default=networks.STEPS, help="of self-play")
    arguments = parser.parse_args()
    training = Training(arguments.steps)
    if arguments.progress.exists():
        training.resume(arguments.progress)
    stages = training.stages()
    for name, run in stages[training.done :]:
        started = time.monotonic()
        run()
        training.done += 1
        training.save(arguments.progress)
        seconds = time.monotonic() - started
        print(f"{training.done}/{len(stages)} {name}: {seconds:.0f} s", flush=True)
    write_whole(arguments.output, pack_tables(training.model))
    print(f"wrote {arguments.output}")


if __name__ == "__main__":
    main()
