"""The store, and the daily game, leaderboard and statistics that rest on it."""

import datetime
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from terminal import FORMATS, UNAIDED, WITH_HELP, answer, await_prompt, run, start

import crib
from crib._players import VERSIONS

pytestmark = pytest.mark.usefixtures("quick_effort")

DAILY = "daily --date 2026-01-15"
FRIEND = (FORMATS / "daily-1.txt").read_text("utf-8")
READERS = ["stats", "settings", "leaderboard", "review", "drill --mine", DAILY]
# Changes a setting, and dies without any tidying as a statement begins.
DIE_AT = """
import os, sqlite3, sys
from crib.cli.main import main
def connect(*given, real=sqlite3.connect, **options):
    database = real(*given, **options)
    database.execute("PRAGMA cache_size = 0")  # so that changes reach the file early
    database.set_trace_callback(lambda sql: sql.startswith(sys.argv[1]) and os._exit(9))
    return database
sqlite3.connect = connect
main(["settings", "pauses", "off"])
"""


@pytest.fixture
def store(crib_home):
    """A store of the first format: two finished games, one unfinished, a friend and settings."""
    crib_home.mkdir()
    return shutil.copyfile(FORMATS / "store-1.sqlite3", crib_home / "crib.sqlite3")


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def overwrite(path, place, data):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(data)


def results():
    return json.loads(run("leaderboard --date 2026-01-15 --json").out)["results"]


def add(tmp_path, text, status=0):
    (tmp_path / "friend.txt").write_text(text, encoding="utf-8")
    return run("leaderboard add", tmp_path / "friend.txt", status=status)


def test_the_first_format_still_opens(store):
    assert json.loads(run("settings --json").out)["to"] == 61
    assert [(row["rank"], row["name"], row["game_score"], row["you"]) for row in results()] == [
        (1, "Player Two", 237, False),
        (2, "Player One", 75, True),
    ]
    stats = json.loads(run("stats --json").out)
    assert (stats["games"], stats["wins"], stats["skunked"], stats["helped"]) == (2, 0, 2, 1)
    assert stats["levels"]["easy"]["mean_hand"] == 3
    assert "Count 13 (3C QS)" in run("").out


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (lambda path: path.write_text("not a database at all"), "move it away"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "move it away"),
        (lambda path: overwrite(path, 4096, b"\xff" * 100), "move it away"),
        (lambda path: execute(path, "DROP TABLE games"), "move it away"),
        (lambda path: execute(path, "UPDATE games SET record = 'x'"), "move it away"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "move it away"),
        (lambda path: execute(path, "PRAGMA user_version = 3"), "upgrade crib"),
    ],
)
def test_a_damaged_or_newer_store_is_left_alone(store, harm, advice):
    harm(store)
    before = store.read_bytes()
    for line in ("play", DAILY, "leaderboard --date 2026-01-15"):
        assert advice in run(line, status=2).err
    assert store.read_bytes() == before


def test_a_read_only_store_still_lets_you_play(store):
    overwrite(store, 18, b"\x03")  # SQLite's own read-only mark, which binds the superuser too
    before = store.read_bytes()
    out = run("play", typed=UNAIDED).out
    assert "Resuming" in out
    assert "Game over" in out
    assert out.count("not being saved") == 1
    assert "readonly" in run("settings to 121", status=2).err
    assert store.read_bytes() == before


def test_so_does_a_folder_that_cannot_be_made(crib_home):
    crib_home.write_text("a file")
    out = run("play", typed=["auto"]).out
    assert "The starter is" in out
    assert "This game is not saved." in out


def test_games_at_once_are_all_kept(crib_home):
    games = [start(f"play --scores 118-118 --seed {seed}") for seed in range(3)]
    for game in games:
        game.stdin.write(b"auto\n" * 100)
        game.stdin.flush()
    assert [game.communicate()[1] for game in games] == [b""] * 3
    assert json.loads(run("stats --json").out)["positions"] == 3


def test_one_game_in_two_windows_becomes_two(crib_home):
    with start("play --seed 3") as first:
        await_prompt(first)
        run("play", typed=["2 3"])
        answer(first, "6 q")
        first.communicate()
    saved = [text for (text,) in execute(crib_home / "crib.sqlite3", "SELECT record FROM games")]
    assert "threw 2C 3H" in saved[0]
    assert "threw 6S QC" in saved[1]


def test_but_a_daily_game_stays_one(crib_home):
    with start(DAILY) as first:
        await_prompt(first)
        run(DAILY, typed=["auto"])
        assert b"another window" in first.communicate(b"auto\n")[1]
    assert execute(crib_home / "crib.sqlite3", "SELECT count(*) FROM games") == [(1,)]


def test_the_first_daily_attempt_counts_and_help_is_marked():
    run(DAILY, typed=["oracle"])
    assert results() == []
    assert "Resuming the daily game" in run("", typed=UNAIDED).out
    (result,) = results()
    assert result["helped"]
    assert "already played" in run(DAILY, typed=WITH_HELP).out
    run(f"{DAILY} --level easy", typed=UNAIDED)
    unaided, again = results()
    assert again == result
    assert not unaided["helped"]


def test_expert_has_a_daily_table_and_statistics_of_its_own(tmp_path):
    run("settings level expert")
    out = run(f"{DAILY} --record", tmp_path / "own", typed=UNAIDED).out
    assert "against Expert" in out
    own = (tmp_path / "own").read_text("utf-8")
    assert "Added: Ann" in add(tmp_path, re.sub("player: .*", "player: Ann", own)).out
    tables = {(row["level"], row["version"], row["replayed"]) for row in results()}
    assert tables == {("expert", crib.player("expert").version, True)}
    assert [*json.loads(run("stats --json").out)["levels"]] == ["expert"]


def test_the_streak_counts_days_in_a_row():
    for back in (0, 1, 3):
        run(f"daily --date {datetime.date.today() - datetime.timedelta(back)}", typed=UNAIDED)
    assert "Daily streak: 2 (longest 2)" in run("stats").out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FRIEND.replace("2026-01-15", "2026-01-16"), "friend.txt: line 1"),
        (FRIEND.replace("medium", "easy"), "does not replay: easy plays deal"),
        (FRIEND.replace("version: 1", "version: 2"), "version 2 of medium"),
        (FRIEND.partition("deal 4")[0], "not finished"),
        ((FORMATS / "record-1.txt").read_text("utf-8"), "not a daily game"),
    ],
    ids=range(5),
)
def test_a_record_that_does_not_replay_is_refused(tmp_path, text, cause):
    assert cause in add(tmp_path, text, status=2).err
    assert results() == []


def test_one_bad_file_does_not_stop_the_others(tmp_path):
    done = run("leaderboard add", tmp_path / "lost", FORMATS / "daily-1.txt", status=2)
    assert "lost: No such file" in done.err
    assert len(results()) == 1


def test_nobody_is_entered_twice(tmp_path, store):
    assert "Already entered" in add(tmp_path, FRIEND).out
    run(f"{DAILY} --record", tmp_path / "own")
    own = (tmp_path / "own").read_text("utf-8")
    assert "Already entered" in add(tmp_path, own).out
    assert "the first counts" in add(tmp_path, own.replace("One", "Two"), status=2).err
    assert len(results()) == 2


def test_a_name_stays_text(tmp_path):
    name = "[red]x[/]'); DROP TABLE games;--\x1b[2J\x9b\u202e"
    out = add(tmp_path, FRIEND.replace("Player Two", name)).out
    assert "[red]x[/]'); DROP TABLE games;--?[2J?\n" in out
    assert out.isascii()


def test_versions_of_a_player_are_never_ranked_together(tmp_path, monkeypatch):
    add(tmp_path, FRIEND)
    run(DAILY, typed=["auto"])
    monkeypatch.setitem(VERSIONS, "medium", 2)
    run(DAILY, typed=UNAIDED)
    assert [(row["version"], row["rank"]) for row in results()] == [(2, 1), (1, 1)]


def test_a_game_resumes_after_its_opponent_has_changed(crib_home):
    run(f"{DAILY} --level easy", typed=["auto"] * 12)
    # To this release, easy's moves are those of a hard that plays differently.
    execute(
        crib_home / "crib.sqlite3",
        "UPDATE games SET level = 'hard', record = "
        "replace(record, 'easy\nversion: 1', 'hard\nversion: 0')",
    )
    assert "Game over" in run("", typed=UNAIDED).out
    assert [(row["level"], row["version"]) for row in results()] == [("hard", None)]


def test_an_unfinished_daily_game_does_not_give_away_the_computers_hand(tmp_path):
    assert "waits for the game's end" in run(f"{DAILY} --record", tmp_path / "peek").words
    assert not (tmp_path / "peek").exists()


def test_a_name_with_joiners_or_new_emoji_is_shown_as_it_is_spelt():
    name = "می\u200cخواهم 👩\u200d👧 \U0001faff"
    assert name in run("review", name, status=2).err
    assert r"a\u200db\x1b\n\u202e" in run("review", "a\u200db\x1b\n\u202e", status=2).err


@pytest.fixture
def lock(store, monkeypatch):
    monkeypatch.setattr("crib.cli.store._LOCK_SECONDS", 0.01)
    monkeypatch.setattr("crib.cli.store._RETRY_SECONDS", 0.01)
    with closing(sqlite3.connect(store, isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield database


@pytest.mark.parametrize("line", READERS)
def test_a_command_that_reads_a_locked_store_fails(lock, line):
    assert "database is locked" in run(line, status=2).err


@pytest.mark.parametrize("line", READERS)
def test_so_does_one_that_cannot_open_it(crib_home, line):
    (crib_home / "crib.sqlite3").mkdir(parents=True)
    assert "cannot use" in run(line, status=2).err


def test_a_game_that_could_not_open_the_store_tries_again(lock, store, monkeypatch):
    def read(screen, prompt):
        if lock.in_transaction:
            lock.execute("ROLLBACK")
            return "2 q"
        return "quit"

    monkeypatch.setattr("crib.cli.game.screen.Screen.read", read)
    out = run("play --seed 3").out
    assert out.count("not being saved") == 1
    assert out.endswith("Saved. Run crib to carry on.\n")
    assert "You throw 2C QC" in run("play").out


def test_a_look_at_the_leaderboard_replays_no_friends_game(tmp_path, monkeypatch):
    add(tmp_path, FRIEND.replace("helped: no", "helped: yes"))
    monkeypatch.setattr("crib._records.reader.Game", None)
    assert [(row["game_score"], row["helped"]) for row in results()] == [(237, True)]


@pytest.mark.parametrize(
    "sample", [FORMATS / "store-1.sqlite3", FORMATS.parent / "released/1.0.0/store.sqlite3"]
)
def test_an_upgrade_that_is_killed_leaves_the_old_store_and_a_whole_one_loses_nothing(
    store, sample
):
    def contents():
        return [execute(store, f"SELECT * FROM {name}") for name in ("games", "friends")]

    shutil.copyfile(sample, store)
    before, report = contents(), run("stats --json").out
    assert store.read_bytes() == sample.read_bytes()
    for statement in ("CREATE TABLE answers", "PRAGMA user_version = 2", "REPLACE", "COMMIT"):
        assert subprocess.run([sys.executable, "-c", DIE_AT, statement]).returncode == 9
        assert run("stats --json").out == report
        assert store.read_bytes() == sample.read_bytes()
    run("settings pauses off")
    assert execute(store, "PRAGMA user_version") == [(2,)]
    assert (contents(), run("stats --json").out) == (before, report)


def test_the_second_format_opens(store):
    shutil.copyfile(FORMATS / "store-2.sqlite3", store)
    stats = json.loads(run("stats --json").out)
    assert (stats["games"], stats["positions"], stats["game_points_against"]) == (2, 1, 6)
    assert stats["drills"]["throw"]["answers"] == 2
    assert "from 100-90 against Easy, with strict counting" in run("").words


@pytest.mark.parametrize("skunks", [0, 1])
def test_game_points_are_two_for_a_win_and_three_for_a_skunk(store, skunks):
    won = f"json_set(summary, '$.scores', json('[61, 50]'), '$.target', 61, '$.skunk', {skunks})"
    execute(store, f"UPDATE games SET summary = {won} WHERE daily IS NOT NULL")
    stats = json.loads(run("stats --json").out)
    assert (stats["game_points"], stats["game_points_against"]) == (2 + skunks, 3)
    assert (stats["skunks"], stats["skunked"]) == (skunks, 1)
