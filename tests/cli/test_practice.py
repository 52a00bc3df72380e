"""Drills, games from a position, strict counting and the map of the board."""

import json
import re
import time
from itertools import islice

import pytest
from terminal import UNAIDED, WITH_HELP, run

import crib
from crib._cards import text_of
from crib._drills.puzzles import puzzles
from crib._records.daily import first_stray_deal
from crib._records.record import Record
from crib.cli.game.narrator import Narrator
from crib.cli.game.screen import Screen

pytestmark = pytest.mark.usefixtures("quick_effort")

TO_THE_FIRST_CLAIM = ["2 q", "3", "6", "j", ""]


def stats():
    return json.loads(run("stats --json").out)


def test_a_drill_marks_right_wrong_and_helped_answers(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    throw, lay = islice(puzzles(7, None, {}), 2)
    typed = ["help", text_of(throw.options[0].cards), "x", text_of(lay.options[-1].cards), "auto"]
    done = run("drill --seed 7 --rounds 3", typed=typed)
    cost = lay.options[0].win - lay.options[-1].win
    assert f"Right: {text_of(throw.options[0].cards)} wins" in done.words
    assert (
        f"takes {cost:.1%} off your chance of winning. Best is {lay.options[0].cards[0]}"
        in done.words
    )
    for puzzle, option in ((throw, throw.options[0]), (lay, lay.options[-1])):
        assert puzzle.choice(option.cards).reason() in done.words
    assert "1 of 2 right, and 1 more with help." in done.words
    assert max(map(len, done.out.splitlines())) <= 50
    assert run("drill --seed 7 --rounds 3", typed=typed).out == done.out
    drills = stats()["drills"]
    assert [(one["answers"], one["correct"], one["helped"]) for one in drills.values()] == [
        (2, 2, 0),
        (2, 0, 0),
        (0, 0, 2),
    ]
    assert drills["lay"]["error_rate"] == pytest.approx(cost, abs=1e-6)
    assert "throw 2 of 2 0.00% 0" in run("stats").words


def test_why_at_a_games_prompt_explains_and_counts_as_help(tmp_path):
    done = run("play --seed 3 --record", tmp_path / "r", typed=["why", "2 q", "Why?"])
    assert done.out.count("- Why -") == 2
    assert "2-3-J-J" in done.out
    assert "helped: yes" in (tmp_path / "r").read_text("utf-8")
    claim = run(
        "play --new --seed 3 --level easy --count manual", typed=[*TO_THE_FIRST_CLAIM, "why"]
    )
    assert "does not help with counting" in claim.out


def test_why_at_the_tutors_prompt_speaks_of_the_cards_chosen():
    out = run("play --seed 3 --tutor", typed=["jj", "why"]).out
    assert "2-3-6-Q" in out.partition("- Why -")[2]


def test_the_strict_setting_is_a_default_that_flags_beat():
    run("settings strict on")
    assert "with strict counting" in run("play").out
    assert "counting by hand" in run("play --new --no-strict").out
    assert "against Medium." in run("play --new --count auto").out
    assert "strict" not in run("daily").out


def test_quitting_a_drill_sums_up_what_was_answered():
    assert "Summary" not in run("drill", typed=["quit"]).out
    assert "Summary" in run("drill --kind lay", typed=["auto", "quit"]).out
    assert [*stats()["drills"]] == ["lay"]


def test_a_drill_goes_on_without_a_store(crib_home):
    crib_home.write_text("a file")
    out = run("drill --rounds 2 --kind throw", typed=["auto"] * 2).out
    assert out.count("not being saved") == 1
    assert "2 of 2" in out


def test_own_mistakes_come_back_by_how_they_were_answered(monkeypatch):
    def ask(*typed):
        return run("drill --mine --kind throw --rounds 1 --seed 1", typed=typed).out

    assert "hold no clear throw mistake" in ask()
    run("play --seed 5 --to 61", typed=UNAIDED)
    first = ask()
    best = re.search(r"With help: (.. ..)", ask("auto"))[1]
    assert ask() == first
    assert "Right" in ask(best)
    assert ask() != first
    tomorrow = time.time() + 86_401
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert ask() == first


def test_a_game_from_a_position_resumes_is_reviewed_and_is_no_win_or_loss(tmp_path):
    run("play --seed 3")
    out = run("play --seed 1 --scores 95-102*", typed=["auto"]).out
    assert "A game to 121 from 95-102" in out
    assert "Deal 1: Medium's crib" in out
    assert "You 95   Medium 102" in out
    assert "Resuming a game to 121 from 95-102" in run("", typed=WITH_HELP).out
    review = json.loads(run("review --json").out)
    assert review["account"]["start"] == crib.odds((95, 102), dealer=False)
    assert (stats()["games"], stats()["positions"]) == (0, 1)


def test_the_computers_moves_are_checked_from_the_start_and_by_the_rules(tmp_path):
    run(
        "play --seed 2 --scores 90*-80 --strict --level hard --record",
        tmp_path / "r",
        typed=["auto", "20"] * 99,
    )
    game = crib.read_record((tmp_path / "r").read_text("utf-8"))
    assert (game.strict, game.counting, game.phase) == (True, "manual", "over")
    assert first_stray_deal(game, "hard") is None
    assert first_stray_deal(game, "random") == 1


def test_an_overclaim_costs_only_in_a_strict_game_which_stays_strict():
    run("play --seed 3 --level easy --strict", typed=TO_THE_FIRST_CLAIM)
    words = run("play --no-strict", typed=["9"]).words
    assert "That is 5 too many." in words
    assert "An overclaim gives away the excess. Easy pegs 5, to 8." in words
    line = "play --new --seed 3 --level easy --count manual"
    assert "overclaim" not in run(line, typed=[*TO_THE_FIRST_CLAIM, "9"]).words


@pytest.mark.parametrize(
    ("strict", "told"),
    [
        (True, "Muggins, but Easy missed only 2. You peg 2,"),
        (False, "A false call: Easy missed 2. Easy pegs 5,"),
    ],
)
def test_a_muggins_call_above_what_was_missed(capsys, strict, told):
    deal = crib.Deal("AC 2C 7C 8C 9C TC", "KD KH 2D 4S 5D 6D", "8S")
    game = crib.Game(deals=[deal], dealer=0, counting="muggins", strict=strict)
    game.discard("5D 6D")
    game.discard("AC 2C")
    while game.phase == "play":
        game.play(game.view(game.turn).legal[0])
    game.claim(0)
    game.muggins(5)
    Narrator(Screen(plain=True, pauses=False), Record(game, "A", "easy")).tell(None)
    assert told in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("width", [30, 50, 80])
@pytest.mark.parametrize(
    ("flags", "dealer", "target"), [("", True, 121), ("--pone --to 61", False, 61)]
)
def test_the_map_gives_the_odds_and_fits(monkeypatch, width, flags, dealer, target):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = run(f"odds {flags}").out.splitlines()
    assert max(map(len, lines)) <= width
    across = next(line for line in lines if "Them" in line).split()[1:]
    row = next(line for line in lines if line.split()[:1] == ["50"]).split()[1:]
    for theirs, cell in zip(across, row, strict=True):
        win = crib.odds((50, int(theirs)), dealer=dealer, target=target)
        assert cell == f"{100 * win:.0f}{'+' * (win > 0.5)}"


def test_par_is_where_the_dealer_becomes_the_favourite():
    board = json.loads(run("odds --json").out)
    hole = board["par"][70]
    assert board["chances"][hole][70] == crib.odds((hole, 70), dealer=True) > 0.5
    assert all(board["chances"][mine][70] <= 0.5 for mine in range(hole))
    assert json.loads(run("odds --pone --json").out)["par"] == board["par"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("drill --rounds 0", "from 1 to 1,000"),
        ("drill --kind sums", "invalid choice"),
        ("drill --kind count --mine", "leave out --mine"),
        ("drill --kind count --scores 0-0", "leave out --scores"),
        ("drill --kind endgame --scores 0-0", "an endgame needs a score of 106 or more"),
        ("drill --kind endgame --scores 105-105", "an endgame needs a score of 106 or more"),
        ("drill --mine --scores 1-2", "leave out --scores"),
        ("drill --scores 121-2", "from 0 to 120"),
        ("play --scores 95-102 --to 61", "from 0 to 60"),
        ("play --strict --count auto", "manual counting"),
        ("odds --to 100", "61 or 121"),
        ("odds --dealer --pone", "one of"),
    ],
)
def test_bad_flags_are_refused(line, cause):
    assert cause in run(line, status=2).err
