"""Installs crib and its test tools in .venv if need be, and runs pytest with these arguments."""

import os
import sys

from environment import ROOT, hand_over, installed_python

python = installed_python("test")
os.chdir(ROOT)
hand_over(python, "-m", "pytest", *sys.argv[1:])
