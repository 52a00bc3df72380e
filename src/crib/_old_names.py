"""Where things lived in earlier releases. Pickles name private modules, so those must resolve."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# By old module and name: the module that has it now, and its name there if that has changed.
_MOVED = {
    "_batch": {"advise_discard_many": "_oracle.batch", "score_many": "_scoring_many"},
    "_discard": {"advise_discard": "_oracle.discard"},
    "_game": {"Deal": "_game.deal", "Game": "_game.game", "_replay": "_game.game:restore_game"},
    "_hard": {"odds": "_oracle.odds"},
    "_match": {"match": "_match.runner"},
    "_match_results": dict.fromkeys(("MatchResult", "Points", "Side"), "_match.results"),
    "_oracle.batch": {"score_many": "_scoring_many"},
    "_pegging": {"advise_play": "_oracle.pegging"},
    "_players": dict.fromkeys(("BuiltinPlayer", "player"), "_players.builtin")
    | {"Player": "_players.protocol", "View": "_game.view"},
    "_record_lines": {"RecordError": "_records.lines"},
    "_results": dict.fromkeys(("Advice", "Option"), "_oracle.results")
    | dict.fromkeys(("Call", "Count"), "_scoring"),
}
# These still exist, and each asks for its own finder.
_STILL_THERE = ("_game", "_match", "_oracle.batch", "_players")


def finder_for(old_module: str) -> Callable[[str], object]:
    """A module's `__getattr__`, which imports nothing until an old name is asked for."""
    moved = _MOVED[old_module.removeprefix("crib.")]

    def find(name: str) -> object:
        if name not in moved:
            raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
        from importlib import import_module

        module, _, new_name = moved[name].partition(":")
        return getattr(import_module(f"crib.{module}"), new_name or name)

    return find


def stand_in_for_old_modules() -> None:
    for name in [f"crib.{old}" for old in _MOVED if old not in _STILL_THERE]:
        stand_in = sys.modules[name] = type(sys)(name)
        vars(stand_in)["__getattr__"] = finder_for(name)
