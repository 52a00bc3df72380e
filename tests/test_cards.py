import copy
import itertools
import pickle
import random
import unicodedata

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
        "Five of Hearts, 5 clubs, ten ♦ and the knave of spades.",
        "h5c5d10SJ",
        "♥5 ♣5 ♦0 ♠J",
        "🂵🃕🃊🂫",
        "5❤️/5♣/0♦/J♠?",
        """Hand: ['5H', "5C", “TD”, <JS>]""",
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
        ("task 5", "cannot read 'task'"),
        ("5 5 CAST", "cannot read 'CAST'"),
        ("5 Jacks", "cannot read 'Jacks'"),
        ("two 5s J Q", "'two 5s' is ambiguous"),
        ("5 6 and a jack", "'a jack' is ambiguous"),
        ("4 5 6 7 of hearts", "the suit of one card or more"),
        ("♥ 4 5 6 7", "a suit needs a rank"),
        ("♥4567", "cannot read '♥4567'"),
        ("5 ? 6 7", "cannot read '[?]'"),
        ("🂬 5 6 7", "cannot read '🂬'"),
        ([7, 8, "J", "Q"], "the number 7 among bare ranks is ambiguous"),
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


def test_every_card_may_be_a_glyph_or_its_name():
    for point in range(0x1F0A1, 0x1F0DF):
        name = unicodedata.name(chr(point), "").removeprefix("PLAYING CARD ")
        if " OF " in name and "KNIGHT" not in name:
            assert crib.Card(chr(point)) == crib.Card(name)
    assert crib.Card("🂡") == crib.Card("AS")


def test_runs_of_letters_that_are_no_words_are_still_cards():
    for run, spaced in [("akqj", "A K Q J"), ("AJHQK", "A JH Q K"), ("asadjhkc", "AS AD JH KC")]:
        assert crib.count(run, "2C") == crib.count(spaced, "2C")


def test_small_numbers_and_bare_ranks_never_mix_across_arguments():
    with pytest.raises(crib.CardError, match="number 7"):
        crib.score([7, 8, 9, 10], "K")
    with pytest.raises(crib.CardError, match="number 7"):
        crib.advise_play("4556", threw="QK", starter="9", played=[7, "(7)"], dealer=True)
    assert crib.score([crib.Card(7), "2C", "J", "Q"], "K") == 5


def test_cards_without_suits_count_what_every_suit_would_give():
    chance = random.Random(1)
    pack = [rank + suit for rank in "5J" for suit in "CDHS"] + ["2H", "4H", "6H", "8H"]
    for _ in range(600):
        five, is_crib = chance.sample(pack, 5), chance.random() < 0.3
        written = [card[: chance.choice((1, 2, 2))] for card in five]
        ways = [[card] if card[1:] else [card + suit for suit in "CDHS"] for card in written]
        totals = [
            crib.score(way, crib=is_crib) for way in itertools.product(*ways) if len({*way}) == 5
        ]
        counted = crib.count(written, crib=is_crib)
        assert counted.total == min(totals), written
        assert crib.score(counted.hand, counted.starter, is_crib) == counted.total
