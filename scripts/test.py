"""Installs crib and its test tools in .venv if need be, and runs pytest with these arguments."""

import os
import sys

from environment import ROOT, hand_over, installed_python

PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")

python = installed_python("test")
os.chdir(ROOT)
hand_over(python, "-m", "pytest", *PARALLEL, *sys.argv[1:])
