"""Fuzzes one parser with atheris, or checks random games against the rules move by move."""

import argparse
import os
import tempfile

from environment import ROOT, installed_python, run

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("target", choices=["cards", "queries", "records", "replies", "games"])
parser.add_argument("--seconds", type=int, default=60, help="for a parser (default 60)")
parser.add_argument("--games", type=int, default=1_000_000, help="default 1,000,000")
arguments = parser.parse_args()

if arguments.target == "games":
    check = f"compiled('fuzz/random_games.pyx').check({arguments.games})"
    run(installed_python("workshop"), "-c", f"from workshop.compiled import compiled; {check}")
else:
    python = installed_python()
    run(python, "-m", "pip", "install", "--quiet", "atheris")
    findings = ROOT / "build/fuzz"
    findings.mkdir(parents=True, exist_ok=True)
    limits = (f"-max_total_time={arguments.seconds}", "-timeout=10", "-rss_limit_mb=512")
    with tempfile.TemporaryDirectory() as corpus:
        options = (corpus, *limits, f"-artifact_prefix={findings}{os.sep}")
        run(python, "fuzz/parsers.py", arguments.target, *options)
