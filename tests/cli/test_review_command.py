"""`crib review`, the tutor, and the error rates in `crib stats`."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from html.parser import HTMLParser
from unittest import mock

import pytest
from terminal import FORMATS, UNAIDED, run

import crib
from crib._records.reader import load_record
from crib.cli.game.screen import Screen
from crib.cli.review.page import page
from crib.cli.review.terminal import chart_lines, print_review
from crib.cli.review.wording import own_errors, verdict

pytestmark = pytest.mark.usefixtures("quick_effort")

TABLE = FORMATS / "table-1.txt"
# The person is pone with 2C 3H 6S JC JD QC, and giving the jacks away is far from best.
TUTORED = "play --seed 3 --tutor"
HOSTILE = '<script>alert(1)</script> &amp; "{0}" [red]5H\x1b[2J'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_the_last_game_is_reviewed_by_default(tmp_path):
    assert "no finished game" in run("review", status=2).err
    for seed in (1, 2):
        out = run(f"play --seed {seed} --to 61 --record", tmp_path / "game.txt", typed=UNAIDED).out
    assert "Run crib review" in out
    run("play", typed=["quit"])
    expected = crib.review((tmp_path / "game.txt").read_bytes()).as_dict()
    assert json.loads(run("review --json").out) == expected


@cache
def review_of(sample):
    return crib.review((FORMATS / sample).read_bytes(), effort="quick")


@pytest.mark.parametrize("width", [30, 50, 80])
@pytest.mark.parametrize("sample", ["table-1.txt", "record-1.txt", "daily-1.txt"])
def test_the_text_fits_and_its_account_adds_up(monkeypatch, width, sample):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(crib, "review", mock.Mock(return_value=review_of(sample)))
    out = run("review --all", FORMATS / sample).out
    assert out.isascii()
    assert all(len(line) <= max(width, 33) for line in out.splitlines())
    account = out[out.index("Chance at the start") : out.index("In all")]
    *parts, result = (int(n.replace(".", "")) for n in re.findall(r"(-?[\d.]+)%", account))
    assert (len(parts), sum(parts)) == (6, result)
    assert ("Right" in out) == (sample == "record-1.txt")


def test_the_chart_and_the_words_follow_the_account():
    # Seat 0 loses the one and wins the other.
    for sample, has_won in (("record-1.txt", False), ("daily-1.txt", True)):
        review = review_of(sample)
        *rows, _ = chart_lines(review, 60, symbols=False)
        assert "".join(row.ljust(60)[-1] for row in rows) == ("########" if has_won else "   _   _")
    for luck, words in ((0.6, "strongly with you"), (-0.1, "a little against you"), (0, "even")):
        account = crib.Account(**vars(review.account) | {"deals": luck, "starters": 0, "hidden": 0})
        told = verdict(crib.Review(**vars(review) | {"account": account}))
        assert f"{words}. Your errors" in told


def test_an_errors_table_is_the_reviews_whatever_opponent_is_set():
    asked = "review --effort quick --error 1", TABLE
    before = run(*asked).out
    run("settings opponent hard")
    assert "vs person" in before
    assert run(*asked).out == before


def test_each_error_is_numbered_and_set_beside_the_best():
    sample = FORMATS / "record-1.txt"
    errors = own_errors(review_of(sample.name))
    out = run("review --effort quick", sample).out
    assert "Player One" not in out
    blocks = {int(one.split(".")[0]): one for one in out.split("\n\n") if re.match(r"\d+\. ", one)}
    counts = {number for number, one in enumerate(errors, 1) if isinstance(one.chosen, int)}
    assert blocks.keys() == {1, 2, 3, 4, 5} | counts == {*range(1, len(blocks) + 1)}
    assert "crib discard" not in out
    for number, block in blocks.items():
        error = errors[number - 1].as_dict()
        made, best = re.search(r"(   You .*)\n(   (?:Best|Right) .*)", block).groups()
        asked = run(f"review --effort quick --json --error {number}", sample).out
        assert asked == run(error["command"].removeprefix("crib ") + " --json").out
        if number not in counts:
            assert made.index(" ".join(error["chosen"])) == best.index(" ".join(error["best"]))
            assert best.endswith(f"wins {error['win']:.1%}")
    assert run("review --effort quick --error 1", sample).out.startswith("1. Deal ")
    for number in (0, len(errors) + 1):
        refusal = run(f"review --effort quick --error {number}", sample, status=2).err
        assert f"no error {number}: its last is number {len(errors)}" in refusal


def test_cards_are_spelt_as_in_the_game(capsys):
    print_review(review_of("record-1.txt"), symbols=True, every_deal=True)
    out = capsys.readouterr().out
    assert "10♦" in out
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", out)


@pytest.mark.parametrize("sample", ["table-1.txt", "record-1.txt", "daily-1.txt"])
def test_the_pages_chart_has_a_dot_for_each_error_and_no_other(sample):
    review = review_of(sample)
    dots = re.findall(r'<circle cx="([\d.]+)%" cy="([\d.]+)%".*?<title>(\d+)', page(review))
    errors = [one for one in review.mistakes if one.seat == 0]
    assert sorted(int(number) for *_, number in dots) == [*range(1, len(errors) + 1)]
    assert len({x for x, *_ in dots}) == len(dots)
    for x, y, number in dots:
        error = own_errors(review)[int(number) - 1]
        assert error.deal - 1 < float(x) / 100 * len(review.deals) <= error.deal + 0.01
        if error.win is not None:
            assert 1 - float(y) / 100 == pytest.approx(error.win - error.cost, abs=1e-3)


def test_an_opponent_whose_throws_are_unknown_is_said_to_be_unjudged(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(TABLE.read_text("utf-8").replace("crib: 9c 9d ah 6c", "crib: 10"))
    words = run("review --all", path).words
    assert "Their errors not judged" in words
    assert "They kept 4H 5S ? ?, threw ? ?." in words
    assert "Their errors:" not in words


def test_names_and_comments_stay_text(tmp_path):
    path, html = tmp_path / "game.txt", tmp_path / "game.html"
    path.write_text(
        re.sub("Next door|At the kitchen table|was the pair", HOSTILE, TABLE.read_text("utf-8"))
    )
    shown = HOSTILE.replace("\x1b", "?")
    assert run("review --all", path).words.count(shown) == 3
    run("review --html", html, path)
    page = Page(html)
    assert f"You lost to {shown}, 50-61{shown}" in page.text.replace("\n", "")
    assert f"{shown} too good to throw?" in page.text
    assert "svg" in page.tags
    assert "script" not in page.tags
    assert {*page.links} == {f"#deal-{number}" for number in (1, 2, 3, 4)}


def test_the_page_keeps_the_count_and_the_scores(tmp_path):
    run("review --html", tmp_path / "game.html", TABLE)
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    sheets = re.findall(r'<table class="sheet">(.*?)</table>', page, re.DOTALL)
    rows = [
        [re.sub("<.*?>", "", cell) for cell in re.findall("<td>(.*?)</td>", row)]
        for row in sheets[0].splitlines()[1:]
    ]
    assert [row[2] for row in rows[:8]] == ["5", "13", "23", "31", "5", "13", "15", "22"]
    assert rows[3] == ["", "8♦", "31", "2 thirty-one", "0-2"]
    assert rows[-1] == ["", "crib", "", "2", "10-17"]
    assert len(sheets) == 4
    assert "50-61" in sheets[-1]


@pytest.mark.parametrize(("height", "is_paged"), [(24, True), (500, False)])
def test_a_review_that_would_scroll_is_paged_with_the_account_first(monkeypatch, height, is_paged):
    for name, value in {"COLUMNS": 80, "LINES": height, "LESS": ""}.items():
        monkeypatch.setenv(name, str(value))
    terminal = mock.MagicMock(**{"isatty.return_value": True})
    with (
        mock.patch.multiple("sys", stdin=terminal, stdout=terminal),
        mock.patch("pydoc.pager") as pager,
    ):
        print_review(crib.review(TABLE.read_text("utf-8")), symbols=False)
    assert pager.called == is_paged != terminal.write.called
    if is_paged:
        assert "In all, luck was" in "".join(pager.call_args[0][0].splitlines()[:23])


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    record = shutil.copy(TABLE, tmp_path / "game.txt")
    assert "will not be overwritten" in run("review --html", record, record, status=2).err
    assert record.read_bytes() == TABLE.read_bytes()
    for _ in range(2):
        assert "Review: " in run("review --html", tmp_path / "game.html", record).out
    assert "does not exist" in run("review --html", tmp_path / "a/b.html", record, status=2).err


def test_a_bad_record_is_named_with_its_line(tmp_path):
    path = tmp_path / "game.txt"
    assert "game.txt: No such file" in run("review", path, status=2).err
    path.write_text(TABLE.read_text("utf-8").replace("crib: 9\n", "crib: 19\n"))
    assert "game.txt: line 27: no crib with" in run("review", path, status=2).err


@pytest.mark.parametrize(("answer", "reply"), [("", "Result: a "), ("n", "to see it later")])
def test_a_person_at_a_keyboard_is_offered_the_review(answer, reply):
    def read(screen, prompt):
        screen.has_keyboard = True
        return answer if "Review the game" in prompt else "auto"

    with mock.patch.object(Screen, "read", read):
        assert reply in run("play --seed 1 --to 61").out


@pytest.mark.parametrize(
    ("typed", "reply", "queries"),
    [
        (["jj", "p"], "You throw JC JD", 1),
        (["jj", "Play it anyway"], "You throw JC JD", 1),
        (["jj", "t", "j j"], "You throw JC JD", 1),
        (["jj", "", "2 3"], "Tutor: 2C 3H takes", 2),
        (["jj", "o"], "Oracle .* Your cards: 2C 3H 6S JC JD QC Throw two", 1),
        (["jj", "auto"], "You throw (?!JC JD)", 1),
        (["jj", "what", "help"], "Type p to play it anyway, t to .* or t or Enter", 2),
        (["jj", "quit"], "Run crib --tutor to carry on", 1),
        (["auto"], "You throw", 0),
    ],
)
def test_the_tutor_queries_a_costly_choice(typed, reply, queries):
    words = run(TUTORED, typed=typed).words
    assert re.search(reply, words)
    assert words.count("Tutor: ") == queries


def test_the_tutor_grades_and_explains_but_keeps_the_better_choice_back():
    words = run(TUTORED, typed=["jj"]).words
    said = words.partition("Tutor: ")[2]
    assert re.search(r"of winning: a (mistake|blunder)\. .*2-3-6-Q", said)
    assert re.findall(r"(?i)keeping (\S+)", said) == ["2-3-6-Q"]


def test_the_tutor_keeps_to_its_threshold():
    assert "percentage" in run("settings threshold on", status=2).err
    assert json.loads(run("settings threshold 50,5% --json").out)["threshold"] == 50.5
    assert "Tutor: " not in run(TUTORED, typed=["jj"]).out


def test_the_tutor_never_speaks_of_a_count():
    run("settings threshold 0")
    words = run(f"{TUTORED} --to 61 --muggins", typed=["auto", "00"] * 300).words
    assert "You missed" in words
    assert "Game over" in words
    assert "Tutor: " not in words


def test_a_tutored_daily_game_is_marked_as_helped_unless_it_was_already_over(tmp_path):
    path = tmp_path / "game.txt"
    run("daily --date 2026-01-15 --tutor")
    run("daily --date 2026-01-15 --record", path, typed=UNAIDED)
    assert load_record(path.read_bytes()).helped
    run("daily --date 2026-01-16", typed=UNAIDED)
    run("daily --date 2026-01-16 --tutor --record", path)
    assert not load_record(path.read_bytes()).helped


def test_stats_show_the_error_rate_over_time(crib_home):
    run("play --seed 1 --to 61", typed=UNAIDED)
    deals = json.loads(run("review --json").out)["deals"]
    own = [one for deal in deals for one in deal["decisions"] if one["seat"] == 0]
    run("play --seed 2 --to 61", typed=["auto"] * 100)
    first, second = json.loads(run("stats --json").out)["periods"]
    for kind, field in (("discard", "throw_error_rate"), ("play", "pegging_error_rate")):
        costs = [one["cost"] for one in own if one["kind"] == kind]
        assert first[field] == pytest.approx(sum(costs) / len(costs))
        assert first[field] > second[field] == 0
    with closing(sqlite3.connect(crib_home / "crib.sqlite3")) as store, store:
        for _ in range(3):
            store.execute(
                "INSERT INTO games SELECT NULL, saved, NULL, level, record, summary FROM games"
            )
    words = run("stats").words
    assert re.search(r"With help 1-3 .* 13-15 0.00% 0.00% 3 16 0.00% 0.00% 1 Daily", words)
