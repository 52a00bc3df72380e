"""The core reads plain cards itself. It may accept only what the library's reader takes alike."""

import enum
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import views

import crib
from crib import _core
from crib._cards import PACK, give_suits, read_typed, text_of


class Shifted(int):
    def __index__(self):
        return int.__index__(self) + 1


class Lying(list):
    def __iter__(self):
        return iter(range(6))


ODD_ITEMS = [True, -1, 52, 2**64, 3.0, None, b"5H", "", "5", "5h", "go", [3], Shifted(20)]
ODD_ITEMS += [np.int8(30), enum.IntEnum("Named", "ACE").ACE]
FORMS = [text_of, list, tuple, lambda cards: [*map(int, cards)], lambda cards: [*map(str, cards)]]
VIEWS = list(views("play", ["random", "random"], range(3)))


def is_accepted(hand):
    cards = _core.plain_cards(PACK, hand)
    if cards is not None:
        assert cards == give_suits(read_typed(hand, "a hand"))
    return len(cards or ()) == 6


@pytest.mark.parametrize("form", FORMS)
def test_every_card_is_accepted_in_each_plain_form(form):
    assert all(is_accepted(form((PACK * 2)[first::7][:6])) for first in range(52))


def test_text_with_any_character_changed_or_added_is_read_alike_or_declined():
    text, letters = "5H 5C 6D TS JH AD", ["", *map(chr, range(0x180)), "♥", "\U00010048", "\ud800"]
    accepted = {
        changed
        for place in range(len(text) + 1)
        for letter in letters
        for rest in (place, place + 1)
        if is_accepted(changed := text[:place] + letter + text[rest:])
    }
    assert len(accepted) == 1 + 6 * (12 + 3) - 6  # six of the changes give a card twice


def test_odd_items_and_containers_are_read_alike_or_declined():
    five = PACK[40:45]
    assert sum(is_accepted([*five, item]) for item in ODD_ITEMS) == 1  # the IntEnum
    assert sum(is_accepted([*five, "2C", item]) for item in ODD_ITEMS) == 1  # the empty text
    for hand in (Lying(PACK[40:46]), bytes(range(6)), dict.fromkeys(range(6)), [*five, five[0]]):
        assert not is_accepted(hand)


def outcome(parts):
    try:
        return crib.advise_play(**parts, exact=True, opponent="medium")
    except crib.CribError as error:
        return repr(error)


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(VIEWS), st.sampled_from(FORMS), st.data())
def test_a_position_is_read_alike_or_declined(view, form, data):
    cards = {"hand": view.kept, "threw": view.threw, "starter": [view.starter]}
    cards["played"] = view.played
    parts = {name: form(part) for name, part in cards.items()}
    assert _core.plain_position(PACK, *parts.values(), view.dealer)
    name = data.draw(st.sampled_from(list(parts)))
    items = st.sampled_from([*view.kept, *view.played]) | st.sampled_from([*PACK, *ODD_ITEMS])
    place, dropped = data.draw(st.integers(0, len(cards[name]))), data.draw(st.integers(0, 1))
    added = data.draw(st.lists(items, max_size=2))
    changed = [*cards[name][:place], *added, *cards[name][place + dropped :]]
    parts["dealer"] = view.dealer
    for asked in (parts, parts | {name: changed}, parts | {"dealer": not view.dealer}):
        with patch.object(_core, "plain_position", return_value=None):
            wanted = outcome(asked)
        assert outcome(asked) == wanted
