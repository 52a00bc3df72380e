"""Builds the core another way, and checks that it gives this checkout's results to the last bit.

Any further arguments are for pytest, which then runs on that build. docs/dev/building.md says what
each build needs.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import toolchains
from environment import ROOT, build_copy, installed_python, new_python, output_of, project, run
from environment import requirements as extra
from platforms import FOREIGN, compiling_with, name_core_for_windows

FINGERPRINT = "scripts/fingerprint.py"
_BUILT = shutil.ignore_patterns("*.so", "*.egg-info", "__pycache__")


class Build(NamedTuple):
    """The command that starts its Python, and the variables with which that finds crib."""

    python: tuple[str | Path, ...]
    variables: dict[str, str]


def with_clang(scratch: Path) -> Build:
    built = build_copy(scratch, **compiling_with("clang"))
    return Build((installed_python("test"),), {"PYTHONPATH": built})


def on_platform(name: str, scratch: Path) -> Build:
    there = FOREIGN[name]()
    built = build_copy(scratch, **there.compiler)
    if name == "windows":
        name_core_for_windows(Path(built))
    return Build(there.python, there.variables | {"PYTHONPATH": built})


def for_macos(scratch: Path) -> None:
    compiler = f"{toolchains.zig()}/ziglang/zig cc -target aarch64-macos"
    headers = f"-I{toolchains.macos_python()}/include/python3.11"
    build_copy(scratch, **compiling_with(compiler, headers, "-undefined dynamic_lookup"))


def on_later_python(version: str, scratch: Path) -> Build:
    """It runs the checkout's own core, as it would the one wheel."""
    return Build((toolchains.python(version) / "bin/python",), {"PYTHONPATH": str(ROOT / "src")})


def on_free_threads(version: str, scratch: Path) -> Build:
    python = toolchains.python(version) / "bin/python"
    _install_copy(python, scratch)
    return Build((python,), {"PYTHONPATH": str(scratch / "lib")})


def at_lowest_versions(scratch: Path) -> Build:
    """Everything that pyproject.toml gives a lower bound is held at it."""
    bounded = [*project()["build-system"]["requires"], *toolchains.TEST_PACKAGES]
    pins = [wanted.replace(">=", "==") for wanted in (*bounded, *extra("rl"), *extra("dask"))]
    python = new_python(scratch / "venv")
    run(python, "-m", "pip", "install", "--quiet", *pins)
    _install_copy(python, scratch, "--no-build-isolation")
    return Build((python,), {"PYTHONPATH": str(scratch / "lib")})


def _install_copy(python: Path, scratch: Path, *options: str) -> None:
    """As a user's pip would, with nothing left over from another build."""
    source = scratch / "source"
    shutil.copytree(ROOT / "src", source / "src", ignore=_BUILT)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, source)
    place = ("--no-deps", "--target", scratch / "lib")
    run(python, "-m", "pip", "install", "--quiet", *place, *options, source)


BUILDS: dict[str, Callable[[Path], Build | None]] = {
    "clang": with_clang,
    **{name: partial(on_platform, name) for name in FOREIGN},
    "macos": for_macos,
    **{version: partial(on_later_python, version) for version in ("3.12", "3.13", "3.14", "3.15")},
    "3.14t": partial(on_free_threads, "3.14t"),
    "lowest": at_lowest_versions,
}


@cache
def _expected() -> str:
    return output_of(installed_python(), FINGERPRINT)


def compare(name: str, build: Build, pytest_arguments: list[str]) -> None:
    expected = _expected()
    results = output_of(*build.python, FINGERPRINT, **build.variables)
    if results != expected:
        at = next(n for n in range(len(results) + 1) if results[n : n + 1] != expected[n : n + 1])
        found, wanted = (text[max(0, at - 80) : at + 20] for text in (results, expected))
        sys.exit(f"the {name} build gives other results, first {found!r} for {wanted!r}")
    print(f"The {name} build gives the same {len(results.splitlines())} results.", flush=True)
    if pytest_arguments:
        run(*build.python, "-m", "pytest", *pytest_arguments, **build.variables)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", choices=BUILDS)
    parser.add_argument("pytest", nargs=argparse.REMAINDER, help="`tests` runs them all")
    arguments = parser.parse_args()
    installed_python()  # a later Python runs the checkout's own core
    with tempfile.TemporaryDirectory() as temporary:
        if made := BUILDS[arguments.build](Path(temporary)):
            compare(arguments.build, made, arguments.pytest)
        else:
            print(f"The {arguments.build} build compiles and links. It cannot be run here.")
