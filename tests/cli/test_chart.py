"""`crib chart`."""

import csv
import json
from functools import cache
from statistics import fmean

import pytest
from terminal import run

import crib
from crib._oracle import chances

mean_crib = cache(chances.mean_crib)


@pytest.fixture(autouse=True)
def worked_out_once(monkeypatch):
    monkeypatch.setattr("crib.cli.commands.odds.mean_crib", mean_crib)
    monkeypatch.setenv("COLUMNS", "80")


def rows_of(chart):
    return json.loads(run(f"chart {chart} --json").out)[chart]


@pytest.mark.parametrize(("chart", "size"), [("throws", 91), ("par", 121)])
def test_a_chart_fits_a_page_and_its_csv_is_its_json(chart, size):
    lines = run(f"chart {chart}").out.splitlines()
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 80
    rows = [{key: str(cell) for key, cell in row.items()} for row in rows_of(chart)]
    assert [*csv.DictReader(run(f"chart {chart} --csv").out.splitlines())] == rows
    assert len(rows) == size
    assert "one of --csv" in run(f"chart {chart} --csv --json", status=2).err


def test_a_throws_mean_is_the_oracles_over_what_may_be_kept():
    (row,) = (row for row in rows_of("throws") if (row["low"], row["high"]) == ("5", "J"))
    thrown = crib.Card("5S"), crib.Card("JH")
    rest = [card for card in range(52) if card not in thrown]
    for dealer, key, grid in ((True, "own_crib", 0), (False, "their_crib", 1)):
        hands = [[*thrown, *rest[first:48:12]] for first in range(12)]
        advice = [crib.advise_discard(one, dealer, exact=True, opponent="hard") for one in hands]
        cribs = [one.crib for each in advice for one in each.options if one.cards == thrown]
        assert row[key] == pytest.approx(fmean(cribs), abs=0.08)
        fives = [line for line in run("chart throws").out.splitlines() if line.startswith(" 5 ")]
        assert fives[grid].split()[11] == f"{row[key]:.1f}"


def test_par_is_the_first_hole_at_which_the_dealer_is_the_favourite():
    words = run("chart par").words
    for row in rows_of("par"):
        pone, par = row["pone"], row["par"]
        assert crib.odds((par, pone), dealer=True) > 0.5
        assert par == 0 or crib.odds((par - 1, pone), dealer=True) <= 0.5
        assert f" {pone} {par} " in words
