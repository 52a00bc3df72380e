"""Records that hold only what a player remembers, and records with several faults."""

import re

import pytest
from support import move
from terminal import FORMATS

import crib
from crib._records.reader import load_record, read_deals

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
FIVES = "crib record 1\ndealer: them\nme: 5 5 5 J threw 2 9\ncut: 5\nscore: 30-9"


def finished(seed):
    game, player = crib.Game(seed, target=61), crib.player("random", seed=seed)
    while game.turn is not None:
        move(game, player)
    return game


def without(keys, game):
    return re.sub(rf"(?m)^(seed|{keys}): .*\n", "", crib.write_record(game))


def deals_in(text):
    return [deal for deal in read_deals(text)[1] if deal.threw[0]]


def faults_in(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(crib.CribError) as raised:
        read_deals(text)
    assert str(raised.value).splitlines() == [*raised.value.args]
    return raised.value.args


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


def test_a_lower_case_ace_before_a_go_is_a_card_only_in_a_whole_play():
    text = "crib record 1\ndealer: me\nme: a 5 6 q threw 2 3\nstarter: 7\nplay: k q 9 a go"
    assert deals_in(f"{text} 8 5 j 6")[0].laid[3].rank == 0
    assert "'a go' is ambiguous" in faults_in(text)[0]


def test_the_throws_alone_keep_their_scores_and_dealers():
    for game in map(finished, range(5)):
        told, real = deals_in(without("them|starter|play", game)), deals_in(crib.write_record(game))
        facts = [
            [(one.number, one.dealer, one.before, one.after, one.threw[0]) for one in deals]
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
        (
            TABLE,
            "them: 7s 8c 8d 8s\nstarter: 2h\nplay: 5 8 q",
            "cut: 2h\nplay: 5 8 k",
            "K (card 3 ",
        ),
        (SEEDED, "starter: 6H", "starter: 6D", "line 14: the starter of this deal is 6H"),
        (THROWS, "25-22", "9-14", "line 8: the score cannot fall from 16-8"),
        (THROWS, "25-22", "121-125", "line 8: only one side can reach 121"),
        (
            THROWS,
            "16-8",
            "116-8",
            "line 5: no deal scores 116 for me as dealer when I keep 5 5 6 7",
        ),
        (THROWS, "16-8", "16-80", "line 5: no deal scores 80 for them as pone"),
        (THROWS, "16-8", "2-8", "line 5: no deal scores 2 for me as dealer"),
        (THROWS, "16-8", "121-8", "line 5: no deal scores 121 for me"),
        (THROWS, "25-22", "52-22", "line 8: no deal scores 36 for me as pone when I keep A 2 3 9"),
        (THROWS, "25-22", "25-8", "line 8: no deal scores 0 for them as dealer"),
        (THROWS, "25-22", "16-8\ndeal 3\nme: A 2 3 4 5 6 (5 6)", "line 8: nobody has scored"),
        (THROWS, "16-8", "0-0", "line 5: nobody has scored in this deal"),
        (
            FIVES,
            "30-9",
            "3-9",
            "no deal scores 3 for me as pone when I keep 5 5 5 J and the starter is 5",
        ),
        (FIVES, "30-9", "27-9", "no deal scores 27 for me"),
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
    record = load_record(crib.write_record(crib.Game(1), names=("Ann\nLee", "Bo")))
    assert (record.player, record.opponent) == ("Ann Lee", "Bo")
    for names in ("AB", ("Ann",), ("Ann", 2), ("Ann", ""), ("Ann", "#1")):
        with pytest.raises(crib.CribError, match=r"name|comment"):
            crib.write_record(crib.Game(1), names=names)


@pytest.mark.parametrize("counting", ["auto", "muggins"])
@pytest.mark.parametrize("keys", ["them|starter|play", "them|play", "play"])
def test_no_gain_that_a_game_has_made_is_refused(keys, counting):
    for seed in range(6):
        game, player = crib.Game(seed, counting=counting), crib.player(("random", "hard")[seed % 2])
        while game.turn is not None:
            if game.phase in ("claim", "muggins"):
                getattr(game, game.phase)(len(game.events) % 9)
            else:
                move(game, player)
        text = without(f"claims|muggins|{keys}", game)
        for typed in (text, re.sub(r"\b([2-9ATJQK])[CDHS]\b", r"\1", text)):
            assert deals_in(typed)[-1].after == game.scores


def test_the_greatest_gain_of_the_game_is_taken():
    deal = crib.Deal("3C 3D 4C 4D JS 5C", "3H 3S 4H 4S 5D 5H", "5S")
    game = crib.Game(deals=[deal])
    for cards in ("5D 5H", "JS 5C", "3H", "3C", "3S", "3D", "4H", "4C", "4S", "4D"):
        game.move(cards)
    assert game.scores[0] == 78
    text = without("them|starter|play", game)
    assert deals_in(text)[0].after == game.scores
    assert "no deal scores 80 for me" in faults_in(text, ("score: 78", "score: 80"))[0]
