"""Freezing is slow, so PyInstaller is not among the test tools: scripts/build_wheel.py has it."""

import subprocess
import sys

import pytest

pytest.importorskip("PyInstaller")

# It names no module that crib loads late, so only the hook can bring them in.
PROGRAM = """
from contextlib import suppress

import crib
from crib.cli.main import COMMANDS, main

print([name for name in crib.__all__ if getattr(crib, name)])
for command in COMMANDS:
    with suppress(SystemExit):
        main([command, "--help"])
assert main(["discard", "5H 5C 6D 7S JH QD", "--dealer", "--seed", "1"]) == 0
print(crib.review(crib.replay("hard", "medium", 1, seed=1)).as_dict())
print(crib.Games(2, seed=1, opponent="hard").observe().tolist())
"""


def test_a_frozen_program_prints_what_its_source_does(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    freeze = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", "program.py"]
    subprocess.run(freeze, cwd=tmp_path, check=True)
    frozen = subprocess.check_output([tmp_path / "dist/program/program"], cwd=tmp_path)
    assert b"usage: crib engine" in frozen
    assert frozen == subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path)
