"""Views and events are built when first read, and nobody can tell."""

import copy
import gc
import pickle

import pytest
from support import move

import crib


def test_views_and_events_read_late_are_those_read_at_once():
    def played(read):
        game, kept = crib.Game(3), []
        while game.phase != "over":
            kept += [read(game.view(0)), read(move(game, crib.player("random")))]
        return list(map(repr, kept))

    assert played(lambda thing: thing) == played(copy.deepcopy)


def test_a_moves_events_act_as_a_tuple():
    game = crib.Game(3)
    before = game.events
    events = move(game, crib.player("random"))
    plain = game.events[len(before) :]
    assert isinstance(events, tuple)
    assert (events, hash(events), repr(events)) == (plain, hash(plain), repr(plain))
    assert (before + events, events + events, events[:1]) == (game.events, plain * 2, plain[:1])
    assert (events * 2, 2 * events) == (plain * 2, plain * 2)
    assert type(pickled(events)) is tuple
    gathered = same = []
    gathered += events
    assert same == [*plain]
    match events:
        case [crib.events.Threw(seat=seat)]:
            assert seat == 1 - game.dealer
        case _:
            pytest.fail("it is not a sequence")


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("read", [vars, repr, hash, copy.copy, pickled, crib.View.as_dict])
def test_a_view_is_whole_however_it_is_first_read(read):
    game = crib.Game(3)
    for _ in range(5):
        move(game, crib.player("random"))
    made = crib.View(**{name: getattr(game.view(0), name) for name in crib.View.__annotations__})
    assert read(game.view(0)) == read(made)


def test_an_unread_view_is_read_only_and_does_not_lead_to_the_game():
    view = crib.Game(3).view(0)
    assert not any(isinstance(held, crib._core.State) for held in gc.get_referents(view))
    with pytest.raises(AttributeError, match="read-only"):
        view.count = 5
