"""The defaults that a player can change."""

import getpass
import re
from contextlib import suppress

from crib import CribError
from crib._checks import check_choice
from crib._errors import shown
from crib._oracle.query import MODELS, OPPONENT
from crib._players.builtin import LEVELS
from crib._records.record import clean_name
from crib.cli.store import Store

_SWITCH = ("on", "off")
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off"}
# Each setting's default and choices. `name` is free text, and `threshold` a percentage.
CHOICES = {
    "level": ("medium", LEVELS),
    "to": ("121", ("61", "121")),
    "count": ("auto", ("auto", "manual")),
    "muggins": ("off", _SWITCH),
    "strict": ("off", _SWITCH),
    "pauses": ("on", _SWITCH),
    "opponent": (OPPONENT, MODELS),
}
SWITCHES = [name for name in CHOICES if CHOICES[name][1] is _SWITCH]
NAMES = ("name", *CHOICES, "threshold")
_THRESHOLD = "1"


def read_settings(store: Store) -> dict[str, str]:
    settings = {"name": _login_name()} | {name: CHOICES[name][0] for name in CHOICES}
    settings["threshold"] = _THRESHOLD
    for name, value in store.settings().items():
        # A later release may have stored a setting or a value that this one does not know.
        with suppress(CribError):
            settings[name] = check_setting(check_choice("a setting", name, NAMES), str(value))
    return settings


def check_setting(name: str, value: str) -> str:
    if name == "name":
        return clean_name(value)
    if name == "threshold":
        return _percentage(value)
    choices = CHOICES[name][1]
    if choices is _SWITCH:
        value = _SYNONYMS.get(value.lower(), value)
    return check_choice(name, value, choices)


def _percentage(text: str) -> str:
    found = re.fullmatch(r"(\d{1,2}|\d{0,2}[.,]\d\d?) ?%?", text)
    if not found:
        raise CribError(f"threshold must be a percentage below 100, such as 2.5, not {shown(text)}")
    return f"{float(found[1].replace(',', '.')):g}"


def _login_name() -> str:
    try:
        return clean_name(getpass.getuser())
    except (KeyError, OSError, ImportError, CribError):
        return "Player"
