"""What differs between shells and systems: pipes, their encodings, wildcards and `~`."""

import json
import os

import pytest
from terminal import FORMATS, run, start

import crib
from crib.cli.main import main

pytestmark = pytest.mark.usefixtures("quick_effort")

FRIEND = (FORMATS / "daily-1.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_piped_answers_are_utf8_whatever_the_code_page(encoding):
    hand = crib.Game(3).view(0).hand[:2]
    typed = " ".join(str(card)[0] + "♣♦♥♠"[card % 4] for card in hand)
    with start("play --seed 3", env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as game:
        out, _ = game.communicate(f"{typed}\r\n".encode(encoding))
    assert "You throw {} {}".format(*hand).encode() in out


def test_piped_output_keeps_a_name():
    run("settings name", "Žofie 王")
    with start("settings", env=os.environ | {"LC_ALL": "C.UTF-8"}) as settings:
        assert "Žofie 王".encode() in settings.communicate()[0]


@pytest.mark.parametrize(
    "line",
    ["score 555J 5", "odds", "--help", "play --seed 3", "engine", "match easy easy --games 2"],
)
def test_a_closed_pipe_ends_a_command_in_silence(line):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with start(line, stdout=writer, env=buffered) as command:
        os.close(writer)
        _, errors = command.communicate(b"{}\n")
    assert (command.returncode, errors) == (141, b"")


@pytest.fixture
def friends(tmp_path):
    folder = tmp_path / "club [1]"
    folder.mkdir()
    for name in ("Ann", "Bob"):
        (folder / f"{name}.txt").write_text(FRIEND.replace("Player Two", name), encoding="utf-8")
    return folder


def test_wildcards_are_expanded(friends):
    results = json.loads(run("leaderboard add --json", friends / "*.txt").out)["results"]
    assert sorted(row["name"] for row in results) == ["Ann", "Bob"]
    assert "*.md: " in run("leaderboard add", friends / "*.md", status=2).err
    assert json.loads(run("review --json", friends / "B??.txt").out)["names"][0] == "Bob"
    assert "matches 2 files" in run("review", friends / "*.txt", status=2).err


@pytest.mark.skipif(os.name != "posix", reason="needs a file with * in its name")
def test_a_name_that_exists_is_not_a_pattern(friends):
    (friends / "Ann.txt").rename(friends / "*.txt")
    assert "Bob" not in run("leaderboard add", friends / "*.txt").out


def test_a_tilde_is_the_home_folder(friends, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(friends))
    run("leaderboard add ~/A*.txt")
    run("review ~/Ann.txt --html ~/page.html")
    run("play --record ~/game.txt")
    run("match easy easy --games 2 --records ~/match")
    assert {"page.html", "game.txt", "match"} < {path.name for path in friends.iterdir()}


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("crib.cli.commands.oracle.peg", lambda _: bytearray(2**62))
    assert main(["peg", "4-5-5-6", "--pone"]) == 1
    assert capsys.readouterr() == ("", "crib: ran out of memory\n")
