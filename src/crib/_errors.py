"""The errors that the library raises."""

from crib._characters import printable
from crib._result import public


@public
class CribError(ValueError):
    """Bad input of any kind. The message names the cause."""


@public
class CardError(CribError):
    """Cards that cannot be read, a card given twice, or the wrong number of cards."""


@public
class IllegalMoveError(CribError):
    """A move or a sequence of play that the rules do not allow."""


class FaultsError(CribError):
    """Several faults that were found together. Each argument is one line of the message."""

    def __str__(self) -> str:
        return "\n".join(self.args)

    def __reduce__(self) -> tuple[type[CribError], tuple[str]]:
        return CribError, (str(self),)  # a pickle names only what is public


def causes(error: CribError) -> tuple[str, ...]:
    return error.args if isinstance(error, FaultsError) else (str(error),)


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
