"""Installs crib and a compiler's tools in .venv if need be, and rebuilds hard's tables."""

import os
import sys

from environment import ROOT, hand_over, installed_python

python = installed_python("workshop")
os.chdir(ROOT)
hand_over(python, "-m", "workshop", *sys.argv[1:])
