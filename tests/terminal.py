"""Runs `crib` with a script for its keyboard."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from crib.cli.main import main

FORMATS = Path(__file__).parent / "formats"
# Between them these answer every prompt, and whatever does not fit is a slip.
WITH_HELP = ["auto", "4"] * 300
UNAIDED = [*"a23456789tjqk", *(rank + suit for suit in "hs" for rank in "a23456789tjqk")] * 200


def run(line, *paths, typed=(), status=0):
    """The command's output, from this process."""
    out, err = io.StringIO(), io.StringIO()
    keyboard = io.StringIO("".join(f"{answer}\n" for answer in typed))
    with mock.patch("sys.stdin", keyboard), redirect_stdout(out), redirect_stderr(err):
        assert main([*line.split(), *map(str, paths)]) == status, err.getvalue()
    assert err.getvalue().count("\n") == (status == 2)
    text = out.getvalue()
    return SimpleNamespace(out=text, words=" ".join(text.split()), err=err.getvalue())


def start(line, **options):
    """The command in a process of its own."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "crib", *line.split()], **pipes | options)


def await_prompt(process):
    """All that it prints up to its next prompt."""
    seen = b""
    while not seen.endswith(b"> "):
        more = process.stdout.read1()
        assert more, seen
        seen += more
    return seen.decode()


def answer(process, line):
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()
    return await_prompt(process)
