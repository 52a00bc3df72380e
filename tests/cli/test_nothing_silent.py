"""Faults of the surroundings that must be named, and not passed over."""

import json
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from terminal import run

import crib
from crib.cli.data_folder import store_path
from crib.cli.engine_lines import read_lines
from crib.cli.engine_queries import answer
from crib.cli.main import main


def test_a_locked_store_gets_a_warning(monkeypatch, capsys):
    monkeypatch.setattr("crib.cli.data_folder._SECONDS_FOR_A_LOCK", 0.01)
    run("settings opponent hard")
    with closing(sqlite3.connect(store_path())) as store:
        store.execute("BEGIN EXCLUSIVE")
        assert main(["discard", "5567JQ", "--pone"]) == 0
    assert "using the default opponent" in capsys.readouterr().err
    assert not run("discard 5567JQ --pone").err


def test_macos_finds_the_store_in_either_place(monkeypatch, tmp_path):
    monkeypatch.delenv("CRIB_HOME")
    monkeypatch.setattr("crib.cli.data_folder.sys.platform", "darwin")
    for name, folder in (("HOME", ""), ("USERPROFILE", ""), ("XDG_DATA_HOME", "xdg")):
        monkeypatch.setenv(name, str(tmp_path / folder))
    assert "Library" in store_path()
    for age, folder in enumerate(("xdg", "Library/Application Support")):
        (tmp_path / folder / "crib").mkdir(parents=True)
        (store := tmp_path / folder / "crib/crib.sqlite3").touch()
        os.utime(store, (age, age))
        assert store.samefile(store_path())


def test_a_worker_with_another_release_is_refused(monkeypatch):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *job):
            monkeypatch.setattr("crib._match.schedule._RELEASE", "crib 9.9")
            return super().submit(*job)

    with Elsewhere(1) as pool, pytest.raises(crib.CribError, match=r"a worker has crib 9\.9"):
        crib.match("easy", "easy", 2, executor=pool)


def test_the_engine_names_the_true_fault():
    def reply(id_, target):
        line = b'{"id": "%b", "op": "odds", "scores": [1, 2], "dealer": true, "target": %b}\n'
        return json.loads(answer(next(read_lines(iter([line % (id_, target)])))))

    assert "win" in reply("\ufffd".encode(), b"121")
    assert "not valid UTF-8" in reply(b"\xff", b"121")["error"]
    assert "leave out the quotes" in reply(b"", b'"121"')["error"]


@pytest.mark.parametrize("column", ["saved", "correct", "cost", "helped"])
def test_text_in_place_of_an_answers_number_gets_one_line(column):
    run("settings opponent hard")
    with closing(sqlite3.connect(store_path())) as store, store:
        store.execute("INSERT INTO answers VALUES (NULL, 1, 'throw', 1, 0, 0, NULL)")
        store.execute(f"UPDATE answers SET {column} = 'many'")
    assert "text in place of a number" in run("stats", status=2).err
