"""Runs pytest, with these arguments, on a core built with AddressSanitizer and UBSan.

It needs gcc on Linux. The first finding ends the run.
"""

import sys
import tempfile
from pathlib import Path

from environment import build_copy, installed_python, output_of, run

CHECKS = "address,undefined,bounds-strict,float-cast-overflow"
FLAGS = f"-fsanitize={CHECKS} -fno-sanitize-recover=all -fno-wrapv"
# The sanitizers need far more stack and address space than these tests allow.
LEFT_OUT = "not 64_kb_stack and not memory_cap"

python = installed_python("test")
# Python itself is not instrumented, so the runtime has to be loaded ahead of it. The runtime in
# turn has to find the C++ library at start-up, or OpenSpiel could not throw an exception.
runtime = [output_of("gcc", f"-print-file-name={name}") for name in ("libasan.so", "libstdc++.so")]
with tempfile.TemporaryDirectory() as folder:
    run(
        python,
        *("-m", "pytest", "--capture=sys", "-k", LEFT_OUT, *sys.argv[1:]),
        PYTHONPATH=build_copy(Path(folder), CC="gcc", CFLAGS=FLAGS, LDFLAGS=FLAGS),
        LD_PRELOAD=" ".join(map(str.strip, runtime)),
        PYTHONMALLOC="malloc",
        ASAN_OPTIONS="detect_leaks=0:allocator_may_return_null=1",
        UBSAN_OPTIONS="print_stacktrace=1",
    )
