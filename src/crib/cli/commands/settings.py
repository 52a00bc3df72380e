"""Shows the defaults for new games and for advice, or changes one: crib settings level hard."""

from argparse import ArgumentParser, Namespace

from crib import CribError
from crib._checks import check_choice
from crib.cli.flags import add_json
from crib.cli.settings import CHOICES, NAMES, SWITCHES, check_setting, read_settings
from crib.cli.store import Store
from crib.cli.text import columns, listed, print_json, print_wrapped


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help=listed(NAMES, "or"))
    parser.add_argument("value", nargs="*", metavar="VALUE", help="its new value")
    add_json(parser)


def run(arguments: Namespace) -> int:
    store = Store()
    if arguments.name is not None:
        store.change_settings(_changes(arguments.name, arguments.value))
    settings = read_settings(store)
    if arguments.json:
        switches = {name: settings[name] == "on" for name in SWITCHES}
        numbers = {"to": int(settings["to"]), "threshold": float(settings["threshold"])}
        print_json({**settings, **numbers, **switches})
        return 0
    rows = [(name, settings[name], f"({listed(CHOICES[name][1], 'or')})") for name in CHOICES]
    rows.append(("threshold", f"{settings['threshold']}%", "(cost that wakes the tutor)"))
    print(f"{'name':{max(map(len, NAMES))}}  {settings['name']}", *columns(rows, "<<<"), sep="\n")
    if arguments.name is None:
        print_wrapped("", "Change one like this: crib settings level easy")
    return 0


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
