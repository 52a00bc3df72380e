"""Splits a record into its fields, however an editor or a mail program has treated it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from crib._cards import read_typed
from crib._errors import CribError, shown
from crib._records.record import FORMAT, SEATS, clean_text

LARGEST_RECORD = 256 * 1024

# Each key, and the version of the format that brought it.
HEADING_KEYS = {
    **dict.fromkeys(("player", "opponent", "version", "daily", "seed", "to", "count", "helped"), 1),
    **dict.fromkeys(("dealer", "start", "strict"), 2),
}
DEAL_KEYS = {
    **dict.fromkeys(
        ("dealer", "me", "them", "starter", "play", "crib", "claims", "muggins", "score"), 1
    ),
    "first": 2,
}
_SYNONYMS = {"cut": "starter", "played": "play", "pegging": "play", "scores": "score"}
_THROWS = ("threw", "throw", "discard", "discards", "discarded")
_TITLE = re.compile(r"crib record:? (\d{1,9})", re.IGNORECASE)
_FIELD = re.compile(r"([a-z]*) ?[:：]? ?(.*)", re.IGNORECASE | re.ASCII)
_LABELLED = re.compile("[a-z]+ ?[:：]", re.IGNORECASE)
# Looking behind keeps a long row of returns from being scanned again from each of them.
_LINE_END = re.compile(r"(?<!\r)\r*\n|\r")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


@dataclass
class Section:
    """The heading or one deal: its first line's number, and each field's number and text.

    `stray` is the error in a line that follows the last deal. It may only be a signature.
    """

    line: int
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    stray: RecordError | None = None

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


def read_sections(source: str | bytes) -> tuple[int, list[Section]]:
    """The version, then the heading and each deal. Text around the record is passed over."""
    lines = _lines(source)
    title, version = _find_title(lines)
    sections = [Section(title)]
    for number, line, comment in lines:
        _refuse_second_title(number, line)
        key, text = _split(line)
        if stray := sections[-1].stray:
            if _goes_on(line, sections[-1]):
                raise stray
            continue
        if key == "end":
            break
        try:
            with at_line(number):
                _add_line(sections, number, line, key, text)
        except RecordError as error:
            if len(sections) == 1 or _goes_on(line, Section(0)):
                raise
            sections[-1].stray = error
            continue
        if words := clean_text(comment):
            sections[-1].comments.append(words)
    for number, line, _ in lines:
        _refuse_second_title(number, line)
    return version, sections


def is_record(source: str | bytes) -> bool:
    try:
        _find_title(_lines(source))
    except CribError:
        return False
    return True


def _refuse_second_title(number: int, line: str) -> None:
    if _TITLE.fullmatch(line):
        raise RecordError(f"line {number}: a second record begins; give each its own file")


def _split(line: str) -> tuple[str, str]:
    found = _FIELD.fullmatch(line)
    assert found  # every part of the pattern is optional
    key = found[1].lower()
    return _SYNONYMS.get(key, key), found[2]


def _goes_on(line: str, deal: Section) -> bool:
    """Whether the line is plainly more of the record, and so no part of a signature."""
    key, text = _split(line)
    if _LABELLED.match(line) and key in DEAL_KEYS:
        return key not in deal
    return (key, text) == ("end", "") or (key == "deal" and text.rstrip(":.").isdigit())


def _is_prose(key: str, line: str, text: str) -> bool:
    """Whether the key is only the first word of something like `Crib club, Leeds`."""
    if key == "first":
        return text.lower() not in SEATS and not _LABELLED.match(line)
    if key not in ("crib", "claims", "muggins", "score") or re.search(
        r"[:：?？\d]|unknown", line, re.IGNORECASE
    ):
        return False
    try:
        read_typed(text, key)
    except CribError:
        return True
    return False


def _add_line(sections: list[Section], number: int, line: str, key: str, text: str) -> None:
    fields = sections[-1].fields
    keys = HEADING_KEYS if len(sections) == 1 else DEAL_KEYS
    if not line or key == "date":  # when it was played is a note for people
        return
    if key == "deal":
        if text.rstrip(":.") not in ("", str(len(sections))):
            raise CribError(f"deal {len(sections)} comes next, not {shown(line)}")
        sections.append(Section(number))
    elif key in _THROWS and (seat := next(reversed(fields), "")) in SEATS:
        fields[seat] = fields[seat][0], f"{fields[seat][1]} threw {text}"
    elif key not in keys or _is_prose(key, line, text):
        raise CribError(f"cannot read {shown(line)}: expected {', '.join(keys)}, deal or end")
    elif key in fields:
        raise CribError(f"`{key}:` was already given on line {fields[key][0]}")
    else:
        fields[key] = number, text


def _find_title(lines: Iterator[tuple[int, str, str]]) -> tuple[int, int]:
    """Its line's number, and the version."""
    for number, line, _ in lines:
        if title := _TITLE.fullmatch(line):
            if int(title[1]) > FORMAT:
                raise CribError(f"this is a format {title[1]} record: upgrade crib to read it")
            return number, int(title[1])
    raise CribError("this is not a game record: it has no line `crib record 1`")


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
    # A signature or a comment may have been added by a program with another encoding.
    return "".join(map(_decode_piece, re.split(rb"([\r\n#])", data.removeprefix(codecs.BOM_UTF8))))


def _decode_piece(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
