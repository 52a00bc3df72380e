"""Plain text for a terminal of any width and encoding."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from crib import Card

NARROWEST, WIDEST = 30, 80
RANKS = "".join(str(Card(4 * rank))[0] for rank in range(13))
_GLUE = "\N{NO-BREAK SPACE}"
_CARD = r"\b([A2-9TJQK])([CDHS])\b"
_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def terminal_width() -> int:
    return max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))


def shows_symbols() -> bool:
    """Whether the output is a terminal that has suit symbols and box lines."""
    if not sys.stdout.isatty():
        return False
    from rich.console import Console  # only now, as it is half the time of a quick command

    return not Console().options.ascii_only


def with_symbols(text: str) -> str:
    """The text with its cards as they look in the hand: `TD` becomes a ten and a diamond."""
    return re.sub(_CARD, lambda card: card[1].replace("T", "10") + _SYMBOLS[card[2]], text)


def glued(words: str) -> str:
    """The words, which `wrap` will keep on one line."""
    return words.replace(" ", _GLUE)


def wrap(paragraph: str, width: int | None = None, hang: int = 0) -> list[str]:
    """Lines that keep the paragraph's indent, with `hang` more after the first, or a dash's 2."""
    width, hang = width or terminal_width(), hang or 2 * paragraph.startswith("- ")
    indent = " " * (len(paragraph) - len(paragraph.lstrip(" ")) + hang)
    lines = textwrap.wrap(paragraph, width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines] or [""]


def columns(rows: Sequence[Sequence[str]], aligns: str, gap: int = 2) -> list[str]:
    """The rows as lines, with one of `<` and `>` in `aligns` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    forms = [f"{align}{width}" for align, width in zip(aligns, widths, strict=True)]
    return [(" " * gap).join(map(format, row, forms)).rstrip() for row in rows]


def spaced(items: Iterable[object], gap: int = 1) -> str:
    return (" " * gap).join(map(str, items))


def listed(items: Iterable[object], conjunction: str) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def print_wrapped(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(*wrap(paragraph), sep="\n")


def print_json(value: object) -> None:
    print(json.dumps(value))


def fine_percent(chance: float) -> str:
    """To a tenth of a point, but never 0% or 100% for what is not certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
