"""The hard player's table file, and the model that is made from it."""

from __future__ import annotations

import os

from crib import _core
from crib._errors import CribError

# Rises whenever the tables or the search change one of hard's choices.
HARD_VERSION = 1
TABLES = os.path.join(os.path.dirname(__file__), "hard.tables")

# The file is this line and then one zlib stream, whose checksum covers the content.
_HEADER = f"crib hard tables, version {HARD_VERSION}\n".encode()

_loaded: _core.HardModel | None = None


def hard_model() -> _core.HardModel:
    """Loaded when first wanted. Threads that race here each load one, and any of them will do."""
    global _loaded
    if _loaded is None:
        _loaded = _core.HardModel(read_tables())
    return _loaded


def name_or_model(name: str) -> str | _core.HardModel:
    """A player, or the oracle's opponent, as the core takes it."""
    return hard_model() if name == "hard" else name


def pack_tables(learnt: bytes) -> bytes:
    import zlib

    return _HEADER + zlib.compress(learnt, 9)


def read_tables(path: str = TABLES) -> bytes:
    import zlib

    stream = zlib.decompressobj()
    try:
        with open(path, "rb") as file:
            header, packed = file.read(len(_HEADER)), file.read(2 * _core.LEARNT_SIZE)
        if header != _HEADER:
            raise _unusable(path, f"it is not version {HARD_VERSION} of the tables")
        learnt = stream.decompress(packed, _core.LEARNT_SIZE + 1)
    except OSError as error:
        raise _unusable(path, str(error.strerror).lower()) from None
    except zlib.error:
        raise _unusable(path, "it is damaged") from None
    if len(learnt) != _core.LEARNT_SIZE or not stream.eof or stream.unused_data:
        raise _unusable(path, "it is cut short or damaged")
    return learnt


def _unusable(path: str, cause: str) -> CribError:
    return CribError(f"cannot use the hard player's file {path}: {cause}. Reinstall crib-engine.")
