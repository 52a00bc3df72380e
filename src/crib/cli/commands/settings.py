"""The defaults that a player can change, and the command that changes them."""

import getpass
import re
from contextlib import suppress

from crib import CribError
from crib._checks import check_choice
from crib._errors import shown
from crib._oracle.query import MODELS, OPPONENT
from crib._players import LEVELS
from crib._records.record import clean_name
from crib.cli.flags import Parser
from crib.cli.store import Store
from crib.cli.text import columns, listed, print_json, print_wrapped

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


def settings(parser: Parser) -> None:
    """Shows the defaults for new games and for advice, or changes one: crib settings level hard."""
    parser.add_argument("name", nargs="?", metavar="NAME", help=listed(NAMES, "or"))
    parser.add_argument("value", nargs="*", metavar="VALUE", help="its new value")
    parser.add_json()
    arguments = parser.read()
    store = Store()
    if arguments.name is not None:
        store.change_settings(_changes(arguments.name, arguments.value))
    settings = read_settings(store)
    if arguments.json:
        switches = {name: settings[name] == "on" for name in SWITCHES}
        numbers = {"to": int(settings["to"]), "threshold": float(settings["threshold"])}
        print_json({**settings, **numbers, **switches})
        return
    rows = [(name, settings[name], f"({listed(CHOICES[name][1], 'or')})") for name in CHOICES]
    rows.append(("threshold", f"{settings['threshold']}%", "(cost that wakes the tutor)"))
    print(f"{'name':{max(map(len, NAMES))}}  {settings['name']}", *columns(rows, "<<<"), sep="\n")
    if arguments.name is None:
        print_wrapped("", "Change one like this: crib settings level easy")


def _changes(first: str, rest: list[str]) -> dict[str, str]:
    name, _, joined = first.partition("=")
    name = check_choice("a setting", name, NAMES)
    if not joined and not rest:
        raise CribError(f"give a value too: crib settings {name} VALUE")
    changes = {name: check_setting(name, " ".join([joined, *rest]).strip())}
    # Muggins and strict counting need manual counting, so the later choice settles all.
    if changes == {"count": "auto"}:
        changes |= {"muggins": "off", "strict": "off"}
    elif changes in ({"muggins": "on"}, {"strict": "on"}):
        changes["count"] = "manual"
    return changes
