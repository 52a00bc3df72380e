"""Opens the pickles of releases before 2.0, which name private modules."""

import sys
from importlib import import_module
from types import ModuleType

# Modules that those pickles name, and that are gone. One that remains, but no longer has a class
# that was pickled from it, sets its own `__getattr__` to `find_moved`.
_GONE = (
    "_agents",
    "_agents.games",
    "_agents.single",
    "_agents.turns",
    "_agents.vector",
    "_match.errors",
    "_match.process",
    "_match.round_robin",
    "_match_results",
    "_players.builtin",
    "_record_lines",
    "_results",
)
# What has no public name, and where it is now. Any other class is found in `crib`.
_PRIVATE = {
    "CribbageEnv": ("crib.envs", "CribbageEnv"),
    "CribbageSingleEnv": ("crib.envs", "CribbageSingleEnv"),
    "CribbageVectorEnv": ("crib.envs", "CribbageVectorEnv"),
    "ProgramError": ("crib._match.program", "ProgramError"),
    "RecordError": ("crib._records.lines", "RecordError"),
    "_replay": ("crib._game.game", "restore_game"),
    "restore_game": ("crib._game.game", "restore_game"),
}


def find_moved(name: str) -> object:
    if name not in _PRIVATE and not name[:1].isupper():
        raise AttributeError(name)
    module, new_name = _PRIVATE.get(name, ("crib", name))
    return getattr(import_module(module), new_name)


def stand_in_for_old_modules() -> None:
    for name in _GONE:
        stand_in = sys.modules[f"crib.{name}"] = ModuleType(f"crib.{name}")
        vars(stand_in)["__getattr__"] = find_moved
