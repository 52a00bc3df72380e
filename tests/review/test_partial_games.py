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
    assert re.search(
        r"Hand 2 5 Q, starter 2. Play 5 8, count 13. You laid Q wins \S+ Best 2 ", words
    )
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
        "Cards 2 5 5 Q, starter 2. You claimed 10 Right 8 2 too many claimed for the hand, so only "
        "8 was pegged. This assumes no flush and no nobs."
        in run("review --effort quick", path).words
    )


def test_each_fault_has_its_own_line_with_the_files_name(tmp_path, capsys):
    path = tmp_path / "deal.txt"
    path.write_text(ONE_DEAL.replace("6 9", "6").replace("starter: 2", "starter: z"))
    assert main(["review", str(path)]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert first.startswith(f"crib: {path}: line 4: a throw must be 2 cards")
    assert second.startswith(f"crib: {path}: line 5: cannot read 'z'")


@pytest.mark.parametrize(
    ("hand", "is_assumed"),
    [
        ("2 4 8 Q 7 K threw 7 K", True),
        ("2h 4h 8 Q 7 K threw 7 K", True),
        ("2h 4c 8 Q 7 K threw 7 K", False),
        ("2 2 8 Q 7 K threw 7 K", False),
    ],
)
def test_an_error_that_a_flush_might_excuse_says_what_was_assumed(hand, is_assumed):
    (error,) = review(f"crib record 2\ndealer: them\nme: {hand}").mistakes
    assert ("were not of one suit: a flush would add 4." in error.reason) == is_assumed


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("counting", ["auto", "muggins"])
def test_a_deal_under_way_is_reviewed_alike_whatever_the_opponent_hides(seat, counting):
    def reviews(their_throw, their_last):
        hands = ["2C 5D 7H KS 9C 9D", f"AC 3D 8H {their_last} {their_throw}"]
        deal = crib.Deal(*hands[:: -1 if seat else 1], "6S")
        game = crib.Game(deals=[deal], dealer=1 - seat, scores=(80, 80), counting=counting)
        moves = ["9C 9D", their_throw, "2C", "AC", "5D", "3D", "7H", "8H"]
        if counting == "muggins" and their_last == "QC":
            moves += ["KS", "QC", 0, 0, 3]
        for made in moves:
            (getattr(game, game.phase) if isinstance(made, int) else game.move)(made)
            yield review(game, seat=seat)
        assert review(crib.write_record(game), seat=seat).deals == review(game, seat=seat).deals

    seen = [*reviews("5H 5S", "QC")]
    assert seen == [*reviews("4H KD", "QC")]
    assert seen[:8] == [*reviews("4H KD", "TD")]
    assert seen[3].deals[0].kept[1] == (crib.Card("AC"),)
    assert not any(one.kind == "claim" and one.seat for one in seen[-1].deals[0].decisions)
