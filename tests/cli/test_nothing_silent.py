"""Faults of the surroundings that must be named, and not passed over."""

import sqlite3
from contextlib import closing

import pytest
from terminal import run

from crib.cli.data_folder import store_path
from crib.cli.main import main


def test_a_locked_store_gets_a_warning(monkeypatch, capsys):
    monkeypatch.setattr("crib.cli.data_folder._SECONDS_FOR_A_LOCK", 0.01)
    run("settings opponent hard")
    with closing(sqlite3.connect(store_path())) as store:
        store.execute("BEGIN EXCLUSIVE")
        assert main(["discard", "5567JQ", "--pone"]) == 0
    assert "using the default opponent" in capsys.readouterr().err
    assert not run("discard 5567JQ --pone").err


@pytest.mark.parametrize("column", ["saved", "correct", "cost", "helped"])
def test_text_in_place_of_an_answers_number_gets_one_line(column):
    run("settings opponent hard")
    with closing(sqlite3.connect(store_path())) as store, store:
        store.execute("INSERT INTO answers VALUES (NULL, 1, 'throw', 1, 0, 0, NULL)")
        store.execute(f"UPDATE answers SET {column} = 'many'")
    assert "text in place of a number" in run("stats", status=2).err
