"""Builds the sdist, and wheels from that sdist, into dist/. Linux only.

`check` installs each wheel outside the checkout, where it must give the checkout's results, and
`freeze` tests a PyInstaller program made from this machine's. With no step named, all are taken.
docs/dev/building.md says what the other platforms need.
"""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import toolchains
from compare_builds import Build, compare
from environment import ROOT, new_python, project, run
from neon import require_neon
from platforms import FOREIGN, compiling_with, name_core_for_windows

DIST = ROOT / "dist"
MADE_HERE = shutil.ignore_patterns(".*", "build", "dist", "*.so", "*.egg-info", "__pycache__")
NATIVE = "linux"
PIP_INSTALL = ("install", "--quiet", "--only-binary", ":all:")


def pattern_for(name: str) -> str:
    tag = f"manylinux*_{platform.machine()}" if name == NATIVE else FOREIGN[name]().tag
    return f"*-cp311-abi3-*{tag}*.whl"


def newest_wheel(name: str) -> Path:
    wheels = list(DIST.glob(pattern_for(name)))
    if not wheels:
        sys.exit(f"dist/ has no {name} wheel: build it first")
    return max(wheels, key=os.path.getmtime)


def build(names: list[str], scratch: Path) -> None:
    """From a copy and with tools of its own, so that the checkout can be installed meanwhile."""
    copy = shutil.copytree(ROOT, scratch / "copy", ignore=MADE_HERE)
    python = new_python(scratch / "tools")
    tools = "build", "wheel", "auditwheel>=6.4", "patchelf", "abi3audit"
    run(python, "-m", "pip", "install", "--quiet", *tools, *project()["build-system"]["requires"])
    sdist = _package(python, "--sdist", copy, scratch / "sdist")
    run("tar", "--extract", "--file", sdist, cwd=scratch)
    DIST.mkdir(exist_ok=True)
    shutil.copy(sdist, DIST)
    for name in names:
        wheel = _wheel(python, name, scratch / sdist.name.removesuffix(".tar.gz"), scratch / name)
        run(python, "-m", "abi3audit", "--strict", wheel)
        print(Path(shutil.copy(wheel, DIST)).relative_to(ROOT), flush=True)


def _wheel(python: Path, name: str, source: Path, folder: Path) -> Path:
    for compiled in source.glob("build/*.*"):  # Cython's C stays, and serves every platform
        shutil.rmtree(compiled)
    compiler = compiling_with("gcc") if name == NATIVE else FOREIGN[name]().compiler
    host = {"arm": "linux-aarch64", "windows": "win-amd64"}.get(name, f"linux-{platform.machine()}")
    wheel = _package(python, "--wheel", source, folder, _PYTHON_HOST_PLATFORM=host, **compiler)
    if name == "windows":
        return _repacked(python, wheel, name_core_for_windows)
    if name == "musl":
        wheel = _repacked(python, wheel, partial(_name_musl_as_alpine_does, python))
    path = f"{python.parent}:{os.environ['PATH']}"  # for patchelf
    run(python, "-m", "auditwheel", "repair", "--wheel-dir", folder / "done", wheel, PATH=path)
    (wheel,) = folder.glob("done/*.whl")
    if not wheel.match(pattern_for(name)):
        sys.exit(f"{wheel.name} does not have the tags {pattern_for(name)}")
    return wheel


def _repacked(python: Path, wheel: Path, change: Callable[[Path], None]) -> Path:
    files = wheel.with_name("files")
    shutil.unpack_archive(wheel, files, "zip")
    change(files)
    run(python, "-m", "wheel", "pack", "--dest-dir", wheel.parent, files)
    return wheel


def _name_musl_as_alpine_does(python: Path, files: Path) -> None:
    """musl's loader takes either name, but auditwheel does not know Debian's."""
    names = ("libc.so", "libc.musl-x86_64.so.1")
    run(python.with_name("patchelf"), "--replace-needed", *names, files / "crib/_core.abi3.so")


def _package(python: Path, kind: str, source: Path, folder: Path, **variables: str) -> Path:
    # Installing the checkout has tried the build in isolation.
    options = ("--quiet", "--no-isolation", "--skip-dependency-check", "--outdir", folder)
    run(python, "-m", "build", kind, *options, source, **variables)
    (made,) = folder.iterdir()
    return made


def check(name: str, pytest_arguments: list[str], scratch: Path) -> None:
    wanted = [newest_wheel(name), *(toolchains.TEST_PACKAGES if pytest_arguments else ())]
    if name == NATIVE:
        installed = _install_here(wanted, scratch)
        run(scratch / "venv/bin/crib", "--version")
    else:
        installed = _install_there(name, wanted, scratch)
        run(*installed.python, "-m", "crib", "--version", **installed.variables)
    if name == "arm":
        require_neon(scratch / name / "lib/crib/_core.abi3.so")
    compare(name, installed, pytest_arguments)


def _install_here(wanted: list[str | Path], scratch: Path) -> Build:
    python = new_python(scratch / "venv")
    run(python, "-m", "pip", *PIP_INSTALL, *wanted, PATH=str(python.parent), CC="false")
    return Build((python,), {})


def _install_there(name: str, wanted: list[str | Path], scratch: Path) -> Build:
    """By pip on that platform's own Python, which must accept the wheel's tag."""
    there, wheels, lib = FOREIGN[name](), scratch / name / "wheels", scratch / name / "lib"
    wanted = [*wanted, *(toolchains.FOR_WINE if name == "windows" else ())]
    toolchains.download_wheels(there.tag, wheels, "pip", *wanted)
    (pip,) = wheels.glob("pip-*.whl")
    places = ("--isolated", "--no-index", "--find-links", wheels, "--no-compile", "--target", lib)
    run(*there.python, pip / "pip", *PIP_INSTALL, *places, *wanted, CC="false", **there.variables)
    return Build(there.python, there.variables | {"PYTHONPATH": str(lib)})


def freeze(scratch: Path) -> None:
    installed = _install_here([newest_wheel(NATIVE), "pytest", "pyinstaller"], scratch)
    run(*installed.python, "-m", "pytest", "--quiet", "tests/test_pyinstaller.py")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("step", nargs="?", choices=["build", "check", "freeze"])
parser.add_argument("--for", dest="platform", choices=[NATIVE, *FOREIGN, "all"], default=NATIVE)
parser.add_argument("--pytest", nargs=argparse.REMAINDER, default=[], help="for `check` to run")
arguments = parser.parse_args()
chosen = [NATIVE, *FOREIGN] if arguments.platform == "all" else [arguments.platform]
with tempfile.TemporaryDirectory() as temporary:
    if arguments.step in (None, "build"):
        build(chosen, Path(temporary) / "build")
    if arguments.step in (None, "check"):
        for one in chosen:
            check(one, arguments.pytest, Path(temporary))
    if arguments.step == "freeze" or (arguments.step is None and NATIVE in chosen):
        freeze(Path(temporary))
