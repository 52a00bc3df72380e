"""What one seat is told, and what it may do."""

import json
import re

import pytest
from support import move

import crib
from crib.events import Dealt, Go, Laid, Scored, Shown, Threw, Turned


def cards_in(value):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", json.dumps(value)))


def this_deal(events):
    return events[max(n for n, event in enumerate(events) if isinstance(event, Dealt)) :]


def positions(seeds, **options):
    for seed in seeds:
        game, player = crib.Game(seed, **options), crib.player("random", seed=seed)
        while game.phase != "over":
            yield game
            move(game, player)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seats_events_name_only_the_cards_that_it_has_seen(seat):
    for game in positions(range(3)):
        seen = set()
        told = game.events_for(seat)
        for whole, event in zip(game.events, told, strict=True):
            if isinstance(whole, Dealt):
                seen = {*map(str, whole.hands[seat])}
                assert (event.hands[seat], event.hands[1 - seat]) == (whole.hands[seat], ())
            elif isinstance(whole, Threw) and whole.seat != seat:
                assert event == Threw(seat=whole.seat, cards=())
            else:
                assert event == whole
            if isinstance(whole, Laid | Shown | Turned | crib.events.Cut):
                seen |= cards_in(whole.as_dict())
            assert cards_in(event.as_dict()) <= seen


def test_a_seats_events_do_not_count_a_hand_that_it_may_call_muggins_on():
    game = crib.Game(1, counting="muggins")
    while game.phase != "claim":
        move(game, crib.player("medium"))
    claimer = game.turn
    game.claim(0)
    own, other = game.events_for(claimer)[-1], game.events_for(1 - claimer)[-1]
    assert isinstance(own, Scored)
    assert own.calls
    assert other == Scored(**vars(own) | {"calls": ()})


def test_an_event_as_json_names_its_type():
    assert Go(seat=1).as_dict() == {"type": "Go", "seat": 1}


def test_a_views_history_tells_the_lays_and_goes():
    goes = 0
    for game in positions(range(20)):
        told = [event for event in this_deal(game.events) if isinstance(event, Laid | Go)]
        goes += any(isinstance(event, Go) for event in told)
        for seat in (0, 1):
            steps = [(step.mine, step.card) for step in game.view(seat).history]
            assert steps == [(one.seat == seat, getattr(one, "card", None)) for one in told]
    assert goes > 100


def test_a_player_in_a_match_gets_the_history_too():
    goes = set()

    class Watcher:
        def discard(self, view):
            return view.hand[:2]

        def play(self, view):
            assert tuple(step.card for step in view.history if step.card) == view.played
            goes.update(step.mine for step in view.history if step.card is None)
            return view.legal[0]

    crib.match(Watcher(), "random", games=10, seed=1, workers=1)
    assert goes == {False, True}
