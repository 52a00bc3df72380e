"""Checks the style of all the code, the types of the source, and the extension's stub."""

from environment import CYTHON, installed_python, run, sources

python = installed_python("lint")
run(python, "-m", "ruff", "check", ".")
run(python, "-m", "ruff", "format", "--check", ".")
run(python.with_name("cython-lint"), *sources(["src", "tests", "benches", "fuzz"], CYTHON))
run(python, "-m", "mypy", "--strict", "src")
run(python, "-m", "mypy.stubtest", "crib._core")
