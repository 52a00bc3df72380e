"""The command `crib engine`."""

import json
import re
import sys
from codecs import iterdecode
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from io import BufferedReader
from itertools import chain
from math import isfinite
from typing import Any, cast

import crib
from crib import CribError
from crib._checks import check_choice
from crib._errors import shown
from crib._players import VERSIONS
from crib.cli.flags import Parser

LONGEST_LINE = 65_536
# Byte-order marks come mid-stream from joined files, and Ctrl-Z ends old Windows ones.
_PADDING = " \t\xa0\ufeff\u200b\x1a"
_QUOTED_VALUE = r"not '(-?\d+(\.\d+)?|true|false)'$"


def engine(parser: Parser) -> None:
    """Answers queries, one JSON object a line, until standard input ends. For example:
    {"id": 7, "op": "discard", "hand": "5H 5C 6D 7S JH QD", "dealer": true}
    """
    parser.add_choice("--player", [*VERSIONS], "who answers a move (default hard)", "hard")
    parser.add_json()  # which changes nothing, but every command that reports takes it
    arguments = parser.read()
    if sys.stdin is None:
        return
    # read1 returns what has arrived, so a client that waits for each answer gets it.
    for line in read_lines(iter(cast(BufferedReader, sys.stdin.buffer).read1, b"")):
        print(answer(line, arguments.player), flush=True)


def read_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Each line that is not blank, as it arrives. Bytes that are not UTF-8 become surrogates.

    A line past the limit is given at once, cut to one character too many, and its rest is dropped.
    """
    line, dropping = "", False
    for text in chain(iterdecode(chunks, "utf-8-sig", "surrogateescape"), "\n"):
        for place, piece in enumerate(text.replace("\r", "\n").split("\n")):
            if place:
                if (line := line.strip(_PADDING)) not in ("", "\0"):  # half of a UTF-16 line end
                    yield line
                line, dropping = "", False
            if not dropping:
                line += piece
            if len(line) > LONGEST_LINE:
                yield line[: LONGEST_LINE + 1]
                line, dropping = "", True


def answer(line: str, player: str = "hard") -> str:
    """Never raises: a bad line gets an `error`, with its `id` if that could be read."""
    reply: dict[str, Any] = {"id": None}
    try:
        query = _read_object(line)
        reply["id"] = query.pop("id", None)
        if re.search("[\udc80-\udcff]", line):
            raise CribError("the line is not valid UTF-8")
        op = check_choice("op", query.pop("op", None), list(_OPS))
        if op == "move" and query.get("player") is None:
            query["player"] = player
        result = _OPS[op](**_arguments(op, query))
        if op == "odds":
            result = {"win": result}
        reply |= result if isinstance(result, dict) else result.as_dict()
    except CribError as error:
        if reply["id"] is None:
            reply["id"] = _lenient_id(line)
        is_quoted = re.search(_QUOTED_VALUE, str(error))
        reply["error"] = f"{error}: leave out the quotes" if is_quoted else str(error)
    except MemoryError:
        reply["error"] = "the engine ran out of memory"
    return json.dumps(reply)


def _move(view: Any, player: str, seed: int = 0, seat: int = 0, events: Any = ()) -> dict[str, Any]:
    """A built-in player needs neither its seat nor the events."""
    mover, seen = crib.player(player, seed=seed), crib.View.from_dict(view)
    cards = mover.discard(seen) if seen.starter is None else [mover.play(seen)]
    return {"cards": [str(card) for card in cards]}


def _about() -> dict[str, Any]:
    return {"version": crib.__version__, "players": VERSIONS, "ops": list(_OPS)}


_OPS: dict[str, Callable[..., Any]] = {
    "score": crib.count,
    "discard": crib.advise_discard,
    "peg": crib.advise_play,
    "advise": crib.advise,
    "odds": crib.odds,
    "review": crib.review,
    "move": _move,
    "about": _about,
}


@cache
def _fields_of(op: str) -> dict[str, bool]:
    """Whether each is needed."""
    if op == "advise":
        options = _fields_of("discard").items()
        return {"view": True} | {name: False for name, is_needed in options if not is_needed}
    parameters = signature(_OPS[op]).parameters
    return {name: one.default is Parameter.empty for name, one in parameters.items()}


def _arguments(op: str, query: dict[str, Any]) -> dict[str, Any]:
    fields = _fields_of(op)
    for name in query:
        if name not in fields:
            known = ", ".join(fields) or "none"
            raise CribError(f"{op} has no field {shown(name)}: it takes {known}")
    for name, is_needed in fields.items():
        if is_needed and query.get(name) is None:
            raise CribError(f"{op} needs the field {name!r}")
    # Many languages write an unset field as null.
    return {name: value for name, value in query.items() if value is not None}


def _read_object(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise CribError(f"a line is at most {LONGEST_LINE:,} characters")
    try:
        query = _DECODER.decode(line)
        json.dumps([[[query]]])  # an id that only just parsed could be too deep to send back
    except json.JSONDecodeError as error:
        cause = f"{error.msg} (column {error.colno})"
        if "\0" in line:
            cause = "it looks like UTF-16, and the engine reads UTF-8"
        raise CribError(f"the line is not JSON: {cause}") from None
    except RecursionError:
        raise CribError("the line is nested too deeply") from None
    if not isinstance(query, dict):
        raise CribError('a query must be a JSON object, such as {"op": "score", ...}')
    return query


def _lenient_id(line: str) -> int | str | None:
    """The id of a line that is JSON to a lax reader, though it has a field twice or a NaN."""
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        if len(line) <= LONGEST_LINE and isinstance(found := json.loads(line)["id"], int | str):
            return found
    return None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise CribError(f"the field {shown(name)} is given twice")
        fields[name] = value
    return fields


def _number(text: str) -> int | float:
    """JSON has one kind of number, so 5.0 is 5, as far as a double counts exactly."""
    if not isfinite(number := float(text)):
        raise CribError(f"{shown(text)} is not a finite number")
    if text.lstrip("-").isdigit():
        return int(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_number, parse_float=_number, parse_constant=_number
)
