"""Fetches the compilers and Pythons that other builds need, once, into one folder."""

import os
import shutil
from collections.abc import Callable
from functools import wraps
from pathlib import Path

from environment import ROOT, installed_python, output_of, project, run

TOOLS = Path(os.environ.get("CRIB_TOOLS") or ROOT / "build/tools").resolve()
TEST_PACKAGES = [
    *project()["project"]["dependencies"],
    *project()["tool"]["cibuildwheel"]["test-requires"],
]
# pytest needs colorama on Windows, and NumPy 2 calls a function that Wine 8 lacks.
FOR_WINE = ["colorama", "numpy<2"]


def kept(fetch: Callable[..., None]) -> Callable[..., Path]:
    """Gives `fetch` a folder of its own to fill, unless an earlier run has filled it."""

    @wraps(fetch)
    def folder_of(*details: str) -> Path:
        folder = TOOLS / "-".join([fetch.__name__, *details])
        if not (folder / "fetched").exists():
            shutil.rmtree(folder, ignore_errors=True)
            TOOLS.mkdir(parents=True, exist_ok=True)
            fetch(folder, *details)
            (folder / "fetched").touch()
        return folder

    return folder_of


@kept
def python(folder: Path, version: str) -> None:
    """A version such as 3.14, or 3.14t for the free-threaded build."""
    package = "python-freethreading" if version.endswith("t") else "python"
    _from_conda_forge(folder, f"{package}={version.removesuffix('t')}", "pip")
    run(folder / "bin/python", "-m", "pip", "install", "--quiet", *TEST_PACKAGES)


@kept
def windows_python(folder: Path) -> None:
    _from_conda_forge(folder, "--platform", "win-64", "python=3.11")
    place = ("--no-compile", "--target", folder / "Lib/site-packages")
    _pip_for("win_amd64", "install", *place, *TEST_PACKAGES, *FOR_WINE)


@kept
def macos_python(folder: Path) -> None:
    _from_conda_forge(folder, "--platform", "osx-arm64", "--no-deps", "python=3.11")


@kept
def zig(folder: Path) -> None:
    run(installed_python(), "-m", "pip", "install", "--quiet", "--target", folder, "ziglang")


@kept
def arm_python(folder: Path) -> None:
    apt = _apt(folder, "-oAPT::Architecture=arm64", "-oAPT::Architectures=arm64")
    wanted = ("python3.11", "libpython3.11-dev")
    run(*apt, "install", "--download-only", "--no-install-recommends", *wanted)
    for package in folder.glob("apt/archives/*.deb"):
        run("dpkg-deb", "--extract", package, folder)


@kept
def musl_python(folder: Path) -> None:
    """Debian has none, so it is built from Debian's source. Its one library is zlib, for pip."""
    folder.mkdir()
    own = ("Identifier: Packages", "Origin: Debian", "Component: main")
    line = "deb-src $(REPO_URI) $(RELEASE) main"
    sources = folder / "sources.list"
    sources.write_text(output_of("apt-get", "indextargets", "--format", line, *own))
    apt = _apt(folder, f"-oDir::Etc::SourceList={sources}", "-oDir::Etc::SourceParts=-")
    wanted = ("python3.11", "zlib/bookworm")
    run(*apt, "source", "--download-only", "--tar-only", *wanted, cwd=folder)
    for archive in folder.glob("*.orig.tar.*z*"):
        run("tar", "--extract", "--file", archive, cwd=folder)
    (source,), (zlib,) = folder.glob("Python-*"), folder.glob("zlib-*")
    run("./configure", "--static", f"--prefix={folder}", cwd=zlib, CC="musl-gcc", CFLAGS="-fPIC")
    run("make", "--silent", "install", cwd=zlib)
    # Or it would compile its modules with glibc's headers.
    run("sed", "--in-place", "s/self.add_multiarch_paths()/pass/", source / "setup.py")
    options = (f"--prefix={folder}", "--without-ensurepip", "--disable-test-modules")
    machine = output_of("musl-gcc", "-dumpmachine").strip()  # or configure sees two platforms
    compiler = (f"--build={machine}", "CC=musl-gcc", "OPT=-O0 -DNDEBUG")
    libraries = (f"CPPFLAGS=-I{folder}/include", f"LDFLAGS=-L{folder}/lib")
    run(source / "configure", "--quiet", *options, *compiler, *libraries, cwd=source)
    run("make", "--silent", "install", cwd=source)


def download_wheels(platform: str, folder: Path, *wanted: str | Path) -> None:
    _pip_for(platform, "download", "--dest", folder, *wanted)


def _from_conda_forge(folder: Path, *wanted: str) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    create = ("micromamba", "create", "--quiet", "--yes", "--prefix", folder)
    run(*create, *channel, *wanted, MAMBA_ROOT_PREFIX=str(TOOLS / "mamba"))


def _pip_for(platform: str, *words: str | Path) -> None:
    foreign = ("--platform", platform, "--python-version", "3.11", "--only-binary", ":all:")
    run(installed_python(), "-m", "pip", *words, "--quiet", *foreign)


def _apt(folder: Path, *options: str) -> tuple[str, ...]:
    """An apt with a state of its own, so that the machine's packages are left alone."""
    state = folder / "apt"
    for part in ("lists/partial", "archives/partial"):
        (state / part).mkdir(parents=True)
    (state / "status").touch()
    places = (f"State::Lists={state}/lists", f"State::status={state}/status", f"Cache={state}")
    apt = ("apt-get", "-qq", *options, *(f"-oDir::{place}" for place in places))
    run(*apt, "update")
    return apt
