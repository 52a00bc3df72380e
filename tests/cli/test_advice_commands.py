"""`crib score`, `discard`, `peg` and `odds`."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from support import views

import crib
from crib._cards import text_of
from crib._review.choices import Choice
from crib.cli.advice import alike_options, why_lines
from crib.cli.commands.score import sentence
from crib.cli.data_folder import store_path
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
    out = run("discard 5-5-6-7-J-Q --dealer --seed 1 --opponent medium")
    options = crib.advise_discard("5-5-6-7-J-Q", dealer=True, seed=1, opponent="medium").options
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
        advice = crib.advise_discard(hand, seed % 2 == 1, exact=True, opponent="unknown")
        for alike in alike_options(advice):
            assert [one.mean for one in alike] == pytest.approx([alike[0].mean] * len(alike))
            rows += 1
    assert rows < 300 * 13


def test_why_sets_the_best_keeps_side_by_side(run):
    out = run("discard 5H 5C 6D 7S JH QD --dealer --why --scores 104-50")
    rows = {line[:11]: line[11:].split() for line in out.splitlines()}
    assert rows["Starter    "][:5] == ["A", "2", "3", "4", "5"]
    assert rows["5C 5H JH QD"][:5:4] == ["10.2", "20.0"]
    assert re.search(
        "have the 17 that you need .*24%", out
    )  # 11 of 46: the fives, tens, kings and QH


@pytest.mark.parametrize("phase", ["discard", "play"])
def test_why_fits_one_screen(run, monkeypatch, phase):
    monkeypatch.setenv("COLUMNS", "80")
    for view in [*views(phase, ["easy", "hard"], [1])][:: 1 + 2 * (phase == "play")]:
        command = Choice.of(view, view.legal[:1] or view.hand[:2]).command
        assert len(run(f"{command.removeprefix('crib ')} --why").splitlines()) < 24


def test_why_names_the_replies_and_what_they_hold(run):
    words = " ".join(run("peg 5 5 4 K --pone --exact --why").split())
    assert "Lay For Against Likeliest reply Costliest reply Your best answer" in words
    assert "They most likely hold" in words
    assert "5D/5H" in words


@pytest.mark.parametrize("phase", ["discard", "play"])
def test_why_speaks_of_the_cards_chosen(phase):
    for number, view in enumerate(views(phase, ["random", "easy"], range(2), target=61)):
        advice = crib.advise(view, seed=1, samples=number % 3 * 500 + 1, explain=True)
        chosen = advice.options[-1]
        lines = why_lines(advice, width=36, chosen=chosen.cards)
        assert max(map(len, lines)) <= 36
        assert chosen.reason in " ".join(lines)


@pytest.mark.parametrize(
    ("line", "star"),
    [("peg 4-5-5-6 --played J --dealer", "5D/5H"), ("discard 5-5-6-7-J-Q --dealer", "JC QD")],
)
def test_with_no_flag_the_best_choice_has_the_only_star(run, line, star):
    out = run(line)
    assert [row[3:8] for row in out.splitlines() if row.startswith("*  ")] == [star]
    assert not re.search("seed|±|\\+-|--opponent", out)


@pytest.mark.parametrize(
    ("flags", "column"),
    [
        ("", "Total"),
        ("--opponent hard", "Points"),
        ("--scores 28-35", "Win"),
        ("--scores 110-116 --opponent medium", "Win"),
        ("--scores 100-60 --goal game-points", "Game"),
        ("--scores 100-60 --goal points", "Total"),
    ],
)
def test_a_table_reads_from_best_to_worst_in_a_column_that_it_shows(run, flags, column):
    for hand in ("4D 7S 9H TS QD KS", "2H 4D 7H 8S KC KH", "5C 5H 6D 7S JH QD"):
        lines = run(f"discard {hand} --pone {flags}").partition("\n\n")[0].splitlines()
        place, end = next(
            (n, line.index(column) + len(column)) for n, line in enumerate(lines) if column in line
        )
        figures = [float(line[:end].split()[-1].strip("<>%")) for line in lines[place + 1 :]]
        stars = [line[0] == "*" for line in lines[place + 1 :]]
        assert len(figures) > 10
        assert (figures, stars) == (sorted(figures, reverse=True), sorted(stars, reverse=True))


def test_bars_are_on_a_fixed_scale(run):
    def bars(line):
        return [row.count("#") for row in run(line).splitlines() if "#" in row]

    near, far = bars("peg A-J-K-K --pone"), bars("peg 4-5-5-6 --played J --dealer")
    assert near[0] == far[0] == 20
    assert far[-1] < 12 < 15 < near[-1]


def test_a_search_that_is_cut_short_says_so(run):
    line = "peg 4H 5C 6D KS --threw 2C 9D --starter 8H --pone --scores 111-107 --effort deep"
    assert "deep search ran out of time" in run(f"{line} --seconds 0.01")


def test_the_opponent_setting_is_the_shells_default(run, crib_home):
    def opponent(flags=""):
        return json.loads(run(f"discard 5567JQ --pone --json {flags}"))["opponent"]

    assert opponent() == "person"
    assert not crib_home.exists()
    run("settings opponent Hard")
    assert (opponent(), opponent("--opponent unknown")) == ("hard", "unknown")
    assert crib.advise_discard("5567JQ", False).opponent == "person"
    (crib_home / "crib.sqlite3").write_text("not a database, but long enough to be read as one")
    assert opponent() == "person"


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
        "print({'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("set()\n")


def test_odds(run):
    win = crib.odds((45, 52), dealer=False, target=61)
    assert json.loads(run("odds 45-52 --pone --to 61 --json")) == {"win": win}
    assert f"{win:.1%}" in run("odds 45–52 --pone --to 61")


def test_scores_add_the_chance_of_winning_beside_the_classic_points(run):
    out = run("discard 5H 5C 6D 7S JH QD --dealer --scores 117-119 --exact --opponent medium")
    best = crib.advise_discard("5H 5C 6D 7S JH QD", dealer=True, scores=(117, 119)).options[0]
    _, models, out = out.split("\n", 2)
    assert models.split() == ["vs", "person", "vs", "medium"]
    assert models.index("medium") == out.index("Points")
    assert out.split()[:6] == ["Throw", "Keep", "Win", "Points", "Hand", "Crib"]
    assert f"{best.win:.1%}" in out.splitlines()[1]
    assert f"{best.pegging:+.2f}" in out.splitlines()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_gets_one_line():
    command = [sys.executable, "-m", "crib", "score", "J482", "--starter", "K"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "crib: [Errno 28] No space left on device\n")
