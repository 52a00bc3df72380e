import csv
import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
import reference
from support import CASES

import crib


def random_rows(rows, seed=0):
    return np.random.default_rng(seed).random((rows, 52)).argsort(axis=1)[:, :5]


def test_all_hands_and_cribs_give_the_published_counts(kernel_path):
    fours = np.array(list(combinations(range(52), 4)), np.uint8)
    counts = np.zeros((2, 30), int)
    for starter in range(52):
        hands = fours[(fours != starter).all(axis=1)]
        rows = np.column_stack([hands, np.full(len(hands), starter, np.uint8)])
        for is_crib in (0, 1):
            counts[is_crib] += np.bincount(crib.score_many(rows, crib=is_crib), minlength=30)
    with (CASES / "score-counts.csv").open() as file:
        wanted = {int(r["score"]): [int(r["hand"]), int(r["crib"])] for r in csv.DictReader(file)}
    assert counts.T.tolist() == [wanted.get(total, [0, 0]) for total in range(30)]


def test_every_five_ranks_score_as_the_reference_does():
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            cards = [4 * rank + place % 4 for place, rank in enumerate(ranks)]
            for starter in cards:
                four = [card for card in cards if card != starter]
                assert crib.score(four, starter) == reference.show(four, starter)


@pytest.mark.parametrize("is_crib", [False, True])
def test_one_many_and_itemised_agree_with_the_reference(kernel_path, is_crib):
    rows = random_rows(3000)
    for (*four, starter), many in zip(
        rows.tolist(), crib.score_many(rows, crib=is_crib), strict=True
    ):
        wanted = reference.show(four, starter, is_crib)
        assert many == crib.score(four, starter, crib=is_crib) == wanted
        assert crib.count(four, starter, crib=is_crib).total == wanted


@pytest.mark.parametrize(
    ("hand", "starter", "is_crib", "points"),
    [
        ("2C 4D 6S 8H", "JH", False, 0),
        ("2H 4H 6H 8S", "KH", False, 0),
        ("AC 6C TC JC", "3D", True, 0),
        ("AC 6C TC JC", "3D", False, 4),
        ("3C 4D 4S 5H", "5C", False, 16),
        ("JH QH QS KD", "2C", False, 8),
        ("5H 5C 5S JD", "5D", False, 29),
        ("5-5-5-J", "5", False, 28),
        ("5H 5C 5S JD", "5", False, 29),
        ("2468", "Q", False, 0),
        ("2H 4H 6H 8H", "Q", False, 4),
    ],
)
def test_hands_that_other_programs_miscount(hand, starter, is_crib, points):
    assert crib.score(hand, starter, crib=is_crib) == points


def test_calls_name_their_cards():
    calls = crib.count("TH JH QH 2H", "5H").as_dict()["calls"]
    assert [(call["kind"], call["points"], " ".join(call["cards"])) for call in calls] == [
        ("fifteen", 2, "5H TH"),
        ("fifteen", 2, "5H JH"),
        ("fifteen", 2, "5H QH"),
        ("run", 3, "TH JH QH"),
        ("flush", 5, "2H 5H TH JH QH"),
        ("nobs", 1, "JH"),
    ]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
def test_any_integer_type_and_stride_scores_alike(kernel_path, dtype):
    rows = random_rows(1000).astype(dtype)
    wanted = np.array([reference.show(row[:4], row[4]) for row in rows.tolist()])
    unaligned = np.frombuffer(b"\0" + rows.tobytes(), dtype, offset=1).reshape(-1, 5)
    for same in (rows, np.asfortranarray(rows), np.repeat(rows, 2, axis=1)[:, ::2], unaligned):
        assert (crib.score_many(same) == wanted).all()
    assert (crib.score_many(rows[::-3]) == wanted[::-3]).all()
    assert (crib.score_many(np.broadcast_to(rows[0], (7, 5))) == wanted[0]).all()


@pytest.mark.parametrize(
    ("dtype", "card"),
    [("u1", 52), ("i1", -1), ("i2", 256), ("i4", -256), ("i8", 2**40), ("i8", -1)],
)
def test_a_bad_number_is_named_with_its_row(kernel_path, dtype, card):
    rows = np.tile(np.arange(1, 6, dtype=dtype), (1_000_000, 1))
    rows[900_000, random.Random(card).randrange(5)] = card
    with pytest.raises(crib.CardError, match=f"row 900000: {card} is not a card"):
        crib.score_many(rows)


@pytest.mark.parametrize("dtype", ["u2", "u4", "u8"])
def test_a_stray_high_byte_is_refused_wherever_it_lies(kernel_path, dtype):
    rows = random_rows(140).astype(dtype)
    for place in range(rows.size):
        spoilt = rows.copy()
        spoilt.flat[place] += 256 << 8 * (place % (rows.itemsize - 1))
        with pytest.raises(crib.CardError, match=f"row {place // 5}: "):
            crib.score_many(spoilt)


@pytest.mark.parametrize(("one", "other"), list(combinations(range(5), 2)))
def test_a_card_twice_is_named_with_its_row(kernel_path, one, other):
    rows = random_rows(600)
    rows[555, one] = rows[555, other]
    with pytest.raises(crib.CardError, match=r"row 555: .. is given twice"):
        crib.score_many(rows)


@pytest.mark.parametrize(
    "cards", [np.zeros((3, 4), int), np.zeros((3, 5)), [1, 2, 3, 4, 5], [[1], [1, 2]], "5H", None]
)
def test_other_arrays_are_refused(cards):
    with pytest.raises(crib.CardError, match=r"\(N, 5\) array of integers"):
        crib.score_many(cards)


def test_no_rows_give_no_scores():
    assert crib.score_many(np.empty((0, 5), int)).shape == (0,)


@pytest.mark.parametrize(("hand", "starter"), [("J482", "K"), ("555J", "5"), ("JJ23", "KC")])
def test_the_suits_assumed_give_the_total_reported(hand, starter):
    counted = crib.count(hand, starter)
    assert crib.score(counted.hand, counted.starter) == counted.total
