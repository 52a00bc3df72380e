"""Where the store is, and a look into it that is light enough for the quick commands."""

from __future__ import annotations

import os
import sys


def store_path() -> str:
    if home := os.environ.get("CRIB_HOME"):
        folder = os.path.expanduser(home)
    elif sys.platform == "linux" and not {"XDG_DATA_HOME", "ANDROID_DATA"} & os.environ.keys():
        # What platformdirs would say. Importing it adds a quarter to a quick command's time.
        folder = os.path.expanduser("~/.local/share/crib")
    else:
        import platformdirs

        folder = platformdirs.user_data_dir("crib", False)
    return os.path.join(folder, "crib.sqlite3")


def stored_setting(name: str) -> object:
    """None if there is no store, or it cannot be read: advice does not hang on one."""
    path = store_path()
    if not os.path.isfile(path):
        return None
    import sqlite3
    from contextlib import closing, suppress

    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as store:
        for (value,) in store.execute("SELECT value FROM settings WHERE name = ?", [name]):
            return value
    return None
