"""Builds the one extension. Everything else is in pyproject.toml."""

import os
import re
import subprocess
import sysconfig
import tomllib
from glob import glob
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Free-threaded Python has no Limited API, so it needs a build for each version.
IS_LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")

SETTINGS = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["crib"]
DIRECTIVES = SETTINGS["cython-directives"]


class BuildCore(build_ext):
    def build_extension(self, ext: Extension) -> None:
        places = {"build_dir": "build", "include_path": ["src"]}
        ext.sources = cythonize([ext], compiler_directives=DIRECTIVES, **places)[0].sources
        # These come last, so unlike CFLAGS they can overrule the others.
        ext.extra_compile_args = self.flags() + os.environ.get("CRIB_CFLAGS", "").split()
        super().build_extension(ext)

    def flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2", "/fp:precise"]
        flags = list(SETTINGS["c-flags"])
        target = subprocess.run([*self.compiler.compiler_so, "-dumpmachine"], capture_output=True)
        if target.stdout.strip() == b"x86_64-w64-mingw32":
            # This gcc spills AVX registers as if the stack were aligned for them, and it is not.
            flags.append("-Wa,-muse-unaligned-vector-move")
        return flags


core = Extension(
    "crib._core",
    ["src/crib/_core.pyx"],
    include_dirs=["src/crib/core", "src/crib/boundary"],
    depends=sorted(glob("src/crib/*/*.h") + glob("src/crib/**/*.px[di]", recursive=True)),
    define_macros=[("Py_LIMITED_API", "0x030B0000") if IS_LIMITED else ("Py_GIL_DISABLED", "1")],
    py_limited_api=IS_LIMITED,
)

# An index has no docs/ beside the README, so there a link becomes its text and its path.
readme = re.sub(r"\[([^]]+)\]\(([^)#]+)[^)]*\)", r"\1 (`\2`)", Path("README.md").read_text("utf-8"))

setup(
    long_description=readme,
    long_description_content_type="text/markdown",
    ext_modules=[core],
    cmdclass={"build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if IS_LIMITED else {},
)
