"""Checks the style of all the code, the types of the source, and the extension's stub."""

from environment import installed_python, run

python = installed_python("lint")
run(python, "-m", "ruff", "check", ".")
run(python, "-m", "ruff", "format", "--check", ".")
run(python.with_name("cython-lint"), "src", "tests", "benches")
run(python, "-m", "mypy", "--strict", "src")
run(python, "-m", "mypy.stubtest", "crib._core")
