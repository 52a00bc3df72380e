"""`effort`, `seconds`, the points goal, and the evaluator beside answers that it did not make."""

import json
import threading
from itertools import count
from statistics import fmean

import pytest
from positions import EFFORTS, seen, some_of_each, wins
from support import read_cases

import crib
from crib._interrupts import Abandoned
from crib._oracle import chances
from crib._threads import on_threads

THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True, "scores": (105, 108), "exact": True}


def test_normal_is_close_to_deep_and_quick_is_further():
    views = [*map(seen, some_of_each(24, "deep"))]
    quick, normal, deep = (
        [max(wins(crib.advise(view, effort=effort, samples=1)).values()) for view in views]
        for effort in EFFORTS
    )
    near, far = ([abs(a - b) for a, b in zip(one, deep, strict=True)] for one in (normal, quick))
    assert max(near) < 0.1  # a solved opponent gives less away than hard does
    assert fmean(near) < fmean(far) < 0.06


@pytest.mark.parametrize(("ticks", "finished"), [(1, "quick"), (10, "normal")])
def test_a_deadline_gives_the_last_effort_that_was_finished(monkeypatch, ticks, finished):
    monkeypatch.setattr(chances, "monotonic", count().__next__)  # a second for each poll
    advice = crib.advise_discard(**THROW, effort="deep", seconds=ticks)
    assert advice.options == crib.advise_discard(**THROW, effort=finished).options
    assert advice.effort == finished
    assert f"this is the {finished} answer" in advice.notes[0]


def test_enough_time_changes_nothing():
    view = seen(some_of_each(24)[0])
    asked = {"effort": "deep", "exact": True, "explain": True}
    assert crib.advise(view, **asked, seconds=600) == crib.advise(view, **asked)


def test_a_search_on_another_thread_stops_when_its_caller_does():
    has_begun, ended = threading.Event(), []

    def work(part):
        if part == "fail":
            has_begun.wait()
            raise KeyboardInterrupt
        has_begun.set()
        with pytest.raises(Abandoned):
            crib.advise_discard(**THROW, effort="deep")
        ended.append(part)

    with pytest.raises(KeyboardInterrupt):
        list(on_threads(work, ["fail", "search"], 2))
    assert ended == ["search"]


def test_the_chances_are_a_persons_unless_hard_is_asked_for():
    lay = {"threw": "K Q", "starter": "8", "played": "4", "dealer": True, "scores": (107, 106)}
    found = {
        name: wins(crib.advise_play("A-3-6-9", **lay, opponent=name))
        for name in ("medium", "unknown", "person", "hard")
    }
    assert found["medium"] == found["unknown"] == found["person"] != found["hard"]


@pytest.mark.parametrize(
    ("asked", "by_total"),
    [
        ({"opponent": "person"}, True),
        ({"opponent": "hard"}, False),
        ({"opponent": "hard", "goal": "points"}, True),
        ({"goal": "points"}, True),
        ({"goal": "points", "scores": (118, 118)}, True),
    ],
)
def test_the_points_goal_counts_the_pegging(asked, by_total):
    advice = crib.advise_discard("5-5-6-7-J-Q", True, exact=True, **asked)
    points = [option.mean + by_total * option.pegging for option in advice.options]
    assert points == sorted(points, reverse=True)
    assert [card.rank for card in advice.options[0].cards] == ([10, 11] if by_total else [5, 6])
    assert advice.goal == ("points" if by_total else None)


def test_a_view_may_come_over_the_wire():
    for view in (crib.Game(1).view(0), seen(some_of_each(24)[0])):
        sent = json.loads(json.dumps(view.as_dict()))
        assert crib.advise(sent, seed=1) == crib.advise(view, seed=1)
    with pytest.raises(crib.CribError, match="needs the field 'dealer'"):
        crib.advise({"hand": "5H"})


def test_a_deep_lay_says_how_far_from_equilibrium_it_stopped():
    asked = {"threw": "K Q", "starter": "8", "played": "4", "dealer": True, "scores": (117, 116)}
    deep, normal = (crib.advise_play("A-3-6-9", **asked, effort=e) for e in ("deep", "normal"))
    assert 0 < deep.exploitability <= 0.004
    assert normal.exploitability is None


def test_a_deep_lay_solves_nothing_until_the_end_is_within_a_deal():
    asked = {"threw": "K Q", "starter": "8", "played": "4 3 2 9", "dealer": False, "effort": "deep"}
    far, near = (crib.advise_play("A-2-4-6", **asked, scores=(85, n)) for n in (90, 91))
    assert far.exploitability is None
    assert near.exploitability >= 0


def test_a_deep_lead_does_not_count_on_surprising_the_opponent():
    # Hard seldom leads the 9 or the king from these, which would fool one who relied on that.
    case = next(c for c in read_cases("endgame/120-120.jsonl")[1:] if "389K" in c["keeps"])
    known = {"threw": "7S QS", "starter": case["starter"], "scores": case["scores"]}
    advice = crib.advise_play(case["hand"], **known, dealer=False, opponent="hard", effort="deep")
    found = {str(option.cards[0])[0]: option.win for option in advice.options}
    assert found == pytest.approx(case["leads"], abs=0.04)
    assert next(iter(found)) == "8"
