"""Where the store is, and a look into it that is light enough for the quick commands."""

import os
import sys
from contextlib import closing

_SECONDS_FOR_A_LOCK = 0.5


def store_path() -> str:
    from platformdirs import user_data_dir  # here, as most quick commands never need it

    folder = os.environ.get("CRIB_HOME") or user_data_dir("crib", appauthor=False)
    return os.path.join(os.path.expanduser(folder), "crib.sqlite3")


def stored_setting(name: str) -> object:
    """None if there is no store, or, with a warning, if it cannot be read: advice needs none."""
    path = store_path()
    if not os.path.isfile(path):
        return None
    import sqlite3

    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_FOR_A_LOCK)) as store:
            for (value,) in store.execute("SELECT value FROM settings WHERE name = ?", [name]):
                return value
    except sqlite3.Error as error:
        print(
            f"crib: using the default {name}, as the setting is unreadable: {error}",
            file=sys.stderr,
        )
    return None
