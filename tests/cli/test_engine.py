import io
import json
import subprocess
import sys
import tracemalloc
from itertools import chain, repeat

import pytest
from support import views
from terminal import FORMATS

import crib
from crib.cli.commands.engine import LONGEST_LINE, read_lines
from crib.cli.main import main

SCORE = '{"id": "é♥", "op": "score", "hand": "5♥ 5C 5S JD", "starter": "5D"}'
THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True}
LAY = {"hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S", "dealer": True}


@pytest.fixture
def engine(monkeypatch, capsys):
    def ask(text):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert main(["engine"]) == 0
        out, err = capsys.readouterr()
        assert out.isascii()
        assert not err
        return [json.loads(line, parse_constant=pytest.fail) for line in out.splitlines()]

    return ask


@pytest.mark.parametrize(
    ("op", "function", "fields"),
    [
        ("score", crib.count, {"hand": [16, 17, "5H", "JS"], "starter": 19, "crib": True}),
        ("discard", crib.advise_discard, THROW),
        ("peg", crib.advise_play, LAY),
        ("discard", crib.advise_discard, {**THROW, "seed": 2**64 - 1, "samples": 500}),
        ("discard", crib.advise_discard, {**THROW, "exact": True, "opponent": "unknown"}),
        ("peg", crib.advise_play, {**LAY, "seed": 3}),
        ("peg", crib.advise_play, {**LAY, "seed": 3, "scores": [50, 58], "target": 61}),
    ],
)
def test_answers_are_the_librarys(engine, op, function, fields):
    query = json.dumps({"id": 7, "op": op, **fields})
    assert engine(query) == [{"id": 7, **function(**fields).as_dict()}]


def test_odds_and_reviews_are_the_librarys(engine):
    record = (FORMATS / "table-1.txt").read_text("utf-8")
    queries = {"op": "odds", "scores": [95, 102], "dealer": True}, {"op": "review", "game": record}
    odds, review = engine("\n".join(map(json.dumps, queries)))
    assert odds == {"id": None, "win": crib.odds((95, 102), dealer=True)}
    assert review == {"id": None, **crib.review(record).as_dict()}


@pytest.mark.parametrize("phase", ["discard", "play"])
@pytest.mark.parametrize("options", [{}, {"opponent": "medium", "samples": 99, "seed": 1}])
def test_advice_for_a_view_is_the_librarys(engine, phase, options):
    view = next(views(phase, ["easy", "easy"], [1]))
    query = json.dumps({"op": "advise", "view": view.as_dict(), **options})
    assert engine(query) == [{"id": None, **crib.advise(view, **options).as_dict()}]


def test_about_names_the_release_the_players_and_the_ops(engine):
    (about,) = engine('{"op": "about"}')
    assert about["version"] == crib.__version__
    assert about["players"].keys() > {"random", "medium", "hard", "hard:3", "expert"}
    assert all(crib.player(name).version == own for name, own in about["players"].items())
    assert about["ops"] == ["score", "discard", "peg", "advise", "odds", "review", "move", "about"]


def test_any_lack_of_memory_is_an_error_line(engine, monkeypatch):
    monkeypatch.setattr(crib, "player", lambda name, seed: bytes(2**62))
    failed, following = engine(f'{{"id": 1, "op": "move", "view": {{}}}}\n{SCORE}')
    assert failed == {"id": 1, "error": "the engine ran out of memory"}
    assert following["total"] == 29


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_the_engine_goes_on_after_running_out_of_memory():
    code = """
import resource, crib
from crib.cli.main import main
crib.player("hard")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, [used + (40 << 20)] * 2)
main(["engine"])
"""
    lead = {**LAY, "played": None, "dealer": False, "scores": [115, 115], "effort": "deep"}
    asked = f"{json.dumps({'id': 1, 'op': 'peg', **lead})}\n{SCORE}".encode()
    said = subprocess.check_output([sys.executable, "-c", code], input=asked)
    failed, following = map(json.loads, said.splitlines())
    assert "ran out of memory" in failed["error"]
    assert following["total"] == 29


@pytest.mark.parametrize("phase", ["discard", "play"])
@pytest.mark.parametrize("asked", [{}, {"player": "random", "seed": 5}])
def test_a_move_is_the_players_and_fields_to_come_are_ignored(engine, phase, asked):
    player = crib.player(asked.get("player", "hard"), seed=asked.get("seed", 0))
    for view in views(phase, ["easy", "easy"], [1], target=61):
        query = {"op": "move", "view": {**view.as_dict(), "new": 1}, "events": [{"type": "New"}]}
        cards = player.discard(view) if phase == "discard" else [player.play(view)]
        assert engine(json.dumps(query | asked)) == [{"id": None, "cards": list(map(str, cards))}]


@pytest.mark.parametrize("junk", [None, "x", -1, 1.5, [], [[]], {"a": 1}, ["5H"] * 9, [999, 0]])
def test_a_spoiled_view_gets_the_sound_ones_move_or_an_error(engine, junk):
    view = (seen := list(views("play", ["easy", "easy"], [1]))[3]).as_dict()
    spoiled = {name: view | {name: junk} for name in [*view, "new"]}
    queries = [{"op": "move", "player": "easy", "view": one} for one in spoiled.values()]
    replies = dict(zip(spoiled, engine("\n".join(map(json.dumps, queries))), strict=True))
    sound = {"id": None, "cards": [str(crib.player("easy").play(seen))]}
    assert replies["new"] == sound
    assert "error" in replies["target"]
    assert all(reply == sound or "error" in reply for reply in replies.values())


@pytest.mark.parametrize("given", [0, -1.5, 2**70, "a\nb", "\ud800", None, False, [1, {"a": 2}]])
def test_the_id_comes_back(engine, given):
    assert engine(json.dumps({"id": given}))[0]["id"] == given


def test_null_is_unset_and_a_whole_float_is_a_whole_number(engine):
    plain = {"op": "discard", **THROW, "seed": 1, "samples": 1000, "scores": [90, 3]}
    loose = {**plain, "samples": 1e3, "scores": [90.0, 3.0], "opponent": None, "exact": None}
    one, other = engine(f"{json.dumps(plain)}\n{json.dumps(loose)}")
    assert one == other
    assert one["samples"] == 1000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\n\n", "\n\ufeff", "\r\n\x1a"])
def test_files_as_systems_save_them(engine, encoding, end):
    data = ((SCORE + end) * 2).encode(encoding)
    assert [(reply["id"], reply["total"]) for reply in engine(data)] == [("é♥", 29)] * 2
    assert list(read_lines(bytes([byte]) for byte in data)) == [SCORE] * 2


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_utf_16_is_named(engine, encoding, end):
    replies = engine(((SCORE + end) * 2).encode(encoding))
    assert ["UTF-16" in reply["error"] for reply in replies] == [True, True]


BAD_LINES = [
    (b"hello", None, "not JSON"),
    (b"\xff\xfe", None, "not JSON"),
    (b"\x00\x00\x00\x00", None, "not JSON"),
    (b'{"id": 1, "op": "score"', None, "not JSON"),
    (b"[1]", None, "must be a JSON object"),
    (b"[" * 60_000, None, "nested too deeply"),
    (b" " * 10**6 + b"{}", None, "at most 65,536 characters"),
    (b'{"id": NaN}', None, "not a finite number"),
    (b'{"id": 1e999}', None, "not a finite number"),
    (b'{"id": ' + b"9" * 5000 + b"}", None, "not a finite number"),
    (b'{"op": "peg", "op": "score"}', None, "'op' is given twice"),
    (b'{"id": 2, "op": "score", "hand": "5H\xa05C"}', 2, "not valid UTF-8"),
    (b'{"id": 4, "op": "peg", "op": "score"}', 4, "'op' is given twice"),
    (b'{"id": "n", "op": "peg", "samples": NaN}', "n", "not a finite number"),
    (b'{"id": 3}', 3, "op must be score, discard, peg, advise, odds, review, move or about"),
    (b'{"id": 3, "op": "move", "view": [1]}', 3, "a view or its dict is needed"),
    (b'{"id": 3, "op": "move", "view": {"hand": "A23456"}}', 3, "needs the field 'dealer'"),
    (b'{"id": 3, "op": "advise"}', 3, "advise needs the field 'view'"),
    (b'{"id": 3, "op": "advise", "view": {}, "hand": "A"}', 3, "no field 'hand'"),
    (b'{"id": 3, "op": "about", "what": 1}', 3, "no field 'what'"),
    (b'{"id": 3, "op": "odds", "scores": [1, "2"], "dealer": true}', 3, "leave out the quotes"),
    (b'{"id": 3, "op": "review", "game": 5}', 3, "a record's text"),
    (b'{"id": 4, "op": "score", "hand": "5H 5C 5S JD"}', 4, "the starter is missing"),
    (b'{"id": 5, "op": "discard", "deeler": true}', 5, "no field 'deeler'"),
    (b'{"id": 6, "op": "discard", "hand": "A23456", "dealer": "no"}', 6, "true or false"),
    (b'{"id": 7, "op": "score", "hand": "5H 5H 5S JD", "starter": 0}', 7, "5H is given twice"),
]


@pytest.mark.parametrize(("line", "its_id", "cause"), BAD_LINES, ids=range(len(BAD_LINES)))
def test_a_bad_line_gets_an_error_and_the_engine_goes_on(engine, line, its_id, cause):
    error, following = engine(line + b"\n" + SCORE.encode())
    assert error.keys() == {"id", "error"}
    assert error["id"] == its_id
    assert cause in error["error"]
    assert following["total"] == 29


def test_no_depth_of_id_stops_the_engine(monkeypatch, capsys):
    lines = [f'{{"id": {"[" * depth}{"]" * depth}}}\n' for depth in range(1, 1600)]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(lines).encode())))
    assert main(["engine"]) == 0
    assert capsys.readouterr().out.count('"error"') == len(lines)


def test_the_longest_line_is_answered(engine):
    longest = SCORE[:-1].ljust(LONGEST_LINE - 1) + "}"
    assert ["error" in reply for reply in engine(f"{longest}\r\n {longest}")] == [False, True]


def test_an_endless_line_is_refused_before_it_ends():
    assert len(next(read_lines(repeat(b"x" * 1000)))) == LONGEST_LINE + 1


def test_a_huge_line_is_dropped_in_little_memory():
    tracemalloc.start()
    lines = list(read_lines(chain(repeat(b"x" * 65_536, 2000), [b"\nnext"])))
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert lines[1:] == ["next"]
    assert most < 10**6


def test_each_answer_comes_before_the_next_query_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "crib", "engine"], **pipes) as process:
        for line, field in (("?", "error"), (SCORE, "total"), ("{}", "error")):
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
            assert field in json.loads(process.stdout.readline())
    assert process.returncode == 0
