"""Which characters of a user's text may be shown as they are."""

import re
from collections.abc import Callable
from unicodedata import category

# Invisible, but part of the spelling: a joiner in a script or an emoji, and the tags of a flag.
_JOINED = "(?s)\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f|[\u0600-\U0003fffd][\u200c\u200d]|."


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
