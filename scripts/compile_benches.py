"""Compiles and imports each benchmark that is written in Cython. CI has no time to run them."""

import tempfile

from environment import compile_program, installed_python, run, sources

for source in sources(["benches"], [".pyx"]):
    with tempfile.TemporaryDirectory() as folder:
        compile_program(source, folder)
        run(installed_python(), "-c", f"import {source.stem}", PYTHONPATH=folder)
