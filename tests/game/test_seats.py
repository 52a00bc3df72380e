"""What one seat is told, and what it may do."""

import json
import pickle
import random
import re
from collections import Counter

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
    for game in positions([seat], target=61):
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


@pytest.mark.parametrize("counting", ["auto", "manual", "muggins"])
def test_nothing_that_a_seat_is_given_names_a_card_that_it_may_not_know(counting):
    for seed in range(12):
        game, chance = crib.Game(seed, target=61, counting=counting), random.Random(seed)
        while game.turn is not None:
            seat, phase, mark = game.turn, game.phase, len(game.events)
            if phase == "discard":
                seat = chance.choice([one for one in (0, 1) if not game.view(one).threw])
                choice = chance.sample(game.view(seat).hand, 2)
            else:
                choice = chance.choice(game.view(seat).legal or range(8))
            returned = getattr(game, phase)(choice, seat=seat)
            assert returned == game.events_for(seat)[mark:]
            for place, event in enumerate(returned, mark + 1):
                assert cards_in(event.as_dict()) <= known_to(seat, game.events[:place])
            assert cards_in(game.view(seat).as_dict()) <= known_to(seat, game.events)


def known_to(seat, events):
    """Its own six in the latest deal, and the cards that have been put face up since."""
    dealt, *since = this_deal(events)
    public = [event.as_dict() for event in since if isinstance(event, Laid | Shown | Turned)]
    return {*map(str, dealt.hands[seat])} | cards_in(public)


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


def test_either_seat_may_throw_first():
    deal = crib.Deal("7C 8C 9D KH 2S 3S", "8D 5H 5S QC AD 4H", starter="JC")
    usual, other = (crib.Game(deals=[deal], dealer=1) for _ in range(2))
    usual.discard("2S 3S"), usual.discard("AD 4H")
    assert other.discard("AD 4H", seat=1) == (Threw(seat=1, cards=usual.view(1).threw),)
    assert (other.turn, other.view(0).opponent_cards, other.view(1).starter) == (0, 4, None)
    with pytest.raises(crib.IllegalMoveError, match="seat 1 has already thrown"):
        other.discard("5H 5S", seat=1)
    other.discard("2S 3S")
    assert (other.turn, other.scores) == (0, (0, 2))
    assert [other.view(seat) for seat in (0, 1)] == [usual.view(seat) for seat in (0, 1)]
    assert pickle.loads(pickle.dumps(other)).events == other.events


def refusal(method, cards, **options):
    with pytest.raises(crib.IllegalMoveError) as raised:
        method(cards, **options)
    return str(raised.value)


def test_no_error_tells_the_other_seat_anything_about_a_hand():
    for game in positions([1]):
        waiting, view = 1 - game.turn, game.view(game.turn)
        own = game.view(waiting).hand
        for card in map(crib.Card, range(52)):
            if game.phase == "discard" and card not in own:
                cards = [card, own[0]]
                assert cards_in(refusal(game.discard, cards)) == {*map(str, cards)}
                named = cards_in(refusal(game.discard, cards, seat=waiting))
                assert named <= {*map(str, [card, *own])}
            elif game.phase == "play":
                assert refusal(game.play, card, seat=waiting) == f"it is not seat {waiting}'s turn"
                if card not in view.legal:
                    message = refusal(game.play, card)
                    assert cards_in(message) == {str(card)}
                    assert ("past 31" in message) == (view.count + card.value > 31)


def test_fresh_seeds_have_53_bits():
    assert max(crib.Game().seed for _ in range(100)).bit_length() == 53


def test_advice_on_a_view_is_that_of_the_oracle_that_is_due():
    game, asked = crib.Game(2, dealer=1, scores=(90, 100)), {"dealer": False, "seed": 1}
    view = game.view(0)
    assert crib.advise(view, seed=1) == crib.advise_discard(view.hand, scores=(90, 100), **asked)
    game.discard(view.hand[:2])
    with pytest.raises(crib.CribError, match="has thrown"):
        crib.advise(game.view(0))
    game.discard(game.view(1).hand[:2])
    view = game.view(0)
    plain = crib.advise_play(view.kept, threw=view.threw, starter=view.starter, **asked)
    assert crib.advise(view, seed=1, scores=None) == plain
    with pytest.raises(crib.CribError, match="not its turn"):
        crib.advise(game.view(1))


def test_a_game_from_a_view_gives_that_view():
    for number, game in enumerate(positions(range(4), target=61)):
        for seat in (0, 1):
            assert crib.Game.from_view(game.view(seat), seed=number).view(0) == game.view(seat)


def test_a_game_from_a_view_deals_the_hidden_cards_evenly_among_those_that_fit_the_goes():
    deal = crib.Deal("KC 5D AC AD 2C 2D", "QH 8S 9H 9S 3C 3D", "6H")
    game = crib.Game(deals=[deal], dealer=1)
    game.discard("2C 2D"), game.discard("3C 3D")
    for card in ("KC", "QH", "5D"):
        game.play(card)
    guesses = [crib.Game.from_view(game.view(0), seed).view(1) for seed in range(600)]
    held = Counter(card for view in guesses for card in view.hand)
    assert held.keys() == {*range(24, 52)} - {*game.view(0).played}
    mean = held.total() / len(held)
    assert sum((times - mean) ** 2 / mean for times in held.values()) < 55
    assert min(card.value for view in guesses for card in view.threw) == 1


def test_a_game_from_a_view_plays_to_the_end_and_pickles():
    view = list(map(crib.Game.copy, positions([1])))[15].view(1)
    game = crib.Game.from_view(view, seed=1)
    games = game, pickle.loads(pickle.dumps(game)), crib.Game.from_view(view, seed=1)
    for one in games:
        while one.phase != "over":
            move(one, crib.player("medium"))
    assert games[0].events == games[1].events == games[2].events
    assert pickle.loads(pickle.dumps(game)).events == game.events


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"count": 30}, "its count is 30"),
        ({"scores": (0, 0)}, "less than"),
        ({"kept": ()}, "keeps 4 cards"),
    ],
)
def test_an_impossible_view_makes_no_game(fields, cause):
    game = crib.Game(deals=[crib.Deal(range(6), range(6, 12), "JC")], dealer=1)
    game.discard([0, 1]), game.discard([6, 7]), game.play(2)
    with pytest.raises(crib.CribError, match=cause):
        crib.Game.from_view(crib.View(**vars(game.view(1)) | fields))
