"""The hard player's table file, and the model that is made from it.

The file is a line with its version, a line with the SHA-256 of all that follows, and then each
section: a line with its name and size, and that many bytes. The core says what the sections are.
"""

from __future__ import annotations

import os

from crib import _core
from crib._errors import CribError

# Rises whenever the tables or the code change one of hard's choices.
HARD_VERSION = 3
# Hard with mistakes. These temperatures, in points, put the rungs about equally far apart.
_TEMPERATURES = (6.8, 4.4, 3.25, 2.55, 1.95, 1.5, 1.12, 0.78, 0.42, 0.08)
LADDER = {f"hard:{rung}": points for rung, points in enumerate(_TEMPERATURES)}
TABLES = os.path.join(os.path.dirname(__file__), "hard.tables")

_FORMAT = 2
_TITLE = f"crib hard tables, version {_FORMAT}\n".encode()

_loaded: _core.HardModel | None = None


def hard_model() -> _core.HardModel:
    """Loaded when first wanted. Threads that race here each load one, and any of them will do."""
    global _loaded
    if _loaded is None:
        _loaded = read_tables()
    return _loaded


def pack_tables(model: _core.HardModel) -> bytes:
    parts = [part for section in _sections(model) for part in section]
    return b"".join([_TITLE, _hash_line(model), *parts])


def read_tables(path: str = TABLES) -> _core.HardModel:
    model = _core.HardModel()
    try:
        with open(path, "rb") as file:
            if file.readline(len(_TITLE)) != _TITLE:
                raise _unusable(path, f"it is not version {_FORMAT} of the tables")
            hash_line = file.readline(100)
            for heading, memory in _sections(model):
                if file.readline(100) != heading or file.readinto(memory) != len(memory):
                    section = heading.split()[0].decode()
                    raise _unusable(path, f"its section {section} is cut short or damaged")
            if file.read(1) or hash_line != _hash_line(model):
                raise _unusable(path, "it is damaged")
    except OSError as error:
        raise _unusable(path, str(error.strerror).lower()) from None
    model.derive()
    return model


def _sections(model: _core.HardModel) -> list[tuple[bytes, memoryview]]:
    return [(f"{name} {len(part)}\n".encode(), part) for name, part in model.sections().items()]


def _hash_line(model: _core.HardModel) -> bytes:
    from hashlib import sha256

    digest = sha256()
    for heading, memory in _sections(model):
        digest.update(heading)
        digest.update(memory)
    return f"sha256 {digest.hexdigest()}\n".encode()


def _unusable(path: str, cause: str) -> CribError:
    return CribError(f"cannot use the hard player's file {path}: {cause}. Reinstall crib-engine.")
