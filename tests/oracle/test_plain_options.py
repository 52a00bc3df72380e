"""The core builds the options of a plain question, and they are like any others."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import attrgetter

import pytest
from support import advise_view, views

import crib

THROW = partial(crib.advise_discard, "5H 5C 6D 7S JH QD", True, exact=True)
LAY = partial(crib.advise_play, "4H 5C 6D KS", threw="2C 9D", starter="8H", dealer=False, seed=1)


@pytest.mark.parametrize("ask", [THROW, LAY])
def test_plain_options_have_every_field_and_the_points_of_explained_ones(ask):
    points = attrgetter("cards", "mean", "margin", "tied", "hand", "crib")
    options = ask().options
    assert [*vars(options[0])] == [*crib.Option.__annotations__]
    assert [*map(points, options)] == [*map(points, ask(explain=True).options)]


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
