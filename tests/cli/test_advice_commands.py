"""`crib score`, `discard`, `peg` and `odds`."""

import json
import random
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from support import views

import crib
from crib._cards import text_of
from crib.cli.alike import alike_options
from crib.cli.calls import sentence
from crib.cli.data_folder import store_path
from crib.cli.main import main
from crib.cli.why import why_lines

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
    rows = out.partition("\n\n")[0].splitlines()[1:]
    # The other five does as well beside the six or the seven, but not beside a card of its suit.
    shown = [one for one in options if any(text_of(one.cards) in row[:9] for row in rows)]
    assert (len(rows), sum(" x2 " in row for row in rows)) == (13, 2)
    for line, option in zip(rows, shown, strict=True):
        assert line.startswith("*") == option.tied
        assert line.strip("* ").split()[:2] == [str(card) for card in option.cards]
        assert f"{option.mean:.2f}" in line
    for words in (
        "\n* best. Points: hand + crib, vs medium, 50,000 deals, seed 1.\n",
        "Suits were",
    ):
        assert words in out
    assert run(f"{PEG} --scores 100-110").startswith(
        "You need 21, and they need 11. The count is 7."
    )


@pytest.mark.parametrize("width", [36, 40, 50, 80])
@pytest.mark.parametrize("line", ["discard 5-5-5-5-J-T --dealer", PEG])
@pytest.mark.parametrize("flags", ["", "--why --scores 105-110"])
def test_the_table_fits_the_terminal(run, monkeypatch, width, line, flags):
    monkeypatch.setenv("COLUMNS", str(width))
    assert max(map(len, run(f"{line} {flags}").splitlines())) <= width


def test_only_options_with_equal_figures_share_a_row():
    rows = 0
    for seed in range(300):
        hand = random.Random(seed).sample(range(32, 48), 6)
        advice = crib.advise_discard(hand, seed % 2, exact=True, opponent="unknown")
        for alike in alike_options(advice):
            assert [one.mean for one in alike] == pytest.approx([alike[0].mean] * len(alike))
            rows += 1
    assert rows < 300 * 13


def test_why_sets_the_best_keeps_side_by_side(run):
    out = run("discard 5H 5C 6D 7S JH QD --dealer --exact --why --scores 104-50")
    why = out[out.index("\nKeep ") :].splitlines()[1:]
    assert why[1].split() == ["Starter", *["Hand", "Crib"] * 3]
    column = why[0].index("5C 5H JH QD")
    assert [why[row][column:].split()[0] for row in (2, 6)] == ["10.2", "20.0+"]
    assert why[16].startswith("Has 17")
    assert why[16][column:].split()[0] == "24%"  # 11 of 46: the fives, tens, kings and QH


def test_why_names_the_replies_and_what_they_hold(run):
    words = " ".join(run("peg 5 5 4 K --pone --exact --why").split())
    assert "Lay For Against Net Likeliest reply Costliest reply" in words
    assert "They most likely hold" in words
    assert "5D/5H" in words


@pytest.mark.parametrize("phase", ["discard", "play"])
def test_why_speaks_of_the_best_and_of_the_cards_chosen(phase):
    for number, view in enumerate(views(phase, ["random", "easy"], range(2), target=61)):
        advice = crib.advise(view, seed=1, samples=number % 3 * 500 + 1, explain=True)
        best, chosen = advice.options[0], advice.options[-1]
        lines = why_lines(advice, dealer=view.dealer, width=36, chosen=chosen.cards)
        assert max(map(len, lines)) <= 36
        assert best.reason in " ".join(lines)
        assert chosen.reason in " ".join(lines)


def test_advice_that_a_person_would_punish_says_so(run):
    line = "peg 4-5-5-6 --threw Q-K --starter K --played J --dealer"
    words = " ".join(run(line).split())
    assert "Against a person, 5D is better than 4C by" in words
    assert "add --opponent person" in words
    for other in (f"{line} --opponent hard", f"{line} --json", "peg 5 2 3 9 --played K --dealer"):
        assert "Against a person" not in run(other)


def test_the_opponent_setting_is_the_shells_default(run, crib_home):
    def opponent(flags=""):
        return json.loads(run(f"discard 5567JQ --pone --json {flags}"))["opponent"]

    assert opponent() == "medium"
    assert not crib_home.exists()
    run("settings opponent Hard")
    assert (opponent(), opponent("--opponent unknown")) == ("hard", "unknown")
    assert crib.advise_discard("5567JQ", False).opponent == "medium"
    (crib_home / "crib.sqlite3").write_text("not a database, but long enough to be read as one")
    assert opponent() == "medium"


@pytest.mark.parametrize("is_moved", [False, True])
def test_the_store_is_in_the_platforms_data_folder(monkeypatch, tmp_path, is_moved):
    monkeypatch.delenv("CRIB_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    if is_moved:
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert Path(store_path()).parent == Path(platformdirs.user_data_dir("crib", False))


def test_strict_counting_is_manual(run):
    def changed(change):
        settings = json.loads(run(f"settings {change} --json"))
        return settings["strict"], settings["count"]

    assert list(map(changed, ("", "strict on", "count auto"))) == [
        (False, "auto"),
        (True, "manual"),
        (False, "auto"),
    ]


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
        ("peg 4 5 6 K --pone --scores 118-118", "depends on the starter"),
        ("peg 4 5 6 K 2 9 --pone", "which two of the six"),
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
    _, models, out = out.split("\n", 2)
    assert models.split() == ["vs", "person", "vs", "medium"]
    assert models.index("medium") == out.index("Points")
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
