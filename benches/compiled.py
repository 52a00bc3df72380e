"""Builds and imports a Cython file of this folder. Needs Cython and a compiler."""

import os
import sys
from importlib import import_module
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension

HERE = Path(__file__).resolve().parent
SOURCE, BUILD = HERE.parent / "src", HERE.parent / "build/benches"
FLAGS = ("-O3", "-ffp-contract=off", "-Wno-unused-function")


def compiled(name):
    extension = Extension(
        name,
        [str(HERE / f"{name}.pyx")],
        [str(SOURCE / "crib/core")],
        depends=[str(file) for file in SOURCE.glob("crib/core/**/*.*")],
        extra_compile_args=[*FLAGS, *os.environ.get("CRIB_CFLAGS", "").split()],
    )
    options = {"include_path": [str(SOURCE)], "compiler_directives": {"cdivision": True}}
    modules = cythonize([extension], build_dir=str(BUILD), quiet=True, **options)
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(BUILD)
    command.ensure_finalized()
    command.run()
    sys.path.insert(0, str(BUILD))
    return import_module(name)


if __name__ == "__main__":
    for source in HERE.glob("*.pyx"):
        compiled(source.stem)
