"""How to compile for each platform from x86-64 Linux, and how to run its Python there."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import toolchains


class Platform(NamedTuple):
    """`compiler` holds the variables for setup.py, and `variables` those for `python`."""

    tag: str
    compiler: dict[str, str]
    python: tuple[str | Path, ...]
    variables: dict[str, str]


def compiling_with(compiler: str, headers: str = "", linking: str = "") -> dict[str, str]:
    """These replace the flags of this machine's Python, which can hold its folders."""
    flags = f"-DNDEBUG -fwrapv {headers}"
    return {"CC": compiler, "CFLAGS": flags, "LDSHARED": f"{compiler} -shared {linking}"}


def arm() -> Platform:
    system = toolchains.arm_python()
    headers = f"-I{system}/usr/include/python3.11 -idirafter {system}/usr/include"
    python = ("qemu-aarch64", "-L", system, system / "usr/bin/python3.11", "-S")
    compiler = compiling_with("aarch64-linux-gnu-gcc", headers)
    return Platform("manylinux2014_aarch64", compiler, python, {})


def musl() -> Platform:
    system = toolchains.musl_python()
    libraries = "-L/usr/lib/x86_64-linux-musl"  # ahead of Python's folder, which may hold glibc
    compiler = compiling_with("musl-gcc", f"-I{system}/include/python3.11", libraries)
    return Platform("musllinux_1_2_x86_64", compiler, (system / "bin/python3.11",), {})


def windows() -> Platform:
    """By MinGW's gcc, since MSVC has neither vector types nor a way to dispatch on them."""
    system = toolchains.windows_python()
    headers, library = f"-I{system}/include -DMS_WIN64", f"{system}/python3.dll"
    compiler = compiling_with("x86_64-w64-mingw32-gcc", headers, library)
    wine = {"WINEPREFIX": str(toolchains.TOOLS / "wine"), "WINEDEBUG": "-all"}
    paths = {"WINEPATH": f"Z:{system}/Library/bin"}
    # Under Wine 8, Python cannot start if one of its standard streams is a file.
    piped = 'set -o pipefail; wine "$@" </dev/null 2> >(cat >&2) | cat'
    python = ("bash", "-c", piped, "wine", system / "python.exe")
    return Platform("win_amd64", compiler, python, wine | paths)


def name_core_for_windows(folder: Path) -> None:
    (core,) = folder.glob("crib/_core.*.so")
    core.rename(core.with_name("_core.pyd"))


FOREIGN: dict[str, Callable[[], Platform]] = {"arm": arm, "musl": musl, "windows": windows}
