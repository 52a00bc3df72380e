"""The hard player's table file, and the model that is made from it.

The file begins with a page of text: a line with its version, one with the SHA-256 of the sections,
and one with the name and size of each. The sections follow as the core holds them, so that the file
can be mapped, and processes share it.
"""

import os
from errno import ENOMEM
from itertools import accumulate

from crib import _core
from crib._errors import CribError

# Rises whenever the tables or the code change one of hard's choices.
HARD_VERSION = 3
# The same for expert, whose choices are the oracle's.
EXPERT_VERSION = 1
# Hard with mistakes. These temperatures, in points, put the rungs about equally far apart.
_TEMPERATURES = (6.8, 4.4, 3.25, 2.55, 1.95, 1.5, 1.12, 0.78, 0.42, 0.08)
LADDER = {f"hard:{rung}": points for rung, points in enumerate(_TEMPERATURES)}
TABLES = os.path.join(os.path.dirname(__file__), "hard.tables")

_FORMAT, _PAGE = 3, 4096
_TITLE = f"crib hard tables, version {_FORMAT}\n".encode()

_loaded: _core.HardModel | None = None


def hard_model() -> _core.HardModel:
    """Loaded when first wanted. Threads that race here each load one, and any of them will do."""
    global _loaded
    if _loaded is None:
        _loaded = read_tables()
    return _loaded


def sections(model: _core.HardModel) -> dict[str, memoryview]:
    """Its memory, by name. To write there changes this model alone."""
    memory, ends = memoryview(model.memory), accumulate(_core.SECTIONS.values())
    sizes = _core.SECTIONS.items()
    return {name: memory[end - size : end] for (name, size), end in zip(sizes, ends, strict=True)}


def pack_tables(model: _core.HardModel) -> bytes:
    return _heading(model.memory) + model.memory


def read_tables(path: str = TABLES) -> _core.HardModel:
    import mmap

    try:
        with open(path, "rb") as file:
            if file.read(len(_TITLE)) != _TITLE:
                raise _unusable(path, f"it is not version {_FORMAT} of the tables")
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    except OSError as error:
        if error.errno == ENOMEM:
            raise MemoryError from None
        raise _unusable(path, str(error.strerror).lower()) from None
    if len(whole) < _PAGE + sum(_core.SECTIONS.values()):
        raise _unusable(path, "it is cut short")
    if whole[:_PAGE] != _heading(whole[_PAGE:]):
        raise _unusable(path, "it is damaged")
    model = _core.HardModel(whole[_PAGE:])
    model.derive()
    return model


def _heading(memory: memoryview) -> bytes:
    from hashlib import sha256

    sizes = "".join(f"{name} {size}\n" for name, size in _core.SECTIONS.items())
    return (_TITLE + f"sha256 {sha256(memory).hexdigest()}\n{sizes}".encode()).ljust(_PAGE, b"\n")


def _unusable(path: str, cause: str) -> CribError:
    return CribError(f"cannot use the hard player's file {path}: {cause}. Reinstall crib-engine.")


def strategy_of(name: str) -> _core.Strategy:
    """A built-in player as the core takes it: a way of choosing, and any model that it needs."""
    if name in LADDER:
        return _core.Strategy("ladder", hard_model(), LADDER[name])
    return _core.Strategy(name, hard_model() if name in ("hard", "expert") else None)
