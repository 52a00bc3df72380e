import copy
import itertools
import pickle

import numpy as np
import pytest

import crib


def test_every_card_has_its_number_and_its_text():
    texts = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    assert [crib.Card(text) for text in texts] == list(range(52))
    assert [str(crib.Card(number)) for number in range(52)] == texts


def test_a_card_formats_copies_and_pickles_as_itself():
    card = crib.Card("10d")
    assert (f"{card}", f"{card:>3}", f"{card:d}", repr(card)) == ("TD", " TD", "37", "Card('TD')")
    assert pickle.loads(pickle.dumps(card)) is card
    assert copy.deepcopy(card) is card
    assert (card.rank, card.suit, card.value) == (9, 1, 10)


def test_the_ace_of_clubs_is_true():
    assert crib.Card("AC")


@pytest.mark.parametrize(
    "hand",
    [
        "5h5c10djs",
        "5H,5C;TD-JS",
        " 5♥ 5♣️ 10♦︎ j♠️\r\n",
        "5♡–5♧—T♢\u00a0J♤",
        "\ufeff５Ｈ，5C\tTD\u200b JS",
        ["5h 5c", "TD", 43],
        np.array([18, 16, 37, 43], np.int8),
        {crib.Card("5H"), 16, 37, 43},
    ],
)
def test_cards_are_read_as_people_type_them(hand):
    assert crib.count(hand, "2c") == crib.count("5H 5C TD JS", "2C")


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("5 5 x x", "the x in 'x' could be any ten-card"),
        ("1 2 3 4", "write A for an ace"),
        ("hints", "cannot read 'hints'"),
        ("5H 5C 6D 5h", "5H is given twice"),
        ("2C 3C 4C KS", "KS is given twice"),
        ("K K K K", "only four of the rank K"),
        ("5H 5C 6D", "must be 4 cards, not 3"),
        ([0, 1, 2, 52], "52 is not a card"),
        ([0, 1, 2, -1], "-1 is not a card"),
        ([0, 1, 2, 259], "259 is not a card"),
        ([0, 1, 2, 10**5000], "a huge number is not a card"),
        ([0, 2, 3, True], "True is not a card"),
        ([0, 1, 2, 3.0], "3.0 is not a card"),
        ([0, 1, 2, 3, 3], "must be 4 cards, not 5"),
        (b"5H5C", "must be text or a list"),
        (None, "must be text or a list"),
        (itertools.repeat(""), "more than 52 cards"),
        ("5" * 1001, "at most 1,000 characters"),
        ("\x1b[31m", r"cannot read '\\x1b"),
    ],
    ids=lambda value: "",
)
def test_bad_cards_are_named(hand, cause):
    with pytest.raises(crib.CardError, match=cause):
        crib.score(hand, 51)
