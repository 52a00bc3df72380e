"""Rebuilds the hard player's tables from nothing. Run it again to resume."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from functools import cached_property, partial
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from crib._checks import check_workers
from crib._files import write_whole
from crib._hard_model import TABLES, pack_tables, sections
from crib._threads import on_threads
from workshop import chances, fine_tuning, labels, networks, points
from workshop.compiled import kernels
from workshop.play import blank_model

STEPS_BETWEEN_SAVES, SOLVES_BETWEEN_SAVES = 2000, 16

_Stage = tuple[str, Callable[[], None]]


class Training:
    """Everything that passes from one stage to the next."""

    def __init__(self, progress: Path) -> None:
        self.model, self.done, self.progress = blank_model(), 0, progress
        self.memory = networks.new_networks(self.model)
        self.plan = [networks.STEPS, labels.SOLVES, fine_tuning.STEPS]

    def stages(self) -> list[_Stage]:
        induction = "working the chances back", partial(chances.backward_induction, self.model)
        self_play = partial(networks.train, self.model, self.memory)
        return [
            ("solving for points", partial(points.learn_points, self.model)),
            ("settling the play", partial(points.settle_play, self.model)),
            *_in_parts("self-play to step", self_play, networks.STEPS, STEPS_BETWEEN_SAVES),
            ("rounding the networks", self.end_self_play),
            induction,
            ("counting the discards for points", partial(points.recount_keeps, self.model)),
            *_in_parts("labelling to solve", self.solve, labels.SOLVES, SOLVES_BETWEEN_SAVES),
            *_in_parts(
                "fine-tuning to step", self.fine_tune, fine_tuning.STEPS, STEPS_BETWEEN_SAVES
            ),
            ("counting the discards", self.finish),
            ("settling the play again", partial(points.settle_for_real_keeps, self.model)),
            induction,
        ]

    def end_self_play(self) -> None:
        networks.round_networks(self.model)
        kernels().tabulate_chances(self.model)

    def solve(self, numbers: range) -> None:
        made = on_threads(partial(labels.make_labels, self.model), numbers, check_workers(None))
        for number, rows in zip(numbers, made, strict=True):
            _save(self._labels_path(number), rows._asdict())

    def fine_tune(self, steps: range) -> None:
        if not steps.start:
            fine_tuning.begin(self.model, self.memory)
        fine_tuning.train(self.model, self.memory, self._all_labels, steps)

    def finish(self) -> None:
        networks.round_networks(self.model)
        regions = range(kernels().REGIONS)
        *near, _far = product(regions, regions)
        for _ in on_threads(self._recount, near, check_workers(None)):
            pass

    def save(self) -> None:
        parts = {f"section {name}": np.asarray(part) for name, part in sections(self.model).items()}
        _save(self.progress, parts | {"plan": self.plan, "done": self.done, **self.memory})

    def resume(self) -> None:
        with np.load(self.progress) as saved:
            if "plan" not in saved or saved["plan"].tolist() != self.plan:
                raise SystemExit(f"{self.progress} is from another kind of run: delete it")
            self.done = int(saved["done"])
            for name, part in sections(self.model).items():
                part[:] = saved[f"section {name}"].tobytes()
            for name, array in self.memory.items():
                array[:] = saved[name]
        self.model.derive()

    def _recount(self, regions: tuple[int, int]) -> None:
        kernels().recount_discards(self.model, *regions)

    def _labels_path(self, number: int) -> Path:
        return self.progress.with_suffix(".labels") / f"{number}.npz"

    @cached_property
    def _all_labels(self) -> labels.Labels:
        saved = [dict(np.load(self._labels_path(number))) for number in range(labels.SOLVES)]
        return labels.Labels(**{key: np.vstack([one[key] for one in saved]) for key in saved[0]})


def _in_parts(name: str, run: Callable[[range], None], total: int, size: int) -> list[_Stage]:
    parts = (range(first, min(first + size, total)) for first in range(0, total, size))
    return [(f"{name} {part.stop:,}", partial(run, part)) for part in parts]


def _save(path: Path, arrays: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(packed := BytesIO(), **arrays)
    write_whole(path, packed.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train.py", description=__doc__)
    parser.add_argument("--progress", type=Path, default=Path("build/training.npz"))
    parser.add_argument("--output", type=Path, default=Path(TABLES))
    arguments = parser.parse_args()
    training = Training(arguments.progress)
    if arguments.progress.exists():
        training.resume()
    stages = training.stages()
    for name, run in stages[training.done :]:
        started = time.monotonic()
        run()
        training.done += 1
        training.save()
        seconds = time.monotonic() - started
        print(f"{training.done}/{len(stages)} {name}: {seconds:.0f} s", flush=True)
    write_whole(arguments.output, pack_tables(training.model))
    print(f"wrote {arguments.output}")


if __name__ == "__main__":
    main()
