"""Compiles and imports each benchmark that is written in Cython. CI has no time to run them."""

from environment import python_with_build_tools, run

run(python_with_build_tools(), "benches/compiled.py")
