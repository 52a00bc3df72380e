"""A program as a player. It speaks the `move` query of docs/matches.md."""

import json
import os
import shlex
import sys
from dataclasses import dataclass, field
from threading import Lock, get_ident
from typing import Any

from crib._checks import check_seconds
from crib._errors import CribError, quoted, shown
from crib._game.view import View
from crib._match.process import Process, ProgramError, end_all
from crib._result import Result, public
from crib.events import Event

MOVE_SECONDS, _SECONDS_TO_START = 10.0, 20
_LONGEST_COMMAND = 10_000


@public
@dataclass(frozen=True)
class Program(Result):
    """A command to seat in a match. It is split as a shell would split it, but no shell runs it."""

    command: str
    move_seconds: float = field(default=MOVE_SECONDS, kw_only=True)

    def __post_init__(self) -> None:
        command, seconds = self.command, check_seconds("move seconds", self.move_seconds)
        if not isinstance(command, str) or len(command) > _LONGEST_COMMAND or "\0" in command:
            raise CribError(
                f"a command is text of at most {_LONGEST_COMMAND:,} characters with no NUL, "
                f"not {shown(command)}"
            )
        _words(command)
        vars(self).update(command=command.strip(), move_seconds=seconds)


def _words(command: str) -> list[str] | str:
    if not command.strip():
        raise CribError("a program needs a command, as in exec:./bot")
    if sys.platform == "win32":
        return command  # a program there splits its own command line
    try:
        os.fsencode(command)
        name, *arguments = shlex.split(command) or [command]
    except ValueError as error:
        cause = "it is not text" if isinstance(error, UnicodeError) else str(error).lower()
        raise CribError(f"cannot read the command {shown(command)}: {cause}") from None
    return [os.path.expanduser(name), *arguments]


class Programs:
    """The processes of a match: one for each program on each thread that plays it."""

    def __init__(self, *, show_errors: bool = False) -> None:
        self._show_errors = show_errors
        self._seated: dict[tuple[object, int], Seated] = {}
        self._processes: list[Process] = []
        self._lock, self._is_over = Lock(), False

    def seat(self, entrant: object, program: Program, side: int) -> "Seated":
        seated = self._seated.setdefault((entrant, get_ident()), Seated(program, self))
        seated.side = side
        return seated

    def start(self, program: Program) -> Process:
        with self._lock:
            if self._is_over:
                raise ProgramError("the match is over")
            self._processes.append(Process(_words(program.command), shows_errors=self._show_errors))
            return self._processes[-1]

    def close(self) -> None:
        self._is_over = True
        with self._lock:
            end_all(self._processes)


class Seated:
    """A player that passes each question on. Its process starts at the first."""

    def __init__(self, program: Program, programs: Programs) -> None:
        self._program, self._programs = program, programs
        self._process: Process | None = None
        self._events: list[dict[str, Any]] = []
        self._failure: ProgramError | None = None
        self._asked = self._seed = self.side = 0

    @property
    def is_starting(self) -> bool:
        return self._process is None

    def new_game(self, seed: int) -> None:
        self._seed = seed

    def observe(self, event: Event) -> None:
        self._events.append(event.as_dict())

    def play(self, view: View, /) -> Any:
        if self._failure is None:
            try:
                return cards_in(self._ask(view), self._asked)
            except ProgramError as error:
                self._failure = error  # its next reply could be to this question
        raise self._failure

    discard = play

    def _ask(self, view: View) -> bytes:
        seconds, late = self._program.move_seconds, "it wrote no whole line within {:g} s"
        if self._process is None:
            self._process = self._programs.start(self._program)
            seconds += _SECONDS_TO_START
            late += " of being started (is it that slow to start, or does it not flush?)"
        self._asked += 1
        events, self._events = self._events, []
        query = {"id": self._asked, "op": "move", "view": view.as_dict()}
        line = json.dumps(query | {"seat": self.side, "seed": self._seed, "events": events})
        reply = self._process.ask(line.encode(), seconds)
        if reply is None:
            raise ProgramError(late.format(seconds))
        return reply


def cards_in(line: bytes, asked: int) -> object:
    text = line.decode("utf-8-sig", "replace").strip()
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise ProgramError(f"it wrote {shown(text)}, which is not a JSON object")
    if reply.get("error"):
        raise ProgramError(f"it answered with the error {quoted(str(reply['error'])[:200])}")
    if reply.get("id") not in (None, asked):
        raise ProgramError(f"it answered query {asked} with the id {shown(reply['id'])}")
    if reply.get("cards") is None:
        raise ProgramError(f"it wrote {shown(text)}, which has no 'cards'")
    return reply["cards"]
