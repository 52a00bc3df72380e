"""Spoils the arguments of every public function. Each call must answer rightly or say why not."""

import pickle
from collections import Counter
from decimal import Decimal
from inspect import signature
from itertools import count
from random import Random

import numpy as np
import pytest
import reference
from bots import Lowest
from support import move, views
from terminal import FORMATS

import crib

HUGE = 10**5000
CARD_LETTERS = "A23456789TJQK10xCDHScdhs♥♠\ufe0f go,;-\x00\ud800٣ß"
ODDITIES = [
    *(None, True, False, ..., object(), int, len, 1j, Decimal(5), b"5H", "", "hard ", "5H" * 600),
    *(-1, 52, 61, 121, 255, 256, 2**31, 2**32, 2**63, 2**64, -(2**64)),
    *(0.0, 5.0, float("nan"), float("inf"), {}, {0: 1, 1: 2}, range(10**18), memoryview(b"abcd")),
    *(np.int8(-1), np.uint64(5), np.float32(1), np.True_, np.str_("5H"), np.datetime64(5, "s")),
    *(np.array(5), np.array([]), np.array([1, 2]), np.array(["5H", "6H"]), np.zeros((2, 5), int)),
    *(np.ones((2, 2, 5), int), np.array([[None] * 5]), np.ma.masked, np.ma.masked_all(2, int)),
]
ORACLE = {"samples": 50, "exact": False, "seed": 1, "opponent": "medium", "scores": None}
THROW = {"hand": "5H 5C 6D 7S JH QD", "dealer": True, **ORACLE, "target": 121}
THROW |= {"goal": "win", "explain": False, "effort": "quick", "seconds": None}
LAY = {**THROW, "hand": "4H 5C 6D KS", "threw": "2C 9D", "starter": "8H", "played": "7S"}
SHOW = {"hand": [16, 17, 19, 42], "starter": 18, "crib": False}
START = {"target": 121, "scores": (115, 115), "seed": 1}
SOUND_CALLS = {
    "Card": {"card": "5H"},
    "Deal": {"first": range(6), "second": range(6, 12), "starter": 12},
    "Game": {**START, "deals": None, "dealer": None, "counting": "auto", "strict": False},
    "Games": {"size": 2, "seed": 1, "opponent": "easy", "target": 121, "scores": (0, 5)},
    "advise": {"view": crib.Game(1).view(0)},
    "advise_discard": THROW,
    "advise_discard_many": {
        **{"hands": [range(6)], "dealer": True, "opponent": "medium", "goal": "win"},
        **{"scores": None, "target": 121, "workers": 1, "effort": "quick"},
    },
    "advise_many": {
        **{"observations": crib.Games(1, 1).observe(), "effort": "quick"},
        **{"opponent": "hard", "workers": 1},
    },
    "advise_play": LAY,
    "judge_many": {
        **{"views": [crib.Game(1).view(0)], "moves": [crib.Game(1).view(0).hand[:2]]},
        **{"effort": "quick", "opponent": "hard", "workers": 1},
    },
    "count": SHOW,
    "match": {
        **{"first": "easy", "second": Lowest(), "games": 2, "workers": 1, **START},
        **{"sequential": False, "executor": None, "progress": None},
        **{"seconds": None, "records": None, "errors": False, "within": None},
        "effort": "quick",
    },
    "Program": {"command": "./bot", "move_seconds": 1},
    "replay": {"first": "easy", "second": Lowest(), "number": 2, **START},
    "round_robin": {
        **{"players": ["easy", "easy", Lowest()], "games": 2, "workers": 1, **START},
        **{"executor": None, "progress": None, "seconds": None, "records": None},
        **{"errors": False, "effort": "quick"},
    },
    "odds": {"scores": (95, 102), "dealer": True, "target": 121},
    "player": {"name": "easy", "seed": 1},
    "read_record": {"text": (FORMATS / "table-1.txt").read_text("utf-8")},
    "write_record": {"game": crib.Game(1), "names": ("Ann", "Bo")},
    "review": {
        "game": (FORMATS / "typed-1.txt").read_text("utf-8"),
        "seat": 0,
        "effort": "quick",
        "workers": 1,
    },
    "score": SHOW,
    "score_many": {"cards": [range(5)], "crib": False},
}


def several(chance, least, most, draw):
    return [draw() for _ in range(chance.randint(least, most))]


def atom(chance):
    return chance.choice(
        [
            *chance.choices(ODDITIES, k=2),
            chance.randint(-3, 130),
            crib.Card(chance.randrange(52)),
            "".join(chance.choices(CARD_LETTERS, k=chance.choice([1, 2, 5, 24]))),
            chance.choice([HUGE, count()]),
        ]
    )


def junk(chance):
    def row():
        return several(chance, 4, 7, lambda: chance.randint(-1, 52))

    makers = [
        *[lambda: atom(chance)] * 4,
        lambda: several(chance, 0, 9, lambda: chance.randrange(52)),
        lambda: several(chance, 0, 7, lambda: atom(chance)),
        lambda: (atom(chance), atom(chance)),
        lambda: several(chance, 0, 3, row),
    ]
    return chance.choice(makers)()


def oracle_options(chance):
    scores = tuple(chance.choice([*range(0, 61, 5), *range(110, 122)]) for _ in range(2))
    return {
        "samples": chance.randint(1, 20),
        "exact": chance.random() < 0.3,
        "seed": 1,
        "explain": chance.random() < 0.3,
        "opponent": chance.choice(["medium", "unknown", "hard"]),
        "scores": chance.choice([None, scores]),
        "target": chance.choice([121, 121, 61]),
        "effort": chance.choice(["quick"] * 4 + ["normal"]),
    }


def spoiled_view(chance):
    """A view, one of its fields, and a copy with junk or another view's value there."""
    view, other = chance.choices(VIEWS, k=2)
    field = chance.choice([*crib.View.__annotations__])
    value = chance.choice([getattr(other, field), junk(chance)])
    return view, field, crib.View(**{**vars(view), field: value})


def outcome(function, *arguments, **options):
    """The answer, or None after checking that the error is one short line."""
    try:
        return function(*arguments, **options)
    except crib.CribError as error:
        message = str(error)
    assert 10 < len(message) < 250
    assert message.isprintable()
    return None


def is_callers_affair(name, value):
    """A long job that was asked for, or a callback that will raise its own error."""
    if name == "progress":
        return callable(value)
    if name == "records":  # any text names a folder, which would be made
        return isinstance(value, str)
    return name in ("games", "samples") and isinstance(value, int) and 10**4 < value <= 10**12


def test_every_public_function_and_argument_is_covered():
    functions = {name for name in crib.__all__ if type(getattr(crib, name)).__name__ == "function"}
    assert functions <= SOUND_CALLS.keys()
    for name, sound in SOUND_CALLS.items():
        assert sound.keys() == signature(getattr(crib, name)).parameters.keys() - {"options"}
        assert getattr(crib, name)(**sound) is not None


@pytest.mark.parametrize("name", SOUND_CALLS)
def test_each_oddity_in_each_argument(name):
    function, sound, refused = getattr(crib, name), SOUND_CALLS[name], Counter()
    for field in sound:
        for oddity in [*ODDITIES, HUGE]:
            if not is_callers_affair(field, oddity):
                refused[field] += outcome(function, **{**sound, field: oddity}) is None
    assert min(refused.values()) > len(ODDITIES) / 2


@pytest.mark.parametrize("name", SOUND_CALLS)
def test_junk_in_several_arguments(name):
    sound = SOUND_CALLS[name]
    for chance in map(Random, range(150)):
        spoiled = {
            field: junk(chance) for field in chance.choices([*sound], k=chance.randint(1, 2))
        }
        if not any(is_callers_affair(*item) for item in spoiled.items()):
            answer = outcome(getattr(crib, name), **{**sound, **spoiled})
            assert name == "Games" or type(pickle.loads(pickle.dumps(answer))) is type(answer)


def test_five_numbers_are_scored_rightly_or_refused():
    for chance in map(Random, range(400)):
        cards, is_crib = (
            chance.choices([*range(-1, 53), *range(16, 24)], k=5),
            chance.random() < 0.5,
        )
        is_hand = len(set(cards) & set(range(52))) == 5
        expected = reference.show(cards[:4], cards[4], is_crib) if is_hand else None
        assert outcome(crib.score, cards[:4], cards[4], crib=is_crib) == expected
        many = outcome(crib.score_many, [cards], crib=is_crib)
        assert (None if many is None else many[0]) == expected


def test_any_order_of_play_gets_legal_advice_or_is_refused():
    answered = 0
    for chance in map(Random, range(500)):
        pack, asking = chance.sample(range(52), 13), oracle_options(chance)
        # Of every 15 cards played, 8 are from the hand and 6 unseen, and 1 is the starter.
        drawn = chance.choices([*pack[:4], *pack[:4], *pack[6:]], k=chance.randrange(10))
        position = {"threw": pack[4:6], "starter": pack[6]}
        position = {
            name: part if chance.random() < 0.75 else None for name, part in position.items()
        }
        position |= {"played": [*dict.fromkeys(drawn)], "dealer": chance.random() < 0.5}
        advice = outcome(crib.advise_play, pack[:4], **position, **asking)
        answered += advice is not None
        for option in advice.options if advice else ():
            assert position["starter"] not in drawn
            assert option.cards[0] in set(pack[:4]) - set(drawn)
            assert abs(option.mean) < 40
            assert option.win is None if asking["scores"] is None else 0 <= option.win <= 1
    assert answered > 30


def test_any_six_cards_at_any_score_get_sane_advice_or_are_refused():
    for chance in map(Random, range(150)):
        hand, asking = chance.choices([*range(52), *range(16, 24)], k=6), oracle_options(chance)
        advice = outcome(crib.advise_discard, hand, dealer=chance.random() < 0.5, **asking)
        is_sound = len(set(hand)) == 6 and max(asking["scores"] or [0]) < asking["target"]
        assert (advice is not None) == is_sound
        for option in advice.options if advice else ():
            assert set(option.cards) < set(hand)
            assert 0 <= option.hand <= 29
            assert 0 <= option.crib <= 29
            assert option.win is None if asking["scores"] is None else 0 <= option.win <= 1


VIEWS = [view for phase in ("discard", "play") for view in views(phase, ["easy"] * 2, [1])]


def test_a_player_moves_for_a_sound_view_and_for_a_spoiled_one_makes_a_legal_move_or_refuses():
    answered = 0
    for chance in map(Random, range(500)):
        view, field, spoiled = spoiled_view(chance)
        player = crib.player(chance.choice(["random", "easy", "medium", "oneply", "hard"]))
        choose = player.play if view.legal else lambda seen, own=player: own.discard(seen)[0]
        assert choose(view) in (view.legal or view.hand)
        if card := outcome(choose, spoiled):
            answered += 1
            assert card in crib.View.from_dict(spoiled).hand
            assert card in (view.legal or view.hand) or (field == "hand" and not view.legal)
    assert 50 < answered < 200


def test_a_spoiled_view_gets_advice_and_a_game_or_is_refused():
    answered = 0
    for chance in map(Random, range(150)):
        view, _, spoiled = spoiled_view(chance)
        assert crib.Game.from_view(view, seed=1).view(0) == view
        whole = outcome(crib.View.from_dict, spoiled)
        assert (outcome(spoiled.observation) is None) == (whole is None)
        if advice := outcome(crib.advise, spoiled, scores=None):
            answered += 1
            assert {*advice.options[0].cards} <= {*(whole.legal or whole.hand)}
        if game := outcome(crib.Game.from_view, spoiled, seed=1):
            assert game.view(0).hand == whole.hand
    assert 30 < answered < 90


@pytest.mark.parametrize("oddity", ODDITIES, ids=range(len(ODDITIES)))
def test_each_oddity_as_a_seat_or_a_step(oddity):
    game, games = crib.Game(1), crib.Games(2, 1)
    assert outcome(games.step, oddity) is None
    assert outcome(crib.Game.from_view, oddity) is None
    assert outcome(game.view, oddity) is outcome(game.events_for, oddity) is None
    if oddity is not None:
        assert outcome(games.observe, oddity) is None
        assert outcome(game.discard, game.view(0).hand[:2], seat=oddity) is None


@pytest.mark.parametrize("moves", range(13))
def test_a_refused_move_leaves_the_game_as_it_was(moves):
    game, chance = crib.Game(moves, counting="muggins"), Random(moves)
    for _ in range(moves):
        if game.phase in ("discard", "play"):
            move(game, Lowest())
        else:
            getattr(game, game.phase)(0)
    for method in [game.discard, game.play, game.claim, game.muggins, game.deal, game.view] * 8:
        before = game.events, game.view(0), game.view(1), game.phase
        if outcome(method, junk(chance)) is None:
            assert (game.events, game.view(0), game.view(1), game.phase) == before
