"""Turns each line of JSON into a call to the library, and its result into a line of JSON."""

import json
import re
from codecs import iterdecode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from itertools import chain
from math import isfinite
from types import SimpleNamespace
from typing import Any, cast

import crib
from crib import CribError
from crib._checks import check_choice
from crib._errors import shown
from crib._players.builtin import VERSIONS

LONGEST_LINE = 65_536
# Byte-order marks come mid-stream from joined files, and Ctrl-Z ends old Windows ones.
_PADDING = " \t\xa0\ufeff\u200b\x1a"
# The library's names are looked up on first use, to keep start-up quick.
_OPS = {
    "score": "count",
    "discard": "advise_discard",
    "peg": "advise_play",
    "advise": "advise",
    "odds": "odds",
    "review": "review",
    "move": None,
    "about": None,
}
_VIEW_NEEDS = ("hand", "dealer", "scores", "target")
_NUMBERS = ("target", "samples", "seed", "seconds", "scores")
_FLAGS = ("dealer", "crib", "exact", "explain")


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
        result = _function(op)(**_arguments(op, query))
        if op == "odds":
            result = {"win": result}
        reply |= result if isinstance(result, dict) else result.as_dict()
    except CribError as error:
        if reply["id"] is None:
            reply["id"] = _lenient_id(line)
        reply["error"] = str(error)
    except MemoryError:
        reply["error"] = "the engine ran out of memory"
    return json.dumps(reply)


def _move(
    view: object, player: str, seed: int = 0, seat: int = 0, events: object = ()
) -> dict[str, Any]:
    """A built-in player needs no events. Fields that a later release adds to a view are ignored."""
    if not isinstance(view, dict):
        raise CribError(f"a view must be a JSON object, not {shown(view)}")
    fields = {name: _whole(value) for name, value in view.items() if value is not None}
    _refuse_quotes(fields)
    is_throw = "starter" not in fields
    for name in _VIEW_NEEDS if is_throw else (*_VIEW_NEEDS, "threw", "played", "count"):
        if name not in fields:
            raise CribError(f"the view needs the field {name!r}")
    mover, seen = crib.player(player, seed=seed), cast(crib.View, SimpleNamespace(**fields))
    cards = mover.discard(seen) if is_throw else [mover.play(seen)]
    return {"cards": [str(card) for card in cards]}


def _about() -> dict[str, Any]:
    return {"version": crib.__version__, "players": VERSIONS, "ops": list(_OPS)}


def _function(op: str) -> Callable[..., Any]:
    name = _OPS[op]
    return getattr(crib, name) if name else {"move": _move, "about": _about}[op]


@cache
def _parameters(op: str) -> Mapping[str, Parameter]:
    own = signature(_function(op)).parameters
    if op != "advise":
        return own
    options = {
        name: one for name, one in _parameters("discard").items() if one.default != one.empty
    }
    return {"view": own["view"], **options}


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


def _arguments(op: str, query: dict[str, Any]) -> dict[str, Any]:
    parameters = _parameters(op)
    for name in query:
        if name not in parameters:
            known = ", ".join(parameters) or "none"
            raise CribError(f"{op} has no field {shown(name)}: it takes {known}")
    # Many languages write an unset field as null.
    given = {name: _whole(value) for name, value in query.items() if value is not None}
    _refuse_quotes(given)
    for name, parameter in parameters.items():
        if parameter.default is Parameter.empty and name not in given:
            raise CribError(f"{op} needs the field {name!r}")
    return given


def _refuse_quotes(fields: dict[str, Any]) -> None:
    for name in (*_NUMBERS, *_FLAGS):
        value = fields.get(name)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str) and re.fullmatch(r"-?\d+(\.\d+)?|true|false", item):
                raise CribError(f"{name} has {shown(item)} as text: leave out the quotes")


def _whole(value: object) -> object:
    """JSON has one kind of number, so 5.0 is 5, as far as a double counts exactly."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _whole(item) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return int(value)
    return value


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise CribError(f"the field {shown(name)} is given twice")
        fields[name] = value
    return fields


def _integer(text: str) -> int:
    if len(text) > 100:
        raise CribError("a number is at most 100 digits")
    return int(text)


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise CribError(f"{shown(text)} is not a finite number")
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_fields, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)
