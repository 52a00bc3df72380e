"""Builds and imports a Cython file that uses the core's kernels. Needs Cython and a compiler."""

from __future__ import annotations

import os
import sys
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOURCE, BUILD = ROOT / "src", ROOT / "build/workshop"
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["crib"]
_FLAGS = (*_SETTINGS["c-flags"], "-Wno-unused-function")


@cache
def compiled(path: str) -> Any:
    """The module made from this file, given from the top of the project."""
    from Cython.Build import cythonize
    from filelock import FileLock
    from setuptools import Distribution, Extension

    name = Path(path).stem
    extension = Extension(
        name,
        [str(ROOT / path)],
        [str(SOURCE / "crib/core")],
        depends=[str(file) for file in SOURCE.glob("crib/core/*.h")],
        extra_compile_args=[*_FLAGS, *os.environ.get("CRIB_CFLAGS", "").split()],
    )
    BUILD.mkdir(parents=True, exist_ok=True)
    with FileLock(BUILD / f"{name}.lock"):  # tests run in several processes
        modules = cythonize(  # type: ignore[no-untyped-call]
            [extension],
            build_dir=str(BUILD),
            quiet=True,
            include_path=[str(SOURCE), str(ROOT)],
            compiler_directives=_SETTINGS["cython-directives"],
        )
        command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = str(BUILD)
        command.ensure_finalized()
        command.run()
    sys.path.insert(0, str(BUILD))
    return import_module(name)


def kernels() -> Any:
    return compiled("workshop/_kernels.pyx")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        compiled(argument)
