"""Splits a record into its fields, however an editor or a mail program has treated it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from crib._cards import read_typed
from crib._checks import check_choice
from crib._errors import CribError, shown
from crib._records.record import FORMAT, SEATS, clean_text

LARGEST_RECORD = 256 * 1024

HEADING_KEYS = (
    *("player", "opponent", "version", "daily", "seed", "to"),
    *("count", "helped", "dealer", "start", "strict"),
)
DEAL_KEYS = (
    *("dealer", "me", "them", "starter", "play"),
    *("crib", "claims", "muggins", "score", "first"),
)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_SYNONYMS = {"cut": "starter", "played": "play", "pegging": "play", "scores": "score"}
_THROWS = ("threw", "throw", "discard", "discards", "discarded")
_TITLE = re.compile(r"crib record:? (\d{1,9})", re.IGNORECASE)
_FIELD = re.compile(r"([a-z]*) ?[:：]? ?(.*)", re.IGNORECASE | re.ASCII)
_LABELLED = re.compile("[a-z]+ ?[:：]", re.IGNORECASE)
_NOT_PROSE = re.compile(r"[:：?？\d]|unknown", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")


class RecordError(CribError):
    """An error that already names its line."""

    line = 0
    is_lack = False  # whether something is missing, which an unreadable line would explain

    def __reduce__(self) -> tuple[object, ...]:
        return CribError, self.args


def fault_at(line: int, cause: object, *, is_lack: bool = False) -> RecordError:
    error = RecordError(f"line {line}: {cause}")
    error.line, error.is_lack = line, is_lack
    return error


class at_line:
    """Gives the text, and puts the line's number on any error in the block.

    It is a class because `contextmanager` is slow, and each line needs one.
    """

    def __init__(self, number: int, text: str = "") -> None:
        self._number, self._text = number, text

    def __enter__(self) -> str:
        return self._text

    def __exit__(self, _: object, error: object, __: object) -> None:
        if isinstance(error, CribError) and not isinstance(error, RecordError):
            raise fault_at(self._number, error) from None


@contextmanager
def noting(faults: list[RecordError]) -> Iterator[None]:
    """Adds an error to the list, and goes on after the block."""
    try:
        yield
    except RecordError as error:
        faults.append(error)


@dataclass
class Section:
    """The heading or one deal: its first line's number, and each field's number and text.

    `faults` are its lines that fit no field. `strays` are those after the last field of the last
    deal, which may only be a signature.
    """

    line: int
    number: int = 0
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    faults: list[RecordError] = field(default_factory=list)
    strays: list[RecordError] = field(default_factory=list)

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def line_of(self, key: str) -> int:
        return self.fields[key][0] if key in self else self.line

    def lack(self, key: str, cause: str) -> RecordError:
        return fault_at(self.line_of(key), cause, is_lack=True)

    def text(self, key: str) -> str:
        if key not in self:
            raise self.lack(key, f"a `{key}:` line is missing")
        return self.fields[key][1]

    def reading(self, key: str, default: str | None = None) -> at_line:
        """Gives a field's text, and puts its line number on any error that it causes."""
        if found := self.fields.get(key):
            return at_line(*found)
        return at_line(self.line, self.text(key) if default is None else default)


def read_sections(source: str | bytes) -> tuple[int, list[Section]]:
    """The version, then the heading and each deal. Text around the record is passed over."""
    lines = _lines(source)
    title, version = _find_title(lines)
    sections = [Section(title)]
    for number, line, comment in lines:
        _refuse_second_title(number, line)
        key, text = _split(line)
        last = sections[-1]
        if last.strays and not _goes_on(line, last):
            with noting(last.strays), at_line(number):
                _check_key(DEAL_KEYS, line, key, text)
            continue
        last.faults += last.strays
        last.strays = []
        if key == "end":
            break
        try:
            _add_line(sections, number, line, key, text)
        except CribError as error:
            is_record = len(sections) == 1 or _goes_on(line, Section(0))
            (sections[-1].faults if is_record else sections[-1].strays).append(
                fault_at(number, error)
            )
            continue
        if comment and (words := clean_text(comment)):
            sections[-1].comments.append(words)
    for number, line, _ in lines:
        _refuse_second_title(number, line)
    return version, sections


def read_number(text: str) -> int:
    if not re.fullmatch(r"\d{1,20}", text):
        raise CribError(f"{shown(text)} is not a whole number")
    return int(text)


def read_seat(text: str, what: str = "the dealer") -> int:
    return SEATS.index(check_choice(what, text, SEATS))


def check_star(star: int | None, dealer: int | None) -> None:
    if star is not None and star != dealer:
        raise CribError(f"a star marks the dealer, who is `{SEATS[1 - star]}`")


def is_record(source: str | bytes) -> bool:
    try:
        _find_title(_lines(source))
    except CribError:
        return False
    return True


def _refuse_second_title(number: int, line: str) -> None:
    if _TITLE.fullmatch(line):
        raise fault_at(number, "a second record begins; give each its own file")


def _split(line: str) -> tuple[str, str]:
    found = _FIELD.fullmatch(line)
    assert found  # every part of the pattern is optional
    key = found[1].lower()
    return _SYNONYMS.get(key, key), found[2]


def _goes_on(line: str, deal: Section) -> bool:
    """Whether the line is plainly more of the record, and so no part of a signature."""
    key, text = _split(line)
    if _LABELLED.match(line) and key in DEAL_KEYS:
        return key not in deal or _begins_another(deal, key, text)
    return (key, text) == ("end", "") or (key == "deal" and text.rstrip(":.").isdigit())


def _begins_another(deal: Section, key: str, text: str) -> bool:
    """Whether this repeats the first line of a deal that is done, so that a `deal` is missing."""
    is_opening = (
        text.lower() in SEATS if key == "dealer" else key == "me" and "threw" in text.lower()
    )
    return is_opening and key in deal and ("play" in deal or "score" in deal)


def _is_prose(key: str, line: str, text: str) -> bool:
    """Whether the key is only the first word of something like `Crib club, Leeds`."""
    if key == "first":
        return text.lower() not in SEATS and not _LABELLED.match(line)
    if key not in ("crib", "claims", "muggins", "score") or _NOT_PROSE.search(line):
        return False
    try:
        read_typed(text, key)
    except CribError:
        return True
    return False


def _check_key(keys: tuple[str, ...], line: str, key: str, text: str) -> None:
    if line and key not in ("date", *_THROWS) and (key not in keys or _is_prose(key, line, text)):
        raise _unreadable(keys, line)


def _unreadable(keys: tuple[str, ...], line: str) -> CribError:
    return CribError(f"cannot read {shown(line)}: expected {', '.join(keys)}, deal or end")


def _add_line(sections: list[Section], number: int, line: str, key: str, text: str) -> None:
    if not line or key == "date":  # when it was played is a note for people
        return
    if key == "deal":
        _add_deal(sections, number, line, text.rstrip(":."))
        return
    if len(sections) == 1 and key in SEATS:  # a single deal needs no `deal 1`
        sections.append(Section(number, 1))
    last, keys = sections[-1], HEADING_KEYS if len(sections) == 1 else DEAL_KEYS
    fields = last.fields
    _check_key(keys, line, key, text)
    if key in _THROWS:
        if (seat := next(reversed(fields), "")) not in SEATS:
            raise _unreadable(keys, line)
        fields[seat] = fields[seat][0], f"{fields[seat][1]} threw {text}"
    elif key not in fields:
        fields[key] = number, text
    elif _begins_another(last, key, text):
        sections.append(Section(number, last.number + 1, {key: (number, text)}))
        if not last.faults:  # or else it is there, but could not be read
            raise CribError(f"a line `deal {last.number + 1}` is missing before this one")
    else:
        raise CribError(f"`{key}:` was already given on line {fields[key][0]}")


def _add_deal(sections: list[Section], number: int, line: str, written: str) -> None:
    """After a wrong number, the next may follow on from it or from the right one."""
    due = sections[-1].number + 1
    is_numbered = re.fullmatch("[1-9][0-9]{0,3}", written)
    if is_numbered or not written or len(sections) == 1 or re.match(r"\W*\d+\b", written):
        sections.append(Section(number, int(written) if is_numbered else due))
    if written not in ("", str(due), str(len(sections) - 1)) or sections[-1].line != number:
        raise CribError(f"deal {due} comes next, not {shown(line)}")


def _find_title(lines: Iterator[tuple[int, str, str]]) -> tuple[int, int]:
    """Its line's number, and the version."""
    for number, line, _ in lines:
        if title := _TITLE.fullmatch(line):
            if int(title[1]) > FORMAT:
                raise CribError(f"this is a format {title[1]} record: upgrade crib to read it")
            return number, int(title[1])
    raise CribError(f"this is not a game record: it has no line `crib record {FORMAT}`")


def _lines(source: str | bytes) -> Iterator[tuple[int, str, str]]:
    """The number, words and comment of each line that has any, without a reply's quote marks."""
    if len(source) > LARGEST_RECORD:
        raise CribError(f"a record is at most {LARGEST_RECORD // 1024} KiB")
    text = source if isinstance(source, str) else _decode(source)
    # A line ends at a return, or at a line feed with any returns before it.
    parts = [part.rstrip("\r").split("\r") for part in _INVISIBLE.sub("", text).split("\n")]
    for number, line in enumerate(chain(*parts), 1):
        before, _, comment = line.partition("#")
        if (words := " ".join(before.split()).lstrip("> ")) or comment:
            yield number, words, comment


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and text does without it

    # Only the start is judged for sense, since a rare character in a name would count against it.
    decoded = from_bytes(data, steps=1, chunk_size=12, cp_isolation=_ENCODINGS).best()
    if decoded is None:
        raise CribError("this is not text in UTF-8, UTF-16 or Windows-1252, so it is no record")
    return str(decoded)
