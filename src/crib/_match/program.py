"""A program as a player. It speaks the `move` query of docs/matches.md."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Lock, Thread, get_ident
from time import monotonic
from typing import IO, Any, cast

from crib._checks import check_seconds
from crib._errors import CribError, quoted, shown
from crib._game.view import View
from crib._result import Result
from crib.events import Event

_SECONDS_TO_START, _SECONDS_TO_EXIT, _SECONDS_BETWEEN_LOOKS = 20, 1, 0.2
_LONGEST_COMMAND = 10_000
_LONGEST_REPLY, _LAST_WORDS = 65_536, 200  # bytes


@dataclass(frozen=True)
class Program(Result):
    """A command to seat in a match. It is split as a shell would split it, but no shell runs it."""

    command: str
    move_seconds: float = field(default=10.0, kw_only=True)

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


class ProgramError(CribError):
    """The cause alone. The match adds whose it was, and where."""


class Process:
    """A child that answers a line with a line, and can never hang its caller.

    Threads of its own do all that can block, since Windows cannot poll a pipe.
    """

    def __init__(self, command: list[str] | str, *, shows_errors: bool) -> None:
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._last_words = b""
        try:
            # In a group of its own, it is spared Ctrl-C, and on Unix its children can be found.
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if shows_errors else subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows
            )
        except OSError as error:
            raise ProgramError(f"it could not be started: {error.strerror}") from None
        self._listener = Thread(target=self._listen, daemon=True)
        try:
            Thread(target=self._talk, daemon=True).start()
            self._listener.start()
        except RuntimeError:
            self.kill()
            raise ProgramError("there is no room for its threads: use fewer workers") from None

    def ask(self, line: bytes, seconds: float) -> bytes | None:
        """The reply, or None if it did not come in time."""
        self._questions.put(line + b"\n")
        reply = self._await_reply(monotonic() + seconds)
        if reply is None and self._child.poll() is None:
            return None
        if not reply:
            raise ProgramError(self._how_it_ended())
        if len(reply) > _LONGEST_REPLY:
            raise ProgramError(f"it wrote a line of over {_LONGEST_REPLY:,} bytes")
        return reply

    def _await_reply(self, deadline: float) -> bytes | None:
        """A child of its own keeps the pipe open after it dies, so its status is watched too.

        After a clean exit that child may yet answer, as behind a launcher.
        """
        while (left := deadline - monotonic()) > 0:
            has_failed = bool(self._child.poll())
            with suppress(Empty):
                return self._replies.get(timeout=min(left, _SECONDS_BETWEEN_LOOKS))
            if has_failed:
                break
        return None

    def hang_up(self) -> None:
        """Ends its input, and any wait for a reply."""
        self._questions.put(b"")
        self._replies.put(b"")

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def kill(self) -> None:
        self.hang_up()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()

    def _talk(self) -> None:
        questions, replies = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        with replies:
            with suppress(OSError), questions:
                while question := self._questions.get():
                    with suppress(OSError):  # it has gone, but may have left a reply
                        questions.write(question)
                        questions.flush()
                    self._replies.put(replies.readline(_LONGEST_REPLY + 1))
            self.wait(_SECONDS_TO_EXIT)  # so that a farewell does not meet a closed pipe

    def _listen(self) -> None:
        if self._child.stderr is not None:
            with self._child.stderr as errors:
                while chunk := os.read(errors.fileno(), 1 << 16):
                    self._last_words = (self._last_words + chunk)[-_LAST_WORDS:]

    def _how_it_ended(self) -> str:
        status = self.wait(_SECONDS_TO_EXIT)
        if status is None:
            return "it closed its output"
        self._listener.join(_SECONDS_TO_EXIT)
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        lines = self._last_words.decode(errors="replace").strip().splitlines()
        return f"it {how}, saying {quoted(lines[-1].strip())}" if lines else f"it {how}"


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
        """They get a moment to leave by themselves."""
        self._is_over = True
        with self._lock:
            try:
                for process in self._processes:
                    process.hang_up()
                deadline = monotonic() + _SECONDS_TO_EXIT
                for process in self._processes:
                    process.wait(max(0, deadline - monotonic()))
            finally:
                for process in self._processes:
                    process.kill()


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
