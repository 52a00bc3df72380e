"""Options are built when first read, and nobody can tell."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import attrgetter

import pytest
from support import advise_view, views

import crib

THROW = partial(crib.advise_discard, "5H 5C 6D 7S JH QD", True, exact=True)
LAY = partial(crib.advise_play, "4H 5C 6D KS", threw="2C 9D", starter="8H", dealer=False, seed=1)
NAMES = list(crib.Option.__annotations__)
READS = [vars, repr, hash, copy.copy, copy.deepcopy, crib.Option.as_dict, *map(attrgetter, NAMES)]
READS += [partial(pickle.dumps, protocol=n) for n in range(pickle.HIGHEST_PROTOCOL + 1)]


@pytest.mark.parametrize("ask", [THROW, LAY])
def test_an_option_is_whole_however_it_is_first_read(ask):
    made = crib.Option(**{name: getattr(ask().options[1], name) for name in NAMES})
    assert (type(ask().options), type(ask().options[1])) == (tuple, crib.Option)
    assert ask().options[1] == made != ask().options[0]
    for read in READS:
        assert read(ask().options[1]) == read(made)


@pytest.mark.parametrize("ask", [THROW, LAY])
def test_options_built_late_have_the_points_of_those_built_at_once(ask):
    points = attrgetter("cards", "mean", "margin", "tied", "hand", "crib")
    assert [*map(points, ask().options)] == [*map(points, ask(explain=True).options)]


def test_an_unread_option_is_read_only():
    with pytest.raises(AttributeError, match="read-only"):
        THROW().options[0].mean = 5


def test_a_subclass_still_needs_the_fields_that_have_no_default():
    class Noted(crib.Option):
        note: str

    with pytest.raises(TypeError, match="needs the field 'cards'"):
        Noted(note="")


def test_threads_may_ask_and_read_at_once():
    asked = list(views("play", ["random", "random"], range(50, 53)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            shared = list(pool.map(partial(advise_view, exact=True), asked))
            read = list(pool.map(repr, [shared] * 4))
    finally:
        sys.setswitchinterval(interval)
    assert read == [repr([advise_view(view, exact=True) for view in asked])] * 4
