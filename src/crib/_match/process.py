"""A child process that answers a line with a line, and can never hang its caller."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, cast

from crib._errors import CribError, quoted

LONGEST_REPLY = 65_536
_LAST_WORDS = 200  # bytes
_SECONDS_TO_EXIT, _SECONDS_BETWEEN_LOOKS = 1, 0.2


class ProgramError(CribError):
    """The cause alone. The match adds whose it was, and where."""


class Process:
    """Threads of its own do all that can block, since Windows cannot poll a pipe."""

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
        if len(reply) > LONGEST_REPLY:
            raise ProgramError(f"it wrote a line of over {LONGEST_REPLY:,} bytes")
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
                    self._replies.put(replies.readline(LONGEST_REPLY + 1))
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


def end_all(processes: list[Process]) -> None:
    """Gives them a moment to leave by themselves."""
    try:
        for process in processes:
            process.hang_up()
        deadline = monotonic() + _SECONDS_TO_EXIT
        for process in processes:
            process.wait(max(0, deadline - monotonic()))
    finally:
        for process in processes:
            process.kill()
