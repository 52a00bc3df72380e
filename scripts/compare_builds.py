"""Builds the core another way, and checks that it gives this checkout's results to the last bit.

`clang` needs clang. `arm` needs Debian 12 with gcc-aarch64-linux-gnu and qemu-user: it unpacks
Debian's arm64 Python in a temporary folder, and runs the core under emulation.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from environment import ROOT, build_copy, installed_python, output_of, run

FINGERPRINT = ROOT / "scripts/fingerprint.py"


def with_clang(scratch: Path) -> str:
    built = build_copy(scratch, CC="clang", LDSHARED="clang -shared")
    return output_of(installed_python(), FINGERPRINT, PYTHONPATH=built)


def on_arm(scratch: Path) -> str:
    system = unpack_arm_python(scratch)
    compiler = "aarch64-linux-gnu-gcc"
    headers = f"-I{system}/usr/include/python3.11 -idirafter {system}/usr/include"
    built = build_copy(scratch, CC=compiler, LDSHARED=f"{compiler} -shared", CFLAGS=headers)
    python = ("qemu-aarch64", "-L", system, system / "usr/bin/python3.11", "-S")
    return output_of(*python, FINGERPRINT, PYTHONPATH=built)


def unpack_arm_python(scratch: Path) -> Path:
    """Uses apt with a state of its own, so that the machine's packages are left alone."""
    for folder in ("lists/partial", "archives/partial"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch,
    }
    apt = ("apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items()))
    run(*apt, "update")
    wanted = ("python3.11", "libpython3.11-dev")
    run(*apt, "install", "--download-only", "--no-install-recommends", *wanted)
    for package in scratch.glob("archives/*.deb"):
        run("dpkg-deb", "--extract", package, scratch / "system")
    return scratch / "system"


BUILDS = {"clang": with_clang, "arm": on_arm}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", choices=BUILDS)
name = parser.parse_args().build
with tempfile.TemporaryDirectory() as temporary:
    results = BUILDS[name](Path(temporary))
if results != output_of(installed_python(), FINGERPRINT):
    sys.exit(f"the {name} build gives other results:\n{results}")
print(f"The {name} build gives the same {len(results.splitlines())} results.")
