"""Solves the whole play for each case, checks its figures, and times it against the yardstick."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent), str(HERE.parent / "tests"), str(HERE.parent / "tests/solver")]

from support import read_cases  # noqa: E402
from test_solver import weights_of  # noqa: E402

from workshop.play import PONE, Play  # noqa: E402

with tempfile.TemporaryDirectory() as folder:
    program, source = f"{folder}/yardstick", HERE / "yardstick.c"
    compiler = os.environ.get("CC", "cc")
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, source, "-lm"], check=True)
    print("| weights | stakes | value to pone | iterations | seconds | discard runs |")
    for case in read_cases("equilibrium.jsonl"):
        discard = json.loads(subprocess.check_output([program]))["discard_ms"] / 1000
        weights, started = weights_of(case), time.perf_counter()
        play = Play(weights, case["stakes"], workers=2)
        least, most = play.solve(0.001)
        seconds = time.perf_counter() - started
        if max(least, case["value"][0]) > min(most, case["value"][1]):
            sys.exit(f"{least} to {most} is not the value of {case}")
        print(
            f"| {case['weights']} | {case['stakes']} | {least:.4f} to {most:.4f} "
            f"| {play.iterations} | {seconds:.1f} | {seconds / discard:,.0f} |",
            flush=True,
        )
        figures = play.value(PONE, "evenly", "evenly"), *play.bounds("evenly")
        wanted = case["uniform"], case["dealer_responds"], case["pone_responds"]
        if max(abs(a - b) for a, b in zip(figures, wanted, strict=True)) > 1e-5:
            sys.exit(f"even play and its best responses give {figures} in {case}")
        del play
print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
