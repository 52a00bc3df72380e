"""Installs crib in .venv if need be, and runs it with these arguments."""

import sys

from environment import hand_over, installed_python

hand_over(installed_python(), "-m", "crib", *sys.argv[1:])
