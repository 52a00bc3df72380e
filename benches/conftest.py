"""Builds the yardstick, and prints every figure beside its target."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from timing import best_time

from crib import _core

ROWS = []


@pytest.fixture(scope="session")
def yardstick_program(tmp_path_factory):
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    source = Path(__file__).with_name("yardstick.c")
    compiler = os.environ.get("CC", "cc")
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    return program


@pytest.fixture
def yardstick(yardstick_program):
    """Its times in seconds, taken afresh just before each benchmark."""
    times = json.loads(subprocess.check_output([yardstick_program]))
    units = {"score_ns": 1e-9, "discard_ms": 1e-3, "peg_ms": 1e-3, "game_us": 1e-6}
    return {name: times[name] * unit for name, unit in units.items()}


@pytest.fixture
def fastest(benchmark):
    """Times some work, and returns the best of several runs in seconds, as the yardstick does."""

    def measure(work, rounds=None):
        # A second of runs, since a shared machine can be slow for tenths of a second on end.
        rounds = rounds or max(5, round(1 / best_time(work, 2)))
        benchmark.pedantic(work, rounds=rounds, warmup_rounds=1)
        return benchmark.stats.stats.min

    return measure


@pytest.fixture
def report():
    """Adds a row: the job, what was measured, and a figure with its bound, if it has one."""

    def add(job, measured, figure=None, unit="x", *, least=None, most=None):
        met = (least is None or figure >= least) and (most is None or figure <= most)
        target = f"at least {least}" if least else f"at most {most}" if most else ""
        verdict = ("met" if met else "MISSED") if target else ""
        ROWS.append(
            (job, measured, "" if figure is None else f"{figure:.2f}{unit}", target, verdict)
        )

    return add


@pytest.fixture(params=_core.PATHS[::-1])
def path(request):
    before = _core.path()
    _core.use_path(request.param)
    yield request.param
    _core.use_path(before)


def pytest_terminal_summary(terminalreporter):
    rows = [("job", "measured", "figure", "target", ""), *ROWS]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    terminalreporter.section("speed")
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        terminalreporter.line("  ".join(cells).rstrip())
