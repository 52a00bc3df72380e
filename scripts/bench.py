"""Installs crib and its peers in .venv if need be, and prints the tables of speeds.

With `--against COMMIT` it installs that commit under build/, and runs the two side by side.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from environment import ROOT, hand_over, installed_python, new_python, output_of, run


def python_of(commit: str) -> Path:
    folder = ROOT / "build/commits" / commit
    python, stamp = new_python(folder), folder / "installed"
    if not stamp.exists():
        print(f"Building {commit} ...", file=sys.stderr)
        run("git", "archive", "--prefix=crib/", f"--output={folder / 'source.tar'}", commit)
        run(python, "-m", "pip", "install", "--quiet", folder / "source.tar")
        stamp.touch()
    return python


parser = argparse.ArgumentParser(description=__doc__, add_help=False, allow_abbrev=False)
parser.add_argument("--against", metavar="COMMIT")
own, rest = parser.parse_known_args()
variables = {}
if own.against is not None:
    try:
        commit = output_of("git", "rev-parse", "--verify", "--short", f"{own.against}^{{commit}}")
    except subprocess.CalledProcessError:
        parser.error(f"{own.against} is not a commit")
    variables["CRIB_RELEASED"] = str(python_of(commit.strip()))
    rest = ["--name", commit.strip(), *rest]
hand_over(installed_python("bench"), ROOT / "benches/speed", *rest, **variables)
