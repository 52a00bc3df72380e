"""Records that hold only what a player remembers, and records with several faults."""

import re

import pytest
from support import move
from terminal import FORMATS

import crib
from crib._errors import causes
from crib._records.reader import read_record
from crib._review.played import played_deals

TABLE = (FORMATS / "table-1.txt").read_text("utf-8")
SEEDED = (FORMATS / "record-1.txt").read_text("utf-8")
WHOLE = (FORMATS / "typed-1.txt").read_text("utf-8")
THROWS = """crib record 1
dealer: me
deal 1
me: 5 5 6 7 J Q threw J Q
score: 16-8
deal 2
me: A 2 3 9 10 K threw 10 K
score: 25-22
"""


def finished(seed):
    game, player = crib.Game(seed, target=61), crib.player("random", seed=seed)
    while game.turn is not None:
        move(game, player)
    return game


def without(keys, game):
    return re.sub(rf"(?m)^(seed|{keys}): .*\n", "", crib.write_record(game))


def deals_in(text):
    return [*played_deals(read_record(text, gaps=True))]


def faults_in(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(crib.CribError) as raised:
        read_record(text, gaps=True)
    assert str(raised.value).splitlines() == [*causes(raised.value)]
    return causes(raised.value)


def test_the_play_tells_their_hand_and_the_score_tells_the_crib():
    for game in map(finished, range(12)):
        whole = deals_in(crib.write_record(game))
        for told, real in zip(deals_in(without("them", game)), whole, strict=True):
            assert (told.laid, told.after) == (real.laid, real.after)
            assert {*told.kept[1]} - told.unseen.cards == {*real.kept[1]} & {*real.laid}
            if real is not whole[-1]:
                assert told.unseen.crib == crib.score(sum(real.threw, ()), real.starter, True)


def test_the_turns_tell_whose_card_it_was_when_both_hold_its_rank():
    text = "crib record 1\ndealer: me\nme: 5 6 7 K threw A 2\nstarter: 9\nplay: 5h 6 7s"
    (deal,) = deals_in(text)
    assert sorted(map(str, {*deal.kept[1]} - deal.unseen.cards)) == ["5H", "7S"]


def test_the_throws_alone_keep_their_scores_and_dealers():
    for game in map(finished, range(5)):
        told, real = deals_in(without("them|starter|play", game)), deals_in(crib.write_record(game))
        facts = [
            [(one.number, one.dealer, one.scores, one.after, one.threw[0]) for one in deals]
            for deals in (told, real)
        ]
        assert facts[0] == facts[1]


@pytest.mark.parametrize("text", [THROWS, re.sub("play: .*", "", WHOLE)])
def test_a_record_with_no_play_makes_no_game_and_says_why(text):
    with pytest.raises(crib.CribError, match="the play of deal 1 is missing"):
        crib.read_record(text)


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (WHOLE, " 2 7\n", "\n", "line 10: the play stops after 6 of its 8 cards"),
        (WHOLE, "23-2", "2-23", "not '2-23': write yours first"),
        (TABLE, "play: 6 6 6 6 4 8 5 4\n", "", "line 22: the play of deal 3 is missing"),
        (TABLE, "deal 2\n", "", "line 14: a line `deal 2` is missing"),
        (TABLE, "deal 2", "dael 2", "line 14: cannot read 'dael 2'"),
        (TABLE, "deal 2", "deal 3", "line 14: deal 2 comes next"),
        (TABLE, "dealer: them", "dealr: them", "line 7: cannot read 'dealr"),
        (TABLE, "starter: 5d", "statrer: 5d", "line 17: cannot read 'statrer"),
        (TABLE, "31-31", "31-13", "line 20: the cards make the score 31-31"),
        (TABLE, "crib: 2\n", "score: 11-17\n", "line 12: the cards make my score 10, not 11"),
        (TABLE, "crib: 2\n", "score: 10-34\n", "line 12: this leaves 19 for the crib, but no"),
        (TABLE, "crib: 2\n", "score: 10-12\n", "their score 15 even before the crib"),
        (TABLE, "them: 7s 8c 8d 8s\nstarter: 2h\nplay: 5 8 q", "cut: 2h\nplay: 5 8 k", "I kept QH"),
        (SEEDED, "starter: 6H", "starter: 6D", "line 14: the starter of this deal is 6H"),
        (THROWS, "25-22", "9-14", "line 8: the score cannot fall from 16-8"),
        (THROWS, "25-22", "121-125", "line 8: only one side can reach 121"),
        (THROWS, "score: 16-8", "", "line 3: the play of deal 1 is missing: add `play:`, or `sc"),
        (THROWS, "dealer: me", "", "line 3: a `dealer:` line is missing"),
        (THROWS, " threw J Q", "", "line 4: the throw is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_one_fault_is_reported_once_by_its_cause(text, old, new, cause):
    (found,) = faults_in(text, (old, new))
    assert cause in found


def test_every_fault_is_reported_in_one_run():
    found = faults_in(
        TABLE,
        ("Next door", "x" * 61),
        ("crib: 2", "crib: 19"),
        ("5 8 q 8", "5 8 8 q"),
        ("4h js", "4h jz"),
        ("starter: 5d", "starter: 5d 6d"),
        ("crib: 9\n", "crib: 9\nscore: 50-58\n"),
        ("4 6 5\n", "4 6 k\n"),
    )
    assert [int(re.search(r"\d+", cause)[0]) for cause in found] == [2, 11, 12, 15, 17, 28, 34]


def test_a_flood_of_faults_is_cut_short():
    found = faults_in("crib record 1\n" + "what\n" * 500)
    assert (len(found), found[-1]) == (21, "there are more faults after these 20")


def test_a_fault_names_no_assumed_suit():
    text = "crib record 1\ndealer: them\nme: 2 5 5 Q threw 6 9\nthem: 7 8 8 8\ncut: 2\nplay: 5 8 k"
    assert faults_in(text) == ("line 6: it is my turn, and K is not among 2 5 Q",)


def test_a_record_takes_names():
    record = read_record(crib.write_record(crib.Game(1), names=("Ann\nLee", "Bo")))
    assert (record.player, record.opponent) == ("Ann Lee", "Bo")
    for names in ("AB", ("Ann",), ("Ann", 2), ("Ann", ""), ("Ann", "#1")):
        with pytest.raises(crib.CribError, match=r"name|comment"):
            crib.write_record(crib.Game(1), names=names)
