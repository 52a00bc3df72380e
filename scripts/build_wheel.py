"""Builds the sdist, the wheel from that sdist, and its manylinux form, into dist/. Linux only.

The wheel is then installed outside the checkout, and must give the checkout's results. Name
`build` or `check` to take only that step.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from environment import ROOT, installed_python, new_python, output_of, project, run

FINGERPRINT = ROOT / "scripts/fingerprint.py"
DIST = ROOT / "dist"
WHEELS = "*-cp311-abi3-manylinux*.whl"
MADE_HERE = shutil.ignore_patterns(".*", "build", "dist", "*.so", "*.egg-info", "__pycache__")


def build(scratch: Path) -> None:
    """From a copy and with tools of its own, so that the checkout can be installed meanwhile."""
    source = shutil.copytree(ROOT, scratch / "source", ignore=MADE_HERE)
    python = new_python(scratch / "tools")
    tools = "build", "auditwheel", "patchelf", "abi3audit", *project()["build-system"]["requires"]
    run(python, "-m", "pip", "install", "--quiet", *tools)
    # Installing the checkout has tried the build in isolation, and each look at setup.py is slow.
    quickly = ("--no-isolation", "--skip-dependency-check")
    run(python, "-m", "build", "--quiet", *quickly, "--outdir", scratch, source)
    (sdist,), (plain,) = scratch.glob("*.tar.gz"), scratch.glob("*.whl")
    path = f"{python.parent}:{os.environ['PATH']}"  # for patchelf
    run(python, "-m", "auditwheel", "repair", "--wheel-dir", scratch / "done", plain, PATH=path)
    (wheel,) = scratch.glob(f"done/{WHEELS}")
    run(python, "-m", "abi3audit", "--strict", wheel)
    DIST.mkdir(exist_ok=True)
    shutil.copy(sdist, DIST)
    shutil.copy(wheel, DIST)


def check(wheel: Path, expected: str, scratch: Path) -> None:
    python = new_python(scratch / "venv")
    no_compiler = {"PATH": str(python.parent), "CC": "false"}
    install = ("-m", "pip", "install", "--quiet", "--only-binary", ":all:", wheel)
    run(python, *install, cwd=scratch, **no_compiler)
    run(python.with_name("crib"), "--version", cwd=scratch, **no_compiler)
    if output_of(python, FINGERPRINT, cwd=scratch, **no_compiler) != expected:
        sys.exit(f"{wheel.name} does not give the checkout's results")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("step", nargs="?", choices=["build", "check"])
step = parser.parse_args().step
with tempfile.TemporaryDirectory() as folder:
    if step != "check":
        build(Path(folder))
    built = max(DIST.glob(WHEELS), key=os.path.getmtime)
    if step != "build":
        check(built, output_of(installed_python(), FINGERPRINT), Path(folder))
print(built.relative_to(ROOT))
