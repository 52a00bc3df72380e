"""What any release stored still opens, and what the last one's manual shows still works.

Never edit a sample to make one of these pass. None rests on hard's figures or choices.
"""

import json
import pickle
import re
import shutil
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

import make_samples
import promises
import pytest
from terminal import UNAIDED, run

import crib
from crib._records.daily import first_stray_deal
from crib._records.reader import load_record

pytestmark = pytest.mark.usefixtures("quick_effort")

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/store.json"))
INTERFACE = json.loads((RELEASES[-1] / "interface.json").read_text("utf-8"))
# The defaults that CHANGELOG.md gives an upgrade step for.
CHANGED = re.compile(r"advise\w* has (opponent|samples)=|advise_many has effort=")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def samples(request):
    return request.param


@pytest.fixture
def store(samples, crib_home):
    """A finished daily game and an unfinished game, both against that release's hard."""
    crib_home.mkdir()
    shutil.copyfile(samples / "store.sqlite3", crib_home / "crib.sqlite3")


fixed_play = cache(promises.fixed_play)


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def pickles(samples):
    return pickle.loads((samples / "pickles.pickle").read_bytes())


def without_additions(now, then):
    """`now`, less the fields that `then` lacks."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    if isinstance(now, float):
        return pytest.approx(now, rel=1e-12)  # from Python 3.12, sum() rounds more carefully
    return now


def broken(kind, kept):
    return {promise for promise in {*INTERFACE[kind]} - {*kept} if not CHANGED.match(promise)}


def test_every_release_has_its_samples():
    assert [folder.name for folder in RELEASES[:3]] == ["1.0.0", "1.1.0", "1.2.0"]


def test_documented_names_keep_their_signatures():
    kept, needs = promises.python_interface()
    assert broken("python", kept) == set()
    for name, needed in INTERFACE["needs"].items():
        assert set(needs[name]) <= set(needed), f"{name} needs an argument that it did not"


def test_commands_keep_their_flags():
    assert broken("flags", promises.flags()) == set()


@pytest.mark.parametrize("samples", RELEASES[-1:], ids=lambda folder: folder.name)
def test_json_keeps_its_fields_after_the_upgrade_step(samples, store, monkeypatch):
    run("settings opponent medium")
    for op in ("discard", "peg"):
        monkeypatch.setitem(promises.QUERIES, op, promises.QUERIES[op] | {"opponent": "medium"})
    assert broken("json", promises.json_fields()) == set()


def test_the_fixed_players_make_the_same_moves(samples):
    released = read_json(samples / "fixed-play.json")
    assert without_additions(fixed_play(), released) == released


def test_easy_overlooks_the_same_points_under_muggins(samples):
    game = load_record((samples / "easy.txt").read_bytes()).game
    calls = [event for event in game.events if isinstance(event, crib.events.Muggins)]
    assert any(call.missed for call in calls if call.seat == 0)
    assert first_stray_deal(game, "easy") is None


def test_pickled_objects_load_whole(samples):
    for name, (data, then) in pickles(samples).items():
        loaded = pickle.loads(data)
        assert without_additions(promises.description(loaded), then) == then, name
        if not isinstance(loaded, Exception):
            again = pickle.loads(pickle.dumps(loaded))
            assert promises.description(again) == promises.description(loaded), name


def test_a_pickle_names_only_public_places():
    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    named, public = set(), promises.public_objects()
    del public["Phase"]  # a type hint
    Watcher(BytesIO(pickle.dumps([make_samples.objects(), public]))).load()
    assert {name for name in named if name.startswith("crib")} == {f"crib.{n}" for n in public}


@pytest.mark.parametrize("name", ["advice on a throw", "game in the play", "match result", "view"])
def test_a_pickle_loads_in_a_program_that_has_not_imported_crib(samples, name):
    data, _ = pickles(samples)[name]
    code = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    printed = subprocess.check_output([sys.executable, "-c", code], input=data)
    assert printed.decode().strip() == type(pickle.loads(data)).__name__


def test_the_store_gives_the_same_reports(samples, store):
    for line, then in read_json(samples / "store.json").items():
        if line == "settings":
            then.pop("opponent", None)  # none was stored, and the default has changed
        for result in then.get("results", ()):  # only the current hard can be replayed
            if result.get("replayed") and result["level"] == "hard":
                result["replayed"] = result["version"] == crib.player("hard").version
        assert without_additions(json.loads(run(f"{line} --json").out), then) == then


def test_the_finished_daily_game_still_counts_and_is_reviewed(samples, store):
    (result,) = read_json(samples / "store.json")[f"leaderboard --date {promises.DAY}"]["results"]
    assert "already played" in run(f"daily --date {promises.DAY} --level hard").out
    assert json.loads(run("review --json").out)["scores"] == result["scores"]


def test_the_unfinished_game_goes_on_from_where_it_stopped(samples, store, tmp_path):
    before = load_record((samples / "unfinished.txt").read_bytes()).game
    assert before.phase == "play"
    assert "Resuming" in run("play --record", tmp_path / "game.txt", typed=UNAIDED).out
    after = load_record((tmp_path / "game.txt").read_bytes()).game
    assert after.events[: len(before.events)] == before.events
    assert after.phase == "over"
