"""Counts the NEON instructions in each kernel of a core built for Arm, by disassembly."""

import re
import sys
from pathlib import Path

from environment import output_of

_KERNEL = re.compile(r"<crib_(\w+)_portable[.\w]*>:\n(.*?)\n\n", re.DOTALL)
_ON_LANES = re.compile(r"\t(?!mov|ld|st)\w+\tv\d+\.\d+[bhsd]")  # a copy does not count


def require_neon(core: Path) -> None:
    listing = output_of("aarch64-linux-gnu-objdump", "--disassemble", "--no-show-raw-insn", core)
    kernels = sorted(_KERNEL.findall(listing + "\n"))
    if not kernels:
        sys.exit(f"{core.name} has no kernel to disassemble")
    for name, code in kernels:
        count = len(_ON_LANES.findall(code))
        print(f"{name}: {count} of {len(code.splitlines())} instructions are NEON", flush=True)
        if not count:
            sys.exit(f"the kernel {name} does not use NEON")
