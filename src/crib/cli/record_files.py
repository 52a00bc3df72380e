"""Records on disk."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from glob import glob
from pathlib import Path

from crib import CribError
from crib._files import may_write, write_whole
from crib._records.lines import LARGEST_RECORD, is_record
from crib._records.record import Record, as_text
from crib.cli.store import UnavailableError


def named_path(name: str) -> Path:
    """Windows shells leave `~` and wildcards to the program."""
    return Path(name if os.path.lexists(name) else os.path.expanduser(name))


def matching_paths(name: str) -> list[Path]:
    """What its `*` and `?` match. A name that exists, or matches nothing, stands for itself."""
    path = named_path(name)
    matches = [] if os.path.lexists(path) else glob(str(path).replace("[", "[[]"))
    return [Path(match) for match in sorted(matches)] or [path]


@contextmanager
def about_file(path: Path) -> Iterator[None]:
    """Puts the file's name on any error."""
    try:
        yield
    except OSError as error:
        raise CribError(f"{path}: {error.strerror}") from None
    except UnavailableError:
        raise  # the store's fault, not the file's
    except CribError as error:
        raise CribError(*(f"{path}: {cause}" for cause in error.args)) from None


def check_destination(
    path: Path, kind: str = "a game record", is_kind: Callable[[bytes], bool] = is_record
) -> None:
    """Finds out beforehand that a file cannot go there. It may replace only one of its kind."""
    with about_file(path):
        if path.is_dir():
            raise CribError("this is a folder, so name a file in it")
        if not path.parent.is_dir():
            raise CribError("its folder does not exist")
        if not may_write(path):
            raise CribError("you may not write there")
        if path.is_file() and path.stat().st_size and not is_kind(start_of(path)):
            raise CribError(f"this file is not {kind}, so it will not be overwritten")


def save_record(record: Record, path: Path) -> None:
    with about_file(path):
        path.parent.mkdir(exist_ok=True)
        write_whole(path, as_text(record))


def start_of(path: Path) -> bytes:
    """Just enough to tell that a file is too large."""
    with path.open("rb") as file:
        return file.read(LARGEST_RECORD + 1)
