"""The game's terminal: styled lines out, typed lines in."""

import shutil
import sys
import time
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from crib._cards import LONGEST_TEXT
from crib._errors import printable
from crib.cli.text import columns, shows_symbols, terminal_width, with_symbols, wrap

# By seat.
COLOURS = ("green", "magenta")
# A panel's border and padding.
PANEL_MARGIN = 4
QUITTING = ("quit", "exit", "stop")

_SUIT_STYLES = {"CS♣♠": "bold not dim default", "DH♦♥": "bold not dim red"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # where rich would exit with 1


class Screen:
    """Plain output has no colour, no pauses and only ASCII. A pipe always gets it.

    With pauses, it also waits for Enter before an unread line would scroll away.
    """

    def __init__(self, *, plain: bool, pauses: bool) -> None:
        plain = plain or not sys.stdout.isatty()
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self.symbols = not plain and shows_symbols()
        self.pauses = pauses and self.has_keyboard and not plain
        self._console = _Console(color_system=None if plain else "auto", highlight=False)
        self._unread = 0  # lines since the person last typed
        self._has_quit = False  # at a wait, which takes effect at the next question
        _prepare_keyboard()
        if self.has_keyboard and not plain:
            with suppress(ImportError):
                import_module("readline")  # gives input() its line editing

    @property
    def width(self) -> int:
        return terminal_width()

    def dress(self, text: str) -> str:
        return with_symbols(text) if self.symbols else text

    def say(self, paragraph: str = "", style: str = "", hang: int = 2) -> None:
        for line in wrap(self.dress(paragraph), self.width, hang):
            self.show(_with_suit_colours(line, style))

    def rows(self, pairs: list[tuple[str, str]]) -> None:
        for line in columns(pairs, "<<") if pairs else ():
            self.say(f"  {line}")

    def quote(self, text: str) -> None:
        """Says text that holds a path or the user's words, just as it is."""
        self.show(Text(printable(text)))

    def show(self, line: Text) -> None:
        # The prompt needs a line, and the line last typed keeps the reader's place.
        if self.pauses and self._unread >= shutil.get_terminal_size().lines - 2:
            with suppress(EOFError):
                self._has_quit = self.read("Enter for more") in QUITTING
        self._unread += 1
        self._console.print(line, soft_wrap=True)

    def heading(self, title: str) -> None:
        line = "─" if self.symbols else "-"
        self.say()
        self.show(Text(f"{line * 2} {title} ".ljust(self.width, line), "bold"))

    def panel(self, title: str, lines: list[str]) -> None:
        body = _with_suit_colours("\n".join(lines))
        body.highlight_regex(r"█+|#+", "cyan")
        self._console.width = self.width
        edges = box.ROUNDED if self.symbols else box.ASCII
        for line in self._console.render_lines(Panel(body, edges, title=title, title_align="left")):
            self.show(Text.assemble(*((part.text, part.style or "") for part in line)))

    def pause(self, seconds: float) -> None:
        if self.pauses:
            time.sleep(seconds)

    def read(self, prompt: str) -> str:
        """A line in lower case, cut just past the longest that can be cards, or else EOFError."""
        if self._has_quit:
            raise EOFError
        prompt, self._unread = f"{self.dress(prompt)}> ", 0
        try:
            line = input(prompt) if self.has_keyboard else self._read_pipe(prompt)
        except EOFError:
            print()  # ends the prompt's line
            raise
        return " ".join(line[: LONGEST_TEXT + 1].lstrip("\ufeff").lower().split())

    def _read_pipe(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(LONGEST_TEXT + 1) if sys.stdin else ""
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_TEXT)
        # Nothing else puts a piped answer in the transcript.
        print(printable(line.strip()[: self.width]))
        return line


def _with_suit_colours(text: str, style: str = "") -> Text:
    styled = Text(text, style)
    for suits, suit_style in _SUIT_STYLES.items():
        styled.highlight_regex(rf"\b(10|[A2-9TJQK])[{suits}](?!\w)", suit_style)
    return styled


def _prepare_keyboard() -> None:
    """Piped answers are UTF-8, as records and the engine's queries are."""
    if isinstance(sys.stdin, TextIOWrapper):
        encoding = None if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace")
