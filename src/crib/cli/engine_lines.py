"""Cuts the engine's input into lines as it arrives, holding a bounded amount of it."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import cast

LONGEST_LINE = 65_536
NOT_TEXT = "\udfff"  # unlike U+FFFD, no valid input decodes to it
codecs.register_error(
    "crib.not_text", lambda error: (NOT_TEXT, cast(UnicodeDecodeError, error).end)
)

# Windows shells write UTF-16. A mark alone is not enough, or one bad line would spoil the rest.
_WIDE_STARTS = {
    "utf-16-le": re.compile(rb"(\xff\xfe)?[{\s]\x00"),
    "utf-16-be": re.compile(rb"(\xfe\xff)?\x00[{\s]"),
}
# Byte-order marks come mid-stream from joined files, and Ctrl-Z ends old Windows ones.
_PADDING = " \t\xa0\ufeff\u200b\x1a"


def read_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """Each line that is not blank. Bytes that are not text become NOT_TEXT.

    A line past the limit is given at once, cut to one character too many, and its rest is dropped.
    """
    line, dropping = "", False
    for text in chain(_decode(chunks), "\n"):
        for place, piece in enumerate(text.replace("\r", "\n").split("\n")):
            if place:
                if line := line.strip(_PADDING):
                    yield line
                line, dropping = "", False
            if not dropping:
                line += piece
            if len(line) > LONGEST_LINE:
                yield line[: LONGEST_LINE + 1]
                line, dropping = "", True


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 4 or b"\n" in start.lstrip():
            break
    encoding = next((name for name, form in _WIDE_STARTS.items() if form.match(start)), "utf-8")
    return codecs.iterdecode(chain([start], chunks), encoding, "crib.not_text")
