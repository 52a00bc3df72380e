"""Fuzzes one parser with atheris, or checks random games against the rules move by move."""

import argparse
import os
import tempfile

from environment import ROOT, compile_program, installed_python, run

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("target", choices=["cards", "queries", "records", "replies", "games"])
parser.add_argument("--seconds", type=int, default=60, help="for a parser (default 60)")
parser.add_argument("--games", type=int, default=1_000_000, help="default 1,000,000")
arguments = parser.parse_args()

python = installed_python()
with tempfile.TemporaryDirectory() as folder:
    if arguments.target == "games":
        compile_program(ROOT / "fuzz/random_games.pyx", folder)
        check = f"import random_games; random_games.check({arguments.games})"
        run(python, "-c", check, PYTHONPATH=folder)
    else:
        run(python, "-m", "pip", "install", "--quiet", "atheris")
        findings = ROOT / "build/fuzz"
        findings.mkdir(parents=True, exist_ok=True)
        limits = (f"-max_total_time={arguments.seconds}", "-timeout=10", "-rss_limit_mb=512")
        script = ROOT / "fuzz/parsers.py"
        run(
            python,
            script,
            arguments.target,
            folder,
            *limits,
            f"-artifact_prefix={findings}{os.sep}",
        )
