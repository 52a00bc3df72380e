"""What the scripts share: the checkout's virtual environment, and running programs."""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
CYTHON = [".pyx", ".pxd", ".pxi"]
_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> None:
    """Runs a step with its output on standard error, and exits if it fails."""
    words = [str(word) for word in command]
    status = subprocess.call(words, cwd=cwd, env=_environment(variables), stdout=sys.stderr)
    if status:
        sys.exit(f"failed with status {status}: {' '.join(words)}")


def output_of(*command: str | Path, cwd: Path = ROOT, **variables: str) -> str:
    return subprocess.check_output(command, cwd=cwd, env=_environment(variables), text=True)


def hand_over(*command: str | Path, **variables: str) -> None:
    """Gives the terminal to a program, Ctrl-C included, and exits as it does."""
    words = [str(word) for word in command]
    if sys.platform != "win32":
        os.execve(words[0], words, _environment(variables))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(words, env=_environment(variables)))


def new_python(folder: Path) -> Path:
    """Makes a virtual environment unless it is there, and returns its interpreter."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("crib needs Python 3.11 or later")
    python = folder / _PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
    if not any(python.parent.glob("pip*")):
        venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
    return python


def installed_python(extra: str = "") -> Path:
    """The interpreter of .venv, with this checkout built and installed along with an extra."""
    python = new_python(VENV)
    stamp, digest = VENV / "installed-crib", _digest_of_build_inputs()
    if not (_is_built() and _says(stamp, digest)):
        print("Building crib and installing it in .venv ...", file=sys.stderr)
        run(python, "-m", "pip", "install", "--quiet", "-e", ".")
        stamp.write_text(digest)
    if extra:
        _install(python, extra, requirements(extra))
    return python


def project() -> dict[str, Any]:
    import tomllib  # not until new_python has checked the version of Python

    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def requirements(extra: str) -> list[str]:
    """An extra's packages, with those of the extras that it names. Naming crib would rebuild it."""
    found = []
    for wanted in project()["project"]["optional-dependencies"][extra]:
        if others := re.fullmatch(r"crib-engine\[(.*)\]", wanted):
            found += [package for other in others[1].split(",") for package in requirements(other)]
        else:
            found.append(wanted)
    return found


def build_copy(folder: Path, **compiler: str) -> str:
    """Builds the package afresh with CC, CFLAGS and the like, and returns its PYTHONPATH."""
    python = python_with_build_tools()
    places = ("--build-base", folder, "--build-lib", folder / "lib")
    run(python, "setup.py", "--quiet", "build", *places, **compiler)
    return str(folder / "lib")


def sources(folders: list[str], suffixes: list[str]) -> list[Path]:
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    return sorted(file for file in files if file.suffix in suffixes)


def python_with_build_tools() -> Path:
    python = installed_python()
    _install(python, "build", project()["build-system"]["requires"])
    return python


def _install(python: Path, name: str, packages: list[str]) -> None:
    stamp, listed = VENV / f"installed-{name}", "\n".join(packages)
    if not _says(stamp, listed):
        print(f"Installing the {name} tools in .venv ...", file=sys.stderr)
        run(python, "-m", "pip", "install", "--quiet", *packages)
        stamp.write_text(listed)


def _says(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text


def _is_built() -> bool:
    return any(file.suffix in (".so", ".pyd") for file in (ROOT / "src/crib").glob("_core.*"))


def _digest_of_build_inputs() -> str:
    files = [ROOT / "pyproject.toml", ROOT / "setup.py", *sources(["src"], [*CYTHON, ".h"])]
    return hashlib.sha256(bytes(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()


def _environment(variables: dict[str, str]) -> dict[str, str]:
    # An inherited PYTHONPATH could put another copy of crib in front of the one under test.
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    path = os.pathsep.join([str(VENV / _PROGRAMS), os.environ.get("PATH", os.defpath)])
    return inherited | {"PATH": path} | variables
