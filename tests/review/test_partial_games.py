"""Reviews of unfinished games, single deals and throws alone."""

import json
import re
from functools import partial

import pytest
from support import move
from terminal import FORMATS, run

import crib
from crib.cli.main import main

TABLE = (FORMATS / "table-1.txt").read_text("utf-8")
ONE_DEAL = """crib record 2
start: 20-30
dealer: them
me: 2 5 5 Q threw 6 9
starter: 2
play: 5 8 Q 8 5 8 2 7
"""
review = partial(crib.review, effort="quick", workers=1)


def own(reviewed, kind=None):
    made = [one for deal in reviewed.deals for one in deal.decisions]
    return [one for one in made if one.seat == 0 and kind in (None, one.kind)]


def test_the_throws_alone_are_judged_as_in_the_whole_game():
    whole = review(TABLE)
    text = TABLE.replace("crib: 2\n", "score: 10-17\n").replace("crib: 9\n", "score: 50-57\n")
    throws = review(re.sub("(them|starter|play|crib):.*", "", text))
    assert own(throws) == own(whole, "discard")
    assert (throws.scores, throws.account.end) == (whole.scores, 0)
    assert [one.account.end for one in throws.deals] == [one.account.end for one in whole.deals]
    assert {(one.starter, one.kept[1], one.played) for one in throws.deals} == {(None, (), ())}
    assert "Only the throw is judged in deals 1, 2, 3, 4" in throws.notes[0]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_is_reviewed_as_far_as_it_has_gone(seat):
    game, reviews = crib.Game(3, dealer=1 - seat), []
    with pytest.raises(crib.CribError, match="nothing to review yet"):
        review(game, seat=seat)
    for moves in (1, 4, 5):
        for _ in range(moves):
            move(game, crib.player("easy"))
        reviews.append(review(game, seat=seat))
        assert reviews[-1].scores == game.scores[:: -1 if seat else 1]
    thrown, laying, counted = reviews
    assert (thrown.deals[0].starter, thrown.deals[0].kept[1], len(own(thrown))) == (None, (), 1)
    assert own(laying) == own(counted)[: len(own(laying))]
    assert laying.account.end == laying.deals[0].chances[-1]
    assert counted.account.end == crib.odds(counted.scores, dealer=True)


def test_the_threads_do_not_change_a_review():
    assert review(TABLE, workers=3) == review(TABLE)
    with pytest.raises(crib.CribError, match="workers must be"):
        review(TABLE, workers=0)


def test_one_deal_shows_each_error_in_its_place_and_invents_nothing(tmp_path):
    path, page = tmp_path / "deal.txt", tmp_path / "deal.html"
    path.write_text(ONE_DEAL)
    words = run("review --all --effort quick", path).words
    assert "unfinished at 30-45" in words  # before the crib, which nothing tells
    assert "you laid Q; best was 2. Hand 2 5 Q, starter 2. Play 5 8, count 13." in words
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", words)
    answer = json.loads(run("review --effort quick --json --html", page, path).out)
    assert not re.search("[♣♦♥♠]|<td>crib", page.read_text("utf-8"))
    assert len(answer["deals"][0]["assumed"]) == 11
    for mistake in answer["mistakes"]:
        advice = json.loads(run(mistake["command"].removeprefix("crib ") + " --json").out)
        assert [c[0] for c in advice["options"][0]["cards"]] == [c[0] for c in mistake["best"]]


def test_an_overclaim_is_listed(tmp_path):
    path = tmp_path / "deal.txt"
    text = ONE_DEAL.replace("start:", "count: manual\nstart:")
    path.write_text(f"{text}claims: 10 12 2\ncrib: 2")
    assert (
        "you claimed 10; 8 was right. Cards 2 5 5 Q, starter 2. 2 too many claimed for the hand"
        in run("review --effort quick", path).words
    )


def test_each_fault_has_its_own_line_with_the_files_name(tmp_path, capsys):
    path = tmp_path / "deal.txt"
    path.write_text(ONE_DEAL.replace("6 9", "6").replace("starter: 2", "starter: z"))
    assert main(["review", str(path)]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert first.startswith(f"crib: {path}: line 4: a throw must be 2 cards")
    assert second.startswith(f"crib: {path}: line 5: cannot read 'z'")
