"""Results against a hard that this release can no longer replay."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from terminal import UNAIDED, run

from crib._hard_model import HARD_VERSION

pytestmark = pytest.mark.usefixtures("quick_effort")

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(params=[("1.0.0", 1), ("1.1.0", 2)], ids=lambda param: param[0])
def daily(request):
    """The date and the record of a daily game against an earlier hard, and that hard's version."""
    release, version = request.param
    address = f"{(RELEASED / release / 'store.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as store:
        query = "SELECT daily, record FROM games WHERE daily IS NOT NULL AND level = 'hard'"
        return *store.execute(query).fetchone(), version


def add(tmp_path, text, status=0):
    (tmp_path / "friend.txt").write_text(text, encoding="utf-8")
    return run("leaderboard add", tmp_path / "friend.txt", status=status)


def test_a_friends_record_is_entered_in_its_own_table_and_marked(tmp_path, daily):
    date, text, version = daily
    assert f"hard, version {version} (not replayed)" in add(tmp_path, text).out
    run(f"daily --date {date} --level hard", typed=UNAIDED)
    rows = json.loads(run(f"leaderboard --date {date} --json").out)["results"]
    assert [(row["version"], row["rank"], row["replayed"]) for row in rows] == [
        (HARD_VERSION, 1, True),
        (version, 1, False),
    ]


def test_its_deals_are_still_checked(tmp_path, daily):
    date, text, _ = daily
    assert "friend.txt: line" in add(tmp_path, text.replace(date, "2001-01-01"), status=2).err


def test_it_cannot_pass_for_a_game_against_this_hard(tmp_path, daily):
    text = daily[1].replace(f"version: {daily[2]}", f"version: {HARD_VERSION}")
    assert "does not replay" in add(tmp_path, text, status=2).err
