"""A player entered in a match, and the go-between that lets the core ask a Python object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from crib import _core
from crib._cards import mask_of, text_of
from crib._errors import CribError, IllegalMoveError, described, shown
from crib._game.moves import check_lay, check_throw
from crib._game.view import View
from crib._hard_model import name_or_model
from crib._players.builtin import BuiltinPlayer, player
from crib._players.protocol import Player


class Entrant:
    """Pickles whenever its player does, so it can be sent to another process."""

    def __init__(self, given: str | Player) -> None:
        if isinstance(given, str | BuiltinPlayer):
            builtin = player(given if isinstance(given, str) else given.name)
            self.name = builtin.name
            self.version: int | None = builtin.version
            self._outsider = None
        else:
            self._outsider = _check_outsider(given)
            self.name, self.version = _name_of(given), None

    @property
    def is_builtin(self) -> bool:
        return self._outsider is None

    def for_core(
        self, side: int, seed: int
    ) -> str | _core.HardModel | Callable[[dict[str, Any], int, int], int]:
        """A built-in player, or the function that the core calls for each move."""
        if self._outsider is None:
            return name_or_model(self.name)
        discard, play = self._outsider.discard, self._outsider.play
        allocate, assign = object.__new__, object.__setattr__

        def ask(fields: dict[str, Any], pair: int, seat: int) -> int:
            view = allocate(View)  # View(**fields) would copy them twice, at every move
            assign(view, "__dict__", fields)
            answered = False
            try:
                move = discard(view) if view.starter is None else play(view)
                answered = True
                if view.starter is None:
                    return mask_of(check_throw(move, view.hand))
                return 1 << check_lay(move, view)
            except (Exception, SystemExit) as error:
                who = f"{self.name} (the {('first', 'second')[side]} player)"
                where = f"game {2 * pair + (seat ^ side) + 1} of seed {seed}, {_position(fields)}"
                if answered and isinstance(error, CribError):
                    raise IllegalMoveError(f"{who} moved illegally in {where}: {error}") from None
                raise CribError(f"{who} failed in {where}: {described(error)}") from error

        return ask


def _check_outsider(given: Player) -> Player:
    if not all(callable(getattr(given, method, None)) for method in ("discard", "play")):
        raise CribError(
            f"a player must be a name or have discard and play methods, not {shown(given)}"
        )
    return given


def _name_of(outsider: Player) -> str:
    names = (getattr(outsider, attribute, None) for attribute in ("name", "__name__"))
    return next((name for name in names if name and type(name) is str), type(outsider).__name__)


def _position(fields: dict[str, Any]) -> str:
    view = View(**fields)
    role = "dealer" if view.dealer else "pone"
    text = f"as {role} at {view.scores[0]}-{view.scores[1]} holding {text_of(view.hand)}"
    if view.starter is None:
        return text
    played = text_of(view.played) or "nothing"
    return f"{text} (threw {text_of(view.threw)}, starter {view.starter}, played {played})"
