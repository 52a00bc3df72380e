"""Writes a file whole, or leaves it as it was."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8. A link is followed, and a device or a pipe is written directly."""
    mode, encoding = ("", "utf-8") if isinstance(content, str) else ("b", None)
    if is_stream(path):
        with path.open(f"w{mode}", encoding=encoding) as stream:
            stream.write(content)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".crib-{os.urandom(8).hex()}.part")
    try:
        with draft.open(f"x{mode}", encoding=encoding) as file:
            replaces = path.exists()
            if replaces:
                shutil.copymode(path, draft)
            file.write(content)
            if replaces:  # or a power cut could take both the old and the new
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def may_write(path: Path) -> bool:
    if path.exists() and not os.access(path, os.W_OK):
        return False
    return is_stream(path) or os.access(os.path.dirname(os.path.realpath(path)), os.W_OK)


def is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()
