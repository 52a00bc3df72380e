"""The errors that the library raises, and how a user's text is safely shown."""

import re
from collections.abc import Callable
from unicodedata import category

from crib._result import public

# Invisible, but part of the spelling: a joiner in a script or an emoji, and the tags of a flag.
_JOINED = "(?s)\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f|[\u0600-\U0003fffd][\u200c\u200d]|."


@public
class CribError(ValueError):
    """Bad input of any kind. The message names each cause that was found, on a line of its own."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


@public
class CardError(CribError):
    """Cards that cannot be read, a card given twice, or the wrong number of cards."""


@public
class IllegalMoveError(CribError):
    """A move or a sequence of play that the rules do not allow."""


class FaultsError(CribError):
    """Only pickles of 1.2 name this."""


def shown(value: object) -> str:
    """A user's value for a message: short, on one line, and with no control characters."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a huge number"
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    text = quoted(value[:41]) if isinstance(value, str) else repr(value)
    return text if len(text) <= 42 else f"{text[:39]}..."


def quoted(text: str) -> str:
    """Like repr, but joiners and new emoji stay as they are spelt."""
    quote = repr(text)[-1]
    return quote + printable(text.replace("\\", "\\\\").replace(quote, f"\\{quote}")) + quote


def described(error: BaseException) -> str:
    """Somebody else's exception for a message: its type and its words, short and on one line."""
    words = " ".join(str(error)[:300].split())
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def replace_unprintable(text: str, replacement: Callable[[str], str]) -> str:
    """Replaces each character that a terminal would act on or hide."""
    if text.isprintable():
        return text

    def shown(found: re.Match[str]) -> str:
        first = found[0][0]
        is_kept = first.isprintable() or _is_new(first)
        return found[0] if is_kept else "".join(map(replacement, found[0]))

    return re.sub(_JOINED, shown, text)


def printable(text: str) -> str:
    return replace_unprintable(text, lambda character: ascii(character)[1:-1])


def _is_new(character: str) -> bool:
    """Whether it may be an emoji or a letter that is newer than this Python's tables."""
    code = ord(character)
    return category(character) == "Cn" and 0x10000 <= code < 0x40000 and code & 0xFFFF < 0xFFFE
