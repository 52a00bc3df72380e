"""A player entered in a match, and the go-between that lets the core ask a Python object."""

from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Any, TypeAlias

from crib import _core
from crib._cards import PACK, mask_of, text_of
from crib._errors import CribError, IllegalMoveError, described, shown
from crib._game.view import View, check_lay, check_throw
from crib._hard_model import strategy_of
from crib._match.program import Program, ProgramError, Programs, Seated
from crib._players import BuiltinPlayer, Player, player
from crib.events import Event

Contender: TypeAlias = str | Player | Program

_TIMED_SECONDS, _MOVES_A_DEAL = 0.001, 10
_SLOW_SECONDS = 0.05  # a shorter run may just have been held up by other threads, so it is repeated


@cache
def pace_of(builtin: str) -> float:
    """Its seconds a move against itself. In a match the clock would be slower than most moves."""
    strategy, paces, seconds = strategy_of(builtin), list[float](), 0.0
    while seconds < (_TIMED_SECONDS if len(paces) > 1 else _SLOW_SECONDS):
        began = perf_counter()
        counts, _ = _core.play_pairs(PACK, strategy, strategy, 0, 0, 2 ** len(paces), 121, 0, 0)
        seconds = perf_counter() - began
        paces.append(seconds / (_MOVES_A_DEAL * sum(_core.named_tally(counts)["deals"])))
    return min(paces)


class Entrant:
    """Pickles whenever its player does, so it can be sent to another process."""

    def __init__(self, given: Contender) -> None:
        self.version: int | str | None = None
        self.program = given if isinstance(given, Program) else None
        self.outsider: Player | None = None
        if isinstance(given, Program):
            self.name = given.command
        elif isinstance(given, str) and given.startswith("exec:"):
            # Or a service that lets its users name a player would let them run anything.
            raise CribError("in Python a name never runs a program: use crib.Program(command)")
        elif isinstance(given, str | BuiltinPlayer):
            builtin = player(given if isinstance(given, str) else given.name)
            self.name, self.version = builtin.name, builtin.version
        elif _method(given, "discard") and _method(given, "play"):
            self.outsider, self.name, self.version = given, _name_of(given), _version_of(given)
        else:
            raise CribError(
                f"a player must be a name or have discard and play methods, not {shown(given)}"
            )
        self.is_builtin = self.program is None and self.outsider is None


class Seat:
    """An entrant on one side of some games, on one thread."""

    def __init__(self, entrant: Entrant, side: int, seed: int, programs: Programs) -> None:
        self._name, self.side, self._seed = entrant.name, side, seed
        self._outsider, self.seconds, self.moves = entrant.outsider, 0.0, 0
        if entrant.program is not None:
            self._outsider = programs.seat(entrant, entrant.program, side)
        self.observe = _method(self._outsider, "observe")
        self.new_game = _method(self._outsider, "new_game")

    def begin(self, number: int) -> None:
        # The counters are far from those of the deals, and any generator takes a seed of 31 bits.
        seed = _core.random_number(self._seed, 2**63 + 2 * number + self.side) >> 33
        self._call(self.new_game, seed, number, "in new_game")

    def tell(self, event: Event, number: int) -> None:
        self._call(self.observe, event, number, f"observing {type(event).__name__}")

    def _call(self, method: Any, argument: object, number: int, doing: str) -> None:
        try:
            if method is not None:
                method(argument)
        except (Exception, SystemExit) as error:
            raise self._failure(error, number, doing) from error

    def for_core(self) -> _core.Strategy | Callable[[dict[str, Any], int, int], int]:
        """A built-in player, or the function that the core calls for each move."""
        if self._outsider is None:
            return strategy_of(self._name)
        outsider = self._outsider
        discard, play = outsider.discard, outsider.play

        def ask(fields: dict[str, Any], pair: int, seat: int) -> int:
            view, answered = _core.instance_of(View, fields), False
            try:
                is_starting = isinstance(outsider, Seated) and outsider.is_starting
                began = perf_counter()
                move = discard(view) if view.starter is None else play(view)
                if not is_starting:
                    self.seconds, self.moves = self.seconds + perf_counter() - began, self.moves + 1
                answered = True
                if view.starter is None:
                    return mask_of(check_throw(move, view.hand))
                return 1 << check_lay(move, view)
            except (Exception, SystemExit) as error:
                number, position = 2 * pair + (seat ^ self.side) + 1, _position(view)
                if answered and isinstance(error, CribError):
                    words = self._blame("moved illegally", number, position)
                    raise IllegalMoveError(f"{words}: {error}") from None
                raise self._failure(error, number, position) from error

        return ask

    def _failure(self, error: BaseException, number: int, position: str) -> CribError:
        cause = error if isinstance(error, ProgramError) else described(error)
        return CribError(f"{self._blame('failed', number, position)}: {cause}")

    def _blame(self, deed: str, number: int, position: str) -> str:
        who = f"{self._name} (the {('first', 'second')[self.side]} player)"
        return f"{who} {deed} in game {number} of seed {self._seed}, {position}"


def _method(outsider: object, name: str) -> Callable[[Any], object] | None:
    found = getattr(outsider, name, None)
    return found if callable(found) else None


def _name_of(outsider: Player) -> str:
    names = (getattr(outsider, attribute, None) for attribute in ("name", "__name__"))
    return next((name for name in names if name and type(name) is str), type(outsider).__name__)


def _version_of(outsider: Player) -> int | str | None:
    version = getattr(outsider, "version", None)
    return version if version is None or type(version) is int else str(version)


def _position(view: View) -> str:
    role = "dealer" if view.dealer else "pone"
    text = f"as {role} at {view.scores[0]}-{view.scores[1]} holding {text_of(view.hand)}"
    if view.starter is None:
        return text
    played = text_of(view.played) or "nothing"
    return f"{text} (threw {text_of(view.threw)}, starter {view.starter}, played {played})"
