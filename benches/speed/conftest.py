"""The yardstick's process, and the tables of ratios that follow pytest-benchmark's own."""

import os
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would count as CPU time
os.environ["PYTHONDONTWRITEBYTECODE"] = ""  # or every start would compile the package again


def pin(process):
    os.sched_setaffinity(process, {max(os.sched_getaffinity(0))})


@pytest.fixture(autouse=True)
def no_stored_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("CRIB_HOME", str(tmp_path))


@pytest.fixture
def one_core():
    """The yardstick's, where the system allows a choice."""
    if hasattr(os, "sched_setaffinity"):
        cores = os.sched_getaffinity(0)
        pin(0)
    yield
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cores)


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory):
    """A function from the name of one of its jobs to the seconds that it takes now."""
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    compiler, source = os.environ.get("CC", "cc"), Path(__file__).with_name("yardstick_jobs.c")
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        if hasattr(os, "sched_setaffinity"):
            pin(it.pid)

        def run(job):
            print(job, file=it.stdin, flush=True)
            return float(it.stdout.readline())

        yield run


def digits(figure):
    return f"{figure:,.0f}" if figure >= 99.5 else f"{figure:#.{3 if figure >= 1 else 2}g}"


def time_of(seconds):
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
    name, unit = next((unit for unit in units if seconds >= unit[1]), ("ns", 1e-9))
    return f"{digits(seconds / unit)} {name}"


def cells_of(row):
    against = ratio = target = ""
    if "baseline" in row:
        against = f"{row['baseline']}, {time_of(row['baseline_seconds'])}"
        low, middle, high = row["ratio_quartiles"]
        ratio = f"{digits(middle)} ({digits(low)}–{digits(high)})"
        if row["target"]:
            is_met = middle <= row["target"] if row["is_cost"] else middle >= row["target"]
            target = f"{row['target']}{'' if is_met else ', missed'}"
    return row["title"], time_of(row["seconds"]), against, ratio, target


def pytest_terminal_summary(terminalreporter):
    parts = defaultdict(list)
    for report in terminalreporter.getreports("passed"):
        for part, row in report.user_properties:
            parts[part].append(row)
    for part, rows in parts.items():
        ratio = "times as long" if rows[0]["is_cost"] else "times as fast"
        terminalreporter.section(part)
        terminalreporter.line(f"| job | crib | against | {ratio} | target |\n{'|---' * 5}|")
        for row in rows:
            terminalreporter.line(f"| {' | '.join(cells_of(row))} |")
