"""Installs crib and its peers in .venv if need be, and runs `pytest benches` with any arguments."""

import sys

from environment import ROOT, hand_over, installed_python

hand_over(installed_python("bench"), "-m", "pytest", ROOT / "benches", *sys.argv[1:])
