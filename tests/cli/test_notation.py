"""Positions as players write them give the answer that clean input gives."""

import shlex

import pytest
from support import read_cases
from terminal import run

PEG = "peg 2D 8C 6H QS --threw 4C KD --starter AS --dealer --exact --played"
BARE = "peg 2-8-6-Q --threw 4-K --starter A --dealer --exact --played"
GO = "peg AS 2D 7C KH --threw 6D 9S --starter 4H --dealer --exact --played"
SCORE = "score 5H 5C 5S JD --starter 5D"
LEAD = "peg 4-5-5-6 --threw Q-K --starter 9 --pone --exact"


@pytest.mark.parametrize("case", read_cases("notation.jsonl"), ids=lambda case: case["kind"])
def test_the_cases(case):
    if "same_as" in case:
        for form in ([], ["--json"]):
            assert run("", *case["args"], *form).out == run("", *case["same_as"], *form).out
    else:
        assert case["refused_naming"] in run("", *case["args"], status=2).err


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("score five of hearts, 5 clubs, 5 ♠ and the Jack of Diamonds --cut 5 of diamonds", SCORE),
        ("score '(5D) 5H 5C 5S JD'", SCORE),
        ("score '5D | 5H 5C 5S JD'", SCORE),
        ("score '5H-5C-5S-JD + 5D'", SCORE),
        ("score 'Cut card: 5D. My hand is 5H 5C 5S JD?'", SCORE),
        ("score 5H 5C 5S JD with a 5D cut", SCORE),
        ("score Hand: 5H, 5C, 5S, JD -- Starter: 5D", SCORE),
        ("score '[5H] [5C] [5S] [JD] (5D)'", SCORE),
        ("score 'h5c5s5dj' --starter 5D --cut 5D", SCORE),
        ("score 'Crib: 2H 4H 6H 8H, turn-up KS'", "score 2H 4H 6H 8H KS --crib"),
        ("peg '(Q-K) 4-5-5-6' --cut 9 --pone --exact", LEAD),
        ("peg '4-5-5-6-Q-K (Q-K) cut 9' --pone --exact", LEAD),
        ("peg 'kept 4 5 5 6, threw Q and K to the crib, starter 9' --pone --exact", LEAD),
        ("peg 4 5 5 6 9 --threw queen king --pone --exact --played ?", LEAD),
        (f"{PEG} '7H (7) 8C (fifteen two) 9D (24 for 3)?'", f"{PEG} 7H 8C 9D"),
        (f"{PEG} 7H 8C 15-2 9D 24", f"{PEG} 7H 8C 9D"),
        (f"{PEG} '7H, 8C (15 for 2), 9D (run of 3)'", f"{PEG} 7H 8C 9D"),
        (f"{PEG} '[7H] [8C] (+2) [9D] (3 points)'", f"{PEG} 7H 8C 9D"),
        (f"{BARE} '[7] [8] [9]'", f"{BARE} 7 8 9"),
        (f"{BARE} '[7] (seven) [8] (15-2) [9] (twenty-four for three)'", f"{BARE} 7 8 9"),
        (f"{BARE} '[7, 8, 9]'", f"{BARE} 7 8 9"),
        (f"{BARE} '7(7) 8(15-2) 9(24-3)'", f"{BARE} 789"),
        (f"{GO} 'QC KH 8S AS (29) [Go!]'", f"{GO} QC KH 8S AS"),
        (f"{GO} QCKH8SASgo", f"{GO} QC KH 8S AS"),
        ("score '3D 7D 9D KD in the crib, AS cut'", "score 3D 7D 9D KD AS --crib"),
        ("score '3D 7D 9D KD AS (my box)'", "score 3D 7D 9D KD AS --crib"),
        ("score 'cut: 5D, 5H 5C 5S JD'", SCORE),
        ("score '5H 5C 5S JD with a cut of 5D'", SCORE),
        ("score '5H 5C 5S JD, flipped a five of diamonds'", SCORE),
        ("peg '4-5-5-6, laid away a queen and a king, 9 turned up, their crib' --exact", LEAD),
        ("peg '4-5-5-6, Q-K to the crib' --cut 'a 9' as pone --exact", LEAD),
        ("discard 'My crib: 5 5 6 7 J Q' --exact", "discard 5567JQ --dealer --exact"),
        (f"{BARE} '7 seven 8 fifteen two 9 twenty-four'", f"{BARE} 789"),
        (f"{BARE} '7 “7” 8 “fifteen for two” 9 “24”'", f"{BARE} 789"),
        (f"{BARE} '7 8 for 2, then a 9 for a run of 3'", f"{BARE} 789"),
        (f"{BARE} '7 8 pegs 2 9 24-3'", f"{BARE} 789"),
        (f"{BARE} '7 8 (2 holes) 9 (3 for the run)'", f"{BARE} 789"),
        (f"{BARE} 7 8 9 24", f"{BARE} 789"),
        (f"{LEAD} --played 4 K 5 ten", f"{LEAD} --played 4 K 5 T"),
        *(
            (f"{GO} {shlex.quote(play)}", f"{GO} QC KH 8S AS")
            for play in (
                "QC KH 8S AS a go",
                "qc, kh, 8s, as, and a go",
                "QC KH 8S AS AND A GO",
                "QC KH 8S AS, then a “go”",
                "QC KH 8S AS (a go)",
                "QC KH 8S followed by AS, and that's a go",
                "QC KH for nothing 8S (no score) AS for no points and the go",
            )
        ),
        (
            "peg a27k --dealer --exact --played 'q k 8 a (go)'",
            "peg A27K --dealer --exact --played QK8A",
        ),
        (f"{BARE} '7 for none, 8 for a fifteen, 9, a run'", f"{BARE} 789"),
        *(
            (f"score '{words}'", "score 2677 8")
            for words in (
                "2-6-7-7 with an 8 as starter",
                "2-6-7-7 and an 8 as a cut card",
                "2-6-7-7 WITH AN 8 AS THE STARTER",
                "2-6-7-7, 8 is the starter",
                "2-6-7-7 and a 8 was cut",
                "2-6-7-7, a 8 cut",
                "2-6-7-7 with an 8 for the cut",
                "2-6-7-7 on a cut of 8",
                "2-6-7-7 on an 8 starter",
                "2-6-7-7 after an 8 turned up",
                "2-6-7-7 with an 8 on the deck",
                "2-6-7-7, they cut an 8",
                "A hand of 2-6-7-7 with an 8 showing",
                "2-6-7-7 and a starter of 8",
                "an 8 cut with 2-6-7-7",
                "8 turned up, 2-6-7-7",
            )
        ),
        ("score '2h 6h 7h 9d as starter'", "score 2H 6H 7H 9D AS"),
        ("score 2h-6h-7h-as cut 9d", "score 2H 6H 7H AS 9D"),
        ("score '2, 3, k, a cut 9'", "score 23KA 9"),
        ("score '2 3 4 a cut 9'", "score 234A 9"),
        ("score 'a 2 K Q 9'", "score A2KQ 9"),
        ("peg '4 5 6 K threw a 9' --pone", "peg 456K --threw A9 --pone"),
        ("peg 'my hand is a 4-5-6-K' --pone", "peg 456K --pone"),
        ("score 'I kept a 4-5-6-K with a 5 cut'", "score 456K 5"),
        (f"{BARE} '7 8 +2 9 24 +3'", f"{BARE} 789"),
        (f"{BARE} '7 8 fifteen and two 9'", f"{BARE} 789"),
        (f"{BARE} '7 + 8 + 2'", f"{BARE} 782"),
        ("peg 'from 4-5-5-6-Q-K I threw Q-K, cut 9' --pone --exact", LEAD),
        ("peg 'discarded Q and K out of 4 5 5 6 Q K on a 9 cut' --pone --exact", LEAD),
        ("peg 'tossed Q-K to their crib from a hand of 4556QK, cut 9' --exact", LEAD),
        ("peg 'kept 4-5-5-6 from 4-5-5-6-Q-K' --cut 9 --pone --exact", LEAD),
        ("peg 'dealt 4 5 5 6 Q K, I kept 4 5 5 6, cut 9' --pone --exact", LEAD),
        ("peg '4-5-5-6 and a throw of Q-K' --cut 9 --pone --exact", LEAD),
        *(
            (f'peg 4556 "{words}" --threw QK --cut 9 --exact', LEAD)
            for words in (
                "it's your opponent’s crib",
                "the other player's box",
                "your opponent deals",
                "opponent is the dealer",
                "the crib is theirs",
                "they have the crib",
                "not my crib",
            )
        ),
        ("odds 'pone (95) dealer (102*)'", "odds 95-102 --pone"),
        (f"{BARE} '7 8 9 for a three-card run'", f"{BARE} 789"),
        ("odds 'pone is on 95 vs. dealer at 102'", "odds 95-102 --pone"),
        ("odds 'Dealer *95 Pone 102'", "odds 95-102 --dealer"),
        ("odds '95* (dealer) vs 102 (pone)'", "odds 95-102 --dealer"),
        ("odds 'Pone: 95, Dealer: 102'", "odds 95-102 --pone"),
        ("odds 'them 102, me 95, my crib'", "odds 95-102 --dealer"),
        ("odds '95 to 102*'", "odds 95-102 --pone"),
        ("odds '*95:102' --dealer", "odds 95-102 --dealer"),
        (
            "match medium random --games 4 --seed 1 --scores 20-99*",
            "match medium random --games 4 --seed 1 --scores 99-20",
        ),
    ],
)
def test_other_inputs_of_the_same_kinds(written, clean):
    one, other = (run("", *shlex.split(line)).out for line in (written, clean))
    if written.startswith("match"):  # the rest is timing
        one, other = one.splitlines()[:3], other.splitlines()[:3]
    assert one == other


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{PEG} '7H 8C (15-4) 9D'", "the 8 at 15 scores 2, not 4"),
        (f"{PEG} '7H 8C 9D (24-2)'", "the 9 at 24 scores 3, not 2"),
        (f"{PEG} '7H 8C 9D (pair)'", "makes no pair"),
        (f"{PEG} '7H 8C 9D (run of 4)'", "makes no run of 4"),
        (f"{PEG} 7H 8C 9D 25", "the count 24, not 25"),
        (f"{PEG} '7H ? 9D'", "the ? in the play"),
        (f"{PEG} '7H (go) 8C 9D'", "nobody could say go"),
        (f"{PEG} 15-2", "must begin with a card"),
        (f"{PEG} good", "cannot read 'good'"),
        ("peg 5H 5C 6D 7S 8S 9S --threw 5 9 --cut 2 --pone", "more than one 5"),
        ("peg 5H 5C 6D 7S 8S 9S --threw 5D 9S --cut 2 --pone", "5D was thrown, but is not in"),
        (f"{BARE} '7 \"eight\" 8 9'", "the count 7, not 8"),
        (f"{BARE} 7 8 for 4 9", "scores 2, not 4"),
        (f"{BARE} '7 8 (last card) 9'", "makes no last card"),
        (f"{BARE} '7 8 9 (24, 5, 3)'", "scores 3, not 5"),
        (f"{BARE} 7 got 8", "cannot read 'got'"),
        (f"{BARE} 7 8 at 15", "'at' could be"),
        ("peg '4 5 5 6 7 played' --dealer", "'played' has no cards"),
        ("peg '4 5 5 6, dealer played 7'", "whose crib"),
        ("peg '4 5 5 6 9 tossed' --dealer", "'tossed' has no cards"),
        (f"{BARE} '7 8 for nothing 9'", "scores 2, not 0"),
        (f"{BARE} '7 8 and a point 9'", "scores 2, not 1"),
        (f"{BARE} '7 8 9 a go'", "'a go' is ambiguous"),
        (f"{BARE} 'a 7, then an 8'", "'a 7' is ambiguous"),
        (f"{BARE} '7, a 8'", "'a 8' is ambiguous"),
        (f"{BARE} 'k q 9 a go'", "'a go' is ambiguous"),
        ("peg 'kept 4 5 5 7 from 4556QK' --pone", "labels `hand` twice"),
        ("discard 'kept 4556 from 4556QK' --pone", "the throw does not belong"),
        (f"{BARE} 'k, q, 9, a go'", "'a go' is ambiguous"),
        (f"{BARE} '7 8 +9 9'", "scores 2, not 9"),
        ("peg 'a 5-5-J-Q hand' --pone", "is ambiguous"),
        ("peg 'i have a 5 5 j q' --pone", "'a 5' is ambiguous"),
        ("peg 'kept a 5 5 J Q' --pone", "'a 5' is ambiguous"),
        (f"{BARE} 'a 7H'", "'a 7H' is ambiguous"),
        (f"{BARE} 8 on a 7", "cannot read 'on'"),
        ("peg '4 5 5 6 played a 7' --dealer", "'a 7' is ambiguous"),
        ("score '2 6 7 K a crib'", "'a crib' is ambiguous"),
        ("odds 'dealer (71) pone (80*)'", "only one"),
        ("score 5 6 7 and a 9", "'a 9' is ambiguous"),
        ("score 5H 5C 5S JD --starter 'threw 5D'", "'threw' does not belong"),
        ("discard 5567JQ their crib --scores 9*-8", "'their crib' says that they deal"),
        ("odds '72-80 dealer'", "'dealer' could be you or the second score"),
        ("peg 4556QK --cut 2 --pone", "which two of the six were thrown"),
        ("score '5H 5C 5S JD cut 5D' --starter 6D", "starter is given twice"),
        ("score '5H 5C 5S JD threw 2C 3C' --starter 6D", "the throw does not belong"),
        ("score 5H 5C 5S JD 5D --starter 6D", "4 cards, not 5"),
        ("discard 5567JQ --scores 1-2 --scores 3-4 --pone", "--scores is given twice"),
        ("discard 5567JQ --scores 95-102* --dealer", "--dealer says otherwise"),
        ("discard 5567JQ --scores 95*-102*", "only one"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(line, cause):
    assert cause in run("", *shlex.split(line), status=2).err


def test_score_shows_only_the_suits_that_it_knows():
    out = run("score 5 5C J QH --starter 2").out
    assert out.startswith("Hand 5C 5 J QH, starter 2\n")
    assert {word for word in out.split() if len(word) == 2 and word.isupper()} == {"5C", "QH"}
