"""A match's games as records in a folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from crib._errors import CribError, shown
from crib._game.game import Game
from crib._records.record import LONGEST_NAME, Record, as_text, clean_text


def record_text(game: Game, names: Sequence[str]) -> str:
    first, second = (
        clean_text(name.replace("#", " "))[:LONGEST_NAME].strip() or "?" for name in names
    )
    return as_text(Record(game, first, second))


class RecordFolder:
    """It is made if need be. Of matches that start together, the first to finish a game gets it."""

    def __init__(self, path: object, players: int) -> None:
        if not isinstance(path, str | Path) or not str(path):
            raise CribError(f"records must name a folder, not {shown(path)}")
        self._path, places = Path(path), combinations(range(1, players + 1), 2)
        self._suffixes = [f"-{one}v{other}" if players > 2 else "" for one, other in places]
        with self._naming_errors():
            if self._path.is_file():
                raise CribError("it is a file")
            self._path.mkdir(parents=True, exist_ok=True)
            self._check_unused()

    def save(self, pairings: Sequence[dict[int, str]]) -> None:
        """Each pairing's records, by the game's number."""
        with self._naming_errors():
            if 1 in pairings[0]:
                self._check_unused()
            for suffix, records in zip(self._suffixes, pairings, strict=True):
                for number, text in records.items():
                    _create(self._path / f"game-{number:06}{suffix}.txt", text)

    def _check_unused(self) -> None:
        if any(self._path.glob("game-[0-9]*.txt")):
            raise FileExistsError

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            if isinstance(error, FileExistsError):
                cause = "it holds a match's games already"
            raise CribError(f"cannot keep records in {shown(str(self._path))}: {cause}") from None


def _create(path: Path, text: str) -> None:
    """It replaces no file, and leaves no part of one."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise
