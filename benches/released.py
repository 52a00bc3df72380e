"""Hard 1, from release e321bb2, run in this process.

python3 -m venv ../old && ../old/bin/pip install "git+file://$PWD@e321bb2"
export CRIB_RELEASED=../old/bin/python
"""

import os
import subprocess
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location


@cache
def released_core():
    """That release's extension needs nothing else of it but the bytes of its tables."""

    def ask(code):
        python = os.environ["CRIB_RELEASED"]
        return subprocess.check_output([python, "-I", "-c", f"import sys, crib._hard; {code}"])

    path = ask("print(crib._core.__file__)").decode().strip()
    spec = spec_from_file_location("released._core", path)
    core = module_from_spec(spec)
    spec.loader.exec_module(core)
    core.load_hard_with(partial(ask, "sys.stdout.buffer.write(crib._hard.read_tables())"))
    return core


def mask(cards):
    return sum(1 << card for card in cards)


class Hard1:
    name = "hard 1"

    def discard(self, view):
        standing = (*view.scores, view.target)
        return released_core().player_throw("hard", 0, mask(view.hand), view.dealer, *standing)

    def play(self, view):
        if len(view.legal) == 1:
            return view.legal[0]
        known = mask(view.kept), mask(view.threw), view.starter, bytes(view.played)
        position = released_core().Position(*known, 0, view.dealer)
        return position.player_lay("hard", 0, *view.scores, view.target)
