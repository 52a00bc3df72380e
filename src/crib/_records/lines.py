"""Splits a record into its fields, however an editor or a mail program has treated it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from crib._errors import CribError, shown
from crib._records.record import FORMAT, clean_text

LARGEST_RECORD = 256 * 1024

_HEADING_KEYS = ("player", "opponent", "version", "daily", "seed", "to", "count", "helped")
_DEAL_KEYS = ("dealer", "me", "them", "starter", "play", "crib", "claims", "muggins", "score")
_TITLE = re.compile(r"crib record:? (\d{1,9})", re.IGNORECASE)
_FIELD = re.compile(r"([a-z]*) ?[:：]? ?(.*)", re.IGNORECASE | re.ASCII)
# Looking behind keeps a long row of returns from being scanned again from each of them.
_LINE_END = re.compile(r"(?<!\r)\r*\n|\r")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


@dataclass
class Section:
    """The heading or one deal: its first line's number, and each field's number and text."""

    line: int
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def text(self, key: str) -> str:
        if key not in self:
            raise CribError(f"a `{key}:` line is missing")
        return self.fields[key][1]

    @contextmanager
    def reading(self, key: str, default: str | None = None) -> Iterator[str]:
        """Gives a field's text, and puts its line number on any error that it causes."""
        with at_line(self.fields[key][0] if key in self else self.line):
            yield self.text(key) if key in self or default is None else default


class RecordError(CribError):
    """An error that already names its line."""


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except CribError as error:
        raise RecordError(f"line {number}: {error}") from None


def read_sections(source: str | bytes) -> list[Section]:
    """The heading, then each deal. Text before the title and after `end` is passed over."""
    lines = _lines(source)
    sections = [Section(_find_title(lines))]
    for number, line, comment in lines:
        _refuse_second_title(number, line)
        found = _FIELD.fullmatch(line)
        assert found  # every part of the pattern is optional
        key, text = found[1].lower(), found[2]
        if key == "end":
            break
        with at_line(number):
            if key == "deal":
                if text.rstrip(":.") not in ("", str(len(sections))):
                    raise CribError(f"deal {len(sections)} comes next, not {shown(line)}")
                sections.append(Section(number))
            elif line:
                _check_key(key, line, sections)
                sections[-1].fields[key] = number, text
        if words := clean_text(comment):
            sections[-1].comments.append(words)
    for number, line, _ in lines:
        _refuse_second_title(number, line)
    return sections


def is_record(source: str | bytes) -> bool:
    try:
        _find_title(_lines(source))
    except CribError:
        return False
    return True


def _refuse_second_title(number: int, line: str) -> None:
    if _TITLE.fullmatch(line):
        raise RecordError(f"line {number}: a second record begins; give each its own file")


def _check_key(key: str, line: str, sections: list[Section]) -> None:
    keys = _HEADING_KEYS if len(sections) == 1 else _DEAL_KEYS
    if key not in keys:
        raise CribError(f"cannot read {shown(line)}: expected {', '.join(keys)}, deal or end")
    if key in sections[-1]:
        raise CribError(f"`{key}:` was already given on line {sections[-1].fields[key][0]}")


def _find_title(lines: Iterator[tuple[int, str, str]]) -> int:
    for number, line, _ in lines:
        if title := _TITLE.fullmatch(line):
            if int(title[1]) > FORMAT:
                raise CribError(f"this is a format {title[1]} record: upgrade crib to read it")
            return number
    raise CribError(f"this is not a game record: it has no line `crib record {FORMAT}`")


def _lines(source: str | bytes) -> Iterator[tuple[int, str, str]]:
    """The number, words and comment of each line that has any, without a reply's quote marks."""
    if len(source) > LARGEST_RECORD:
        raise CribError(f"a record is at most {LARGEST_RECORD // 1024} KiB")
    text = source if isinstance(source, str) else _decode(source)
    for number, line in enumerate(_LINE_END.split(text.translate(_INVISIBLE)), 1):
        before, _, comment = line.partition("#")
        if (words := " ".join(before.split()).lstrip("> ")) or comment:
            yield number, words, comment


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 0 in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
