"""Runs crib, its baseline and another commit in turns, each in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent


class Figures(NamedTuple):
    """One for each round. A list is empty if that side cannot do the job."""

    ours: list[float]
    baseline: list[float]
    other: list[float]


class Workers(ExitStack):
    def __init__(self, folder, other_python, one_core):
        super().__init__()
        self.folder, self.other_python, self.one_core = folder, other_python, one_core
        self.running = {}

    def measure(self, rows, rounds):
        """Each round visits every row, so that a slow spell of the machine falls on all alike."""
        figures = [Figures([], [], []) for _ in rows]
        turns = [self._turns(*both) for both in zip(rows, figures, strict=True)]
        for seed in range(1, 1 + rounds):
            for sides in turns:
                for python, job, taken in sides[:: 1 if seed % 2 else -1]:
                    figure = self._run(python, job, seed)
                    if isinstance(figure, str):
                        sys.exit(f"{job.name} failed under {python}: {figure}")
                    taken.append(figure)
        return figures

    def _turns(self, row, figures):
        """Those that can do the job, with crib in the middle. Trying it warms them up."""
        turns = []
        for python, job, taken in (
            (sys.executable, row.baseline and row.baseline.job, figures.baseline),
            (sys.executable, row.job, figures.ours),
            (self.other_python, row.job, figures.other),
        ):
            if python and job:
                trial = self._run(python, job, 0)
                if isinstance(trial, str) and taken is not figures.ours:
                    print(f"{row.title}: leaving out {python}: {trial}", file=sys.stderr)
                else:
                    turns.append((python, job, taken))
        return turns

    def _run(self, python, job, seed):
        if isinstance(job, str):
            worker, line = self._worker((self._yardstick(),), ""), job
        else:
            worker = self._worker((python, HERE / "jobs.py"), job.path)
            line = json.dumps([job.name, job.options, seed])
        print(line, file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline() or sys.exit(f"{worker.args[0]} ended at {line}"))

    def _yardstick(self):
        program = self.folder / "yardstick"
        if not program.exists():
            compiler, source = os.environ.get("CC", "cc"), HERE / "yardstick_jobs.c"
            subprocess.run(
                [compiler, "-O3", "-march=native", "-o", program, source, "-lm"], check=True
            )
        return program

    def _worker(self, command, path):
        if (command, path) not in self.running:
            variables = os.environ | {
                "CRIB_SIMD": path,
                "CRIB_HOME": str(self.folder),  # where no stored setting changes an answer
                "OPENBLAS_NUM_THREADS": "1",  # its idle threads would count as CPU time
                "PYTHONDONTWRITEBYTECODE": "",  # or every start would compile the package again
            }
            if command[0] != sys.executable:
                variables.pop("PYTHONPATH", None)
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            worker = self.enter_context(subprocess.Popen(command, env=variables, **pipes))
            if self.one_core and hasattr(os, "sched_setaffinity"):
                os.sched_setaffinity(worker.pid, {max(os.sched_getaffinity(0))})
            self.running[command, path] = worker
        return self.running[command, path]
