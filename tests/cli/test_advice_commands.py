"""`crib score`, `discard`, `peg` and `odds`."""

import json
import subprocess
import sys

import pytest

import crib
from crib.cli.calls import sentence
from crib.cli.main import main

PEG = "peg 4H 5C 6D KS --threw 2C 9D --starter 8H --played 7S --dealer"


@pytest.fixture
def run(capsys):
    def run(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("hand", "starter", "said"),
    [
        ("2C 4D 6S 8H", "QH", "No score."),
        ("2C 4D 6S JH", "QH", "One for his nobs (JH)."),
        (
            "5C 7D KS KH",
            "9H",
            "Fifteen two (5C KH), fifteen four (5C KS), and a pair is six (KH KS).",
        ),
        ("2C 2D 2S 4H", "KH", "Three of a kind is six (2C 2D 2S)."),
        (
            "TH JH QH 2H",
            "AH",
            "A run of three is three (TH JH QH), a flush of five is eight (AH 2H TH JH QH), "
            "and one for his nobs is nine (JH).",
        ),
    ],
)
def test_points_are_called_as_players_say_them(hand, starter, said):
    assert sentence(crib.count(hand, starter).calls).split() == said.split()


def test_score_calls_the_best_hand(run):
    out = run("score 5h 5c 5s jd --starter 5d")
    assert "fifteen sixteen" in out
    assert "four of a kind is twenty-eight" in out
    assert out.endswith("Total: 29\n")


def test_json_is_the_librarys_answer(run):
    assert json.loads(run("score AC6CTCJC --starter 3D --crib --json"))["total"] == 0
    advice = crib.advise_discard("5-5-6-7-J-Q", dealer=False, seed=3, samples=2000)
    line = "discard 5-5-6 --pone 7,J,Q --seed 3 --samples 2,000 --json"
    assert json.loads(run(line)) == advice.as_dict()
    advice = crib.advise_play(
        "4H 5C 6D KS", threw="2C 9D", starter="8H", played="7S", dealer=True, exact=True
    )
    assert json.loads(run(f"{PEG} --exact --json")) == advice.as_dict()


def test_the_table_is_best_first_and_explains_itself(run):
    out = run("discard 5-5-6-7-J-Q --dealer --seed 1")
    options = crib.advise_discard("5-5-6-7-J-Q", dealer=True, seed=1).options
    for line, option in zip(out.splitlines()[1:16], options, strict=True):
        assert line.startswith("*") == option.tied
        assert line.strip("* ").split()[:2] == [str(card) for card in option.cards]
        assert f"{option.mean:.2f}" in line
    for words in ("hand plus your crib", "like medium", "50,000 deals", "seed 1", "Suits were"):
        assert words in " ".join(out.split())
    assert "of deals fit the play" in " ".join(run(PEG).split())


@pytest.mark.parametrize("width", [40, 50, 80])
def test_the_table_fits_the_terminal(run, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    assert max(map(len, run("discard 5-5-5-5-J-T --dealer").splitlines())) <= width


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score 5H 5H 5S JD --starter 5D", "5H is given twice"),
        ("score 5H 5C 5S JD", "--starter"),
        ("discard 5 5 6 7 J --dealer", "6 cards, not 5"),
        ("discard 5 5 6 7 J x --dealer", "any ten-card"),
        ("discard 5567JQ", "whose crib"),
        ("discard 5567JQ --dealer --pone", "whose crib"),
        ("discard 5567JQ --pone --samples 0", "samples must be"),
        ("discard 5567JQ --pone --samples many", "'many' is not a whole number"),
        ("discard 5567JQ --pone --samples 5 --exact", "not allowed with"),
        ("discard 5567JQ --pone --scores 95", "95-102"),
        ("discard 5567JQ --pone --scores 95-70 --to 61", "from 0 to 60"),
        ("discard 5567JQ --pone --opponent \x1b[2J", "opponent must be"),
        (f"{PEG} --played 4H", "the opponent's turn"),
    ],
)
def test_bad_input_gets_one_line(capsys, line, cause):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
    assert err[:-1].isprintable()


@pytest.mark.parametrize("line", ["score 555J --starter 5", "discard 5567JQ --pone", PEG])
def test_quick_commands_import_nothing_heavy(line):
    script = (
        f"import sys; from crib.cli.main import main; main({line.split()});"
        "print({'rich', 'numpy', 'dataclasses', 'sqlite3'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("set()\n")


def test_odds(run):
    win = crib.odds((45, 52), dealer=False, target=61)
    assert json.loads(run("odds 45-52 --pone --to 61 --json")) == {"win": win}
    assert f"{win:.1%}" in run("odds 45–52 --pone --to 61")


def test_scores_add_the_chance_of_winning_and_say_when_it_disagrees(run):
    out = run("discard 5H 5C 6D 7S JH QD --dealer --scores 117-119 --exact")
    options = crib.advise_discard(
        "5H 5C 6D 7S JH QD", dealer=True, scores=(117, 119), exact=True
    ).options
    assert out.split()[:6] == ["Throw", "Keep", "Win", "Points", "Hand", "Crib"]
    assert f"{options[0].win:.1%}" in out.splitlines()[1]
    assert f"{options[0].pegging:+.2f}" in out.splitlines()[1]
    assert "The figures disagree" in out
    assert "disagree" not in run("discard 5H 5C 5D JS 9H 2D --dealer --scores 0-0 --exact")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_gets_one_line():
    command = [sys.executable, "-m", "crib", "score", "J482", "--starter", "K"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "crib: [Errno 28] No space left on device\n")
