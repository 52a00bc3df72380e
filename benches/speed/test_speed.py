"""Times each row with pytest-benchmark. Its baseline runs before every round, for a ratio."""

import random
import subprocess
import sys
import time
from functools import partial
from statistics import median, quantiles

import pytest
from rows import FIRST_ANSWER, PARTS

from crib import _core


class Timer:
    """A clock that runs slow by the size of the work, so that every time is for one unit."""

    def __init__(self, clock):
        self.clock, self.units, self.__name__ = clock, 1, clock.__name__

    def __call__(self):
        return self.clock() / self.units


def seconds_a_unit(job, clock, seed):
    work, units = job(random.Random(seed))
    began = clock()
    work()
    return (clock() - began) / units


def cases():
    for part in PARTS:
        timer = Timer(time.process_time if part.one_core else time.perf_counter)
        marks = [pytest.mark.benchmark(group=part.name, timer=timer)]
        for row in part.rows:
            yield pytest.param(part, row, timer, id=f"{part.name}-{row.name}", marks=marks)


@pytest.mark.parametrize(("part", "row", "timer"), [*cases()])
def test_time(benchmark, request, yardstick, record_property, part, row, timer):
    if part.one_core:
        request.getfixturevalue("one_core")
    request.addfinalizer(partial(_core.use_path, _core.path()))
    _core.use_path(row.path)
    baselines = []

    def prepare():
        seed, against = len(baselines), row.baseline and row.baseline.job
        if isinstance(against, str):
            baselines.append(yardstick(against))
        else:
            baselines.append(against and seconds_a_unit(against, timer.clock, seed))
        work, timer.units = row.job(random.Random(seed))
        return (work,), {}

    rounds = max(part.rounds, request.config.getoption("benchmark_min_rounds"))
    benchmark.pedantic(lambda work: work(), setup=prepare, rounds=rounds, warmup_rounds=1)
    if benchmark.disabled:
        return
    times, figures = benchmark.stats.stats.data, benchmark.extra_info
    figures.update(title=row.title, seconds=median(times), is_cost=part.is_cost, target=row.target)
    if row.baseline:
        pairs = zip(times, baselines[1:], strict=True)
        ratios = [ours / theirs if part.is_cost else theirs / ours for ours, theirs in pairs]
        figures.update(baseline=row.baseline.title, baseline_seconds=median(baselines[1:]))
        figures["ratio_quartiles"] = quantiles(ratios, method="inclusive")
    record_property(part.name, figures)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "code",
    [
        FIRST_ANSWER.format(""),
        FIRST_ANSWER.format(", opponent='medium', samples=200_000_000"),
        "import crib; crib.match('medium', 'medium', games=2_000_000)",
    ],
    ids=["answer", "deals", "games"],
)
def test_memory_stays_under_60_mb(code):
    code += "; print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert int(status.split("VmHWM:")[1].split()[0]) < 60 * 1024
