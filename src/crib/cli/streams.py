"""Makes the standard streams behave alike on every system."""

import errno
import os
import stat
import sys
from io import TextIOWrapper


def prepare_streams() -> None:
    """Windows gives a pipe or a file its old code page, which has no suits and few names."""
    if sys.stdout is None:  # started with it closed
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    wants_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors="backslashreplace")


def prepare_keyboard() -> None:
    """Piped answers are UTF-8, as records and the engine's queries are."""
    if isinstance(sys.stdin, TextIOWrapper):
        encoding = None if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def abandon_output() -> None:
    """Or the interpreter's last flush would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
