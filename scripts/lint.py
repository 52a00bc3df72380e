"""Checks the style of all the code, the types of the source, and the extension's stub."""

from environment import CYTHON, installed_python, run, sources

python = installed_python("lint")
run(python, "-m", "ruff", "check", ".")
run(python, "-m", "ruff", "format", "--check", ".")
folders = ["src", "tests", "benches", "fuzz", "workshop"]
run(python.with_name("cython-lint"), *sources(folders, CYTHON))
run(python, "-m", "mypy", "--strict", "src", "workshop")
run(python, "-m", "mypy.stubtest", "crib._core")
