"""What the installed crib promises its users, as sentences that two releases can be compared by.

It uses only what is public, so that it runs on any release.
"""

import json
import re
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from inspect import Parameter, get_annotations, isclass, isfunction, ismethod, signature
from io import BytesIO, StringIO, TextIOWrapper
from unittest import mock

from terminal import FORMATS, run

import crib
from crib.cli.main import main

DAY = "2026-01-15"
THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True}
LAY = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", "dealer": True}
QUERIES = {"score": {"hand": "5H 5C 5S JD", "starter": "5D"}, "discard": THROW, "peg": LAY, "?": {}}
REPORTS = [
    "score 5H 5C 5S JD --starter 5D",
    "discard 5-5-6-7-J-Q --dealer",
    "discard 5-5-6-7-J-Q --pone --exact --opponent unknown --scores 40-50 --to 61",
    "peg 4H 5C 6D KS --threw 2C 9D --starter 8H --played 7S --dealer",
    "peg 4H 5C 6D KS --threw 2C 9D --starter 8H --pone --samples 9 --seed 1 --scores 95-102",
    "odds 95-102 --dealer",
    "match medium random --seed 1",
    f"leaderboard --date {DAY}",
    "review",
    "settings",
    "stats",
]
# Their values show a command's defaults.
_FIXED_FIELDS = ("method", "samples", "opponent", "games", "target", "total")
_BUILT_BY_USERS = ("Card", "Deal", "Game", "Games", "Program")
_JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}
_JSON_TYPES |= {list: "list", dict: "object"}


def public_objects():
    return {name: getattr(crib, name) for name in crib.__all__ if name != "events"} | {
        f"events.{name}": getattr(crib.events, name) for name in crib.events.__all__
    }


def python_interface(is_documented=lambda name: True):
    """The promises, and the arguments that each function needs."""
    promises, functions = [], {}
    for name, thing in public_objects().items():
        promises.append(f"{name} exists")
        if not isclass(thing) or name in _BUILT_BY_USERS:
            functions[name] = thing
        if isclass(thing):
            kinds = [kind for kind in thing.__mro__[1:-1] if is_documented(kind.__name__)]
            promises += [f"{name} is a kind of {kind.__name__}" for kind in kinds]
            members = [*filter(is_documented, _members(thing))]
            promises += [f"{name}.{member} exists" for member in members]
            functions |= {f"{name}.{key}": getattr(thing, key, None) for key in members}
    needs = {}
    for label, function in functions.items():
        if isfunction(function) or ismethod(function) or label in _BUILT_BY_USERS:
            parameters = signature(function).parameters
            arguments = [one for name, one in parameters.items() if name != "self"]
            promises += _arguments(label, arguments)
            needs[label] = [one.name for one in arguments if _is_needed(one)]
    return promises, needs


def _members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("crib")]
    names = {name for base in own for name in (*vars(base), *get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def _is_needed(parameter):
    is_starred = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return parameter.default is Parameter.empty and not is_starred


def _arguments(label, parameters):
    for place, one in enumerate(parameters):
        if one.kind <= Parameter.POSITIONAL_OR_KEYWORD:
            yield f"{label} takes {one.name} in place {place}"
        if one.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
            yield f"{label} takes {one.name} by name"
        if one.default is not Parameter.empty:
            yield f"{label} has {one.name}={one.default!r}"


def flags():
    for command in ["", *re.findall(r"^    (\w+)", _help(""), re.MULTILINE)]:
        for flag, value in re.findall(r"(?:^  |, )(--?[\w-]+)( [^\s,]\S*)?", _help(command), re.M):
            called = " ".join(["crib", *command.split(), flag])
            yield f"{called} {'takes a value' if value else 'is a switch'}"
            for choices in re.findall(r"{(.*)}", value):
                yield from (f"{called} takes {choice}" for choice in choices.split(","))


def _help(command):
    wide = mock.patch.dict("os.environ", COLUMNS="1000", NO_COLOR="1")
    with wide, redirect_stdout(StringIO()) as out, suppress(SystemExit):
        main([*command.split(), "--help"])
    # From Python 3.13, a flag's two names share one mention of its value.
    return re.sub(r"(?m)^(  -[\w-]+)(, -[\w-]+)( [^\s,]\S*)", r"\1\3\2\3", out.getvalue())


def json_fields():
    """The data folder must hold the sample store."""
    answers = {f"crib {line}": run(f"{line} --json").out for line in REPORTS}
    answers["crib review FILE"] = run("review --json", FORMATS / "record-1.txt").out
    for op, fields in QUERIES.items():
        query = TextIOWrapper(BytesIO(json.dumps({"id": 1, "op": op, **fields}).encode()))
        with mock.patch("sys.stdin", query), redirect_stdout(StringIO()) as out:
            main(["engine"])
        answers[f"crib engine, op {op}"] = out.getvalue()
    for asked, text in answers.items():
        answer = json.loads(text)
        yield from sorted({f"{asked}: {shape}" for shape in _shapes("$", answer)})
        yield from (f"{asked}: $.{key} = {answer[key]}" for key in _FIXED_FIELDS if answer.get(key))


def _shapes(path, value):
    yield path
    if value is not None:
        yield f"{path} is of type {_JSON_TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _shapes(f"{path}.{key}", part)
    elif isinstance(value, list):
        for part in value:
            yield from _shapes(f"{path}[]", part)


def play_on(game, name, seed=0, moves=10_000):
    """Plays both seats, and returns the cards of each move."""
    player, made = crib.player(name, seed=seed), []
    while game.phase in ("discard", "play") and len(made) < moves:
        choice = getattr(player, game.phase)(game.view(game.turn))
        made.append(str(choice) if game.phase == "play" else "".join(map(str, sorted(choice))))
        getattr(game, game.phase)(choice)
    return " ".join(made)


def fixed_play():
    """Easy's every move in some games, and a match for each player that may never change."""
    games = [
        play_on(crib.Game(seed, target=(61, 121)[seed % 2]), "easy", seed) for seed in range(30)
    ]
    names = ("random", "easy", "medium", "oneply")
    results = {name: crib.match(name, "easy", games=2000, seed=1).as_dict() for name in names}
    for result in results.values():
        del result["first"]["seconds_a_move"], result["second"]["seconds_a_move"]
    figures = ("win_rate", "spread", "first", "second")
    matches = {name: {key: result[key] for key in figures} for name, result in results.items()}
    return {"easy's games": games, "matches against easy": matches}


def description(thing):
    """An unpickled object as plain values. A game is also played on, in a copy."""
    if isinstance(thing, crib.Game):
        facts = {
            key: getattr(thing, key) for key in ("seed", "target", "counting", "phase", "turn")
        }
        return facts | {
            "events": [description(event) for event in thing.events],
            "views": [thing.view(seat).as_dict() for seat in (0, 1)],
            "moves to come": play_on(thing.copy(), "medium"),
        }
    if isinstance(thing, crib.Games):
        copy, seen = deepcopy(thing), []
        for _ in range(3):
            seen.append({"seeds": copy.seeds.tolist(), "rows": copy.observe().tobytes().hex()})
            for _ in range(25):
                copy.step(copy.legal.argmax(axis=1))
        return seen
    fields = thing.as_dict() if hasattr(thing, "as_dict") else str(thing)
    return {"class": type(thing).__name__, "holds": fields}
