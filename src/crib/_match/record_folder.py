"""A match's games as records in a folder."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from crib._errors import CribError, shown
from crib._files import write_whole
from crib._game.game import Game
from crib._records.record import LONGEST_NAME, Record, clean_text
from crib._records.writer import write_record


def record_text(game: Game, names: Sequence[str]) -> str:
    first, second = (
        clean_text(name.replace("#", " "))[:LONGEST_NAME].strip() or "?" for name in names
    )
    return write_record(Record(game, first, second))


class RecordFolder:
    """It is made if need be, and refused if another match's games could be overwritten."""

    def __init__(self, path: object) -> None:
        if not isinstance(path, str | Path) or not str(path):
            raise CribError(f"records must name a folder, not {shown(path)}")
        self._path = Path(path)
        with self._naming_errors():
            self._path.mkdir(parents=True, exist_ok=True)
            if any(self._path.glob("game-[0-9]*.txt")):
                raise CribError("it holds a match's games already")
            if not os.access(self._path, os.W_OK):
                raise CribError("you may not write there")

    def save(self, number: int, suffix: str, text: str) -> None:
        with self._naming_errors():
            write_whole(self._path / f"game-{number:06}{suffix}.txt", text)

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error
            cause = getattr(cause, "strerror", cause)
            raise CribError(f"cannot keep records in {shown(str(self._path))}: {cause}") from None
