"""Where the store is, and a look into it that is light enough for the quick commands."""

import os
import sys

_STORE = "crib.sqlite3"
_SECONDS_FOR_A_LOCK = 0.5


def store_path() -> str:
    if home := os.environ.get("CRIB_HOME"):
        folder = os.path.expanduser(home)
    elif sys.platform == "linux" and not {"XDG_DATA_HOME", "ANDROID_DATA"} & os.environ.keys():
        # What platformdirs would say. Importing it adds a quarter to a quick command's time.
        folder = os.path.expanduser("~/.local/share/crib")
    elif sys.platform == "darwin":
        folder = _folder_on_macos()
    else:
        import platformdirs

        folder = platformdirs.user_data_dir("crib", False)
    return os.path.join(folder, _STORE)


def _folder_on_macos() -> str:
    """Some versions of platformdirs heed XDG_DATA_HOME there, so games may be in either place."""
    bases = [os.path.expanduser("~/Library/Application Support"), os.environ.get("XDG_DATA_HOME")]
    stores = [os.path.join(base, "crib", _STORE) for base in bases if base]
    in_use = max(filter(os.path.isfile, stores), key=os.path.getmtime, default=stores[0])
    return os.path.dirname(in_use)


def stored_setting(name: str) -> object:
    """None if there is no store, or, with a warning, if it cannot be read: advice needs none."""
    path = store_path()
    if not os.path.isfile(path):
        return None
    import sqlite3
    from contextlib import closing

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
