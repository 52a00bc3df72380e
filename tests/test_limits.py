"""Input past a limit is refused unread, and below the limits the work is in step with the input."""

import sys
import tracemalloc
from itertools import repeat

import pytest
from support import move

import crib
from crib._records.lines import LARGEST_RECORD
from crib._records.reader import load_record
from crib._records.record import Record, as_text
from crib.cli.commands.engine import answer

HUGE = 20_000_000


@pytest.mark.parametrize(
    ("read", "make", "limit"),
    [
        (crib.Card, lambda: "5H " * HUGE, "at most 1,000 characters"),
        (crib.Card, lambda: repeat("5H"), "more than 52 cards"),
        (crib.score_many, lambda: [range(HUGE)], "range of more than 5"),
        (
            lambda deals: crib.Game(deals=deals),
            lambda: repeat(crib.Deal(range(6), range(6, 12), 12)),
            "at most 1,000 deals",
        ),
        (load_record, lambda: b"crib record 1\n" + b"\n" * HUGE, "at most 256 KiB"),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(read, make, limit):
    given = make()
    tracemalloc.start()
    with pytest.raises(crib.CribError, match=limit):
        read(given)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 100_000


def calls_made(function, argument):
    """A measure of work that, unlike time, is the same on every run."""
    calls = 0

    def count_call(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count_call)
    try:
        function(argument)
    finally:
        sys.setprofile(None)
    return calls


def record_with_many_goes(deals):
    game = crib.Game(1, counting="manual")  # claiming nothing makes the game long
    for _ in range(deals):
        for _ in range(10):
            move(game, crib.player("random"))
        for _ in range(3):
            game.claim(0)
    lines = as_text(Record(game, "a", "b")).splitlines()
    return "\n".join(line + " go" * 100 * line.startswith("play:") for line in lines)


@pytest.mark.parametrize(
    ("read", "make"),
    [
        (lambda text: crib.score(text, "5D"), lambda size: "5h5c5sjd" + ",; " * 8 * size),
        (answer, lambda size: '{"id": [' + "1.5, {}, " * 100 * size + '0], "op": "score"}'),
        (load_record, record_with_many_goes),
    ],
)
def test_ten_times_the_input_is_about_ten_times_the_work(read, make):
    assert calls_made(read, make(40)) < 16 * calls_made(read, make(4))


def test_a_record_full_of_carriage_returns_is_read_with_a_few_calls_for_each():
    text = "crib record 1\nseed: 5".ljust(LARGEST_RECORD, "\r")
    assert load_record(text).game.seed == 5
    assert calls_made(load_record, text) < 30 * LARGEST_RECORD


def test_a_long_row_of_accents_is_not_reordered():
    accents = "\u0301\u0316" * 60_000  # Unicode would sort these, in quadratic time
    assert load_record(f"crib record 1\nseed: 5 # {accents}").comments[0] == (accents,)
