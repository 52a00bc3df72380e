"""Compiles and imports each benchmark that is written in Cython. CI has no time to run them."""

from environment import installed_python, run, sources

run(installed_python("workshop"), "-m", "workshop.compiled", *sources(["benches"], [".pyx"]))
