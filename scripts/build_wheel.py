"""Builds the sdist, the wheel from that sdist, and its manylinux form, into dist/. Linux only.

The wheel is then installed outside the checkout, and must give the checkout's results.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from environment import ROOT, new_python, output_of, python_with_build_tools, run

FINGERPRINT = ROOT / "scripts/fingerprint.py"
DIST = ROOT / "dist"


def build(python: Path, scratch: Path) -> Path:
    run(python, "-m", "pip", "install", "--quiet", "build", "auditwheel", "patchelf", "abi3audit")
    # Installing the checkout has tried the build in isolation, and each look at setup.py is slow.
    quickly = ("--no-isolation", "--skip-dependency-check")
    run(python, "-m", "build", "--quiet", *quickly, "--outdir", scratch)
    (sdist,), (plain,) = scratch.glob("*.tar.gz"), scratch.glob("*.whl")
    run(python, "-m", "auditwheel", "repair", "--wheel-dir", scratch / "done", plain)
    (wheel,) = scratch.glob("done/*-cp311-abi3-manylinux*.whl")
    run(python, "-m", "abi3audit", "--strict", wheel)
    DIST.mkdir(exist_ok=True)
    shutil.copy(sdist, DIST)
    return Path(shutil.copy(wheel, DIST))


def check(wheel: Path, expected: str, scratch: Path) -> None:
    python = new_python(scratch / "venv")
    no_compiler = {"PATH": str(python.parent), "CC": "false"}
    install = ("-m", "pip", "install", "--quiet", "--only-binary", ":all:", wheel)
    run(python, *install, cwd=scratch, **no_compiler)
    run(python.with_name("crib"), "--version", cwd=scratch, **no_compiler)
    if output_of(python, FINGERPRINT, cwd=scratch, **no_compiler) != expected:
        sys.exit(f"{wheel.name} does not give the checkout's results")


checkout = python_with_build_tools()
with tempfile.TemporaryDirectory() as folder:
    built = build(checkout, Path(folder))
    check(built, output_of(checkout, FINGERPRINT), Path(folder))
print(built.relative_to(ROOT))
