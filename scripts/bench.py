"""Installs crib and its peers in .venv if need be, and prints the table of speeds."""

import os
import sys

from environment import ROOT, hand_over, installed_python

python = installed_python("bench")
os.chdir(ROOT)
hand_over(python, "-m", "pytest", "benches", "--quiet", "--benchmark-quiet", *sys.argv[1:])
