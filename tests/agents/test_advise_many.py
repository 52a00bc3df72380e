import signal
import threading

import numpy as np
import pytest
from support import move, views

import crib

LATE = [
    view
    for phase in ("discard", "play")
    for view in views(phase, ["easy"] * 2, [1], scores=(85, 95))
]
ROWS = np.array([view.observation() for view in LATE])


def by_card(options, picked=()):
    wins = np.full(52, np.nan)
    for option in options:
        if {*picked} <= {*option.cards}:
            cards = [*{*option.cards} - {*picked}]
            wins[cards] = np.fmax(wins[cards], option.win)
    return wins


@pytest.mark.parametrize(
    ("options", "step"),
    [({"effort": "quick", "opponent": "hard"}, 1), ({"effort": "normal", "opponent": "person"}, 7)],
)
def test_the_chances_are_those_of_advise(options, step):
    wins = crib.advise_many(ROWS[::step], workers=2, **options)
    expected = [by_card(crib.advise(view, samples=1, **options).options) for view in LATE[::step]]
    assert wins.dtype == np.float32
    np.testing.assert_allclose(wins, expected, atol=2e-7)


def test_the_second_card_of_a_throw_gets_the_chance_of_that_throw():
    games = crib.Games(1, 1, scores=(100, 95))
    game = crib.Game(int(games.seeds[0]), scores=(100, 95))
    view = game.view(game.turn)
    games.step([view.hand[2]])
    options = crib.advise(view).options
    expected = by_card(options, [view.hand[2]])
    np.testing.assert_allclose(crib.advise_many(games.observe())[0], expected, atol=2e-7)


def test_just_the_legal_cards_get_a_chance():
    games, rng = crib.Games(30, 1, target=61, scores=(40, 45)), np.random.default_rng(1)
    for _ in range(24):
        assert (np.isnan(crib.advise_many(games.observe(), effort="quick")) != games.legal).all()
        games.step((rng.random((30, 52)) + games.legal).argmax(1))


def test_any_layout_of_integers_is_read():
    wins = crib.advise_many(ROWS[:4])
    for rows in (ROWS[:4].tolist(), np.asfortranarray(ROWS[:4], ">i4")):
        np.testing.assert_array_equal(crib.advise_many(rows), wins)
    assert crib.advise_many([]).shape == (0, 52)


def after(lays):
    deal = crib.Deal("7C 8C 9D KH 2S 3S", "8D 5H 5S QC AD 4H", "6C")
    game = crib.Game(deals=[deal], dealer=1)
    for cards in ("2S 3S", "AD 4H", *lays.split()):
        game.move(cards)
    return game


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({0: 1}, "its cards are not those of one seat"),
        ({275: 100}, "its target must be 61 or 121"),
        ({273: 121}, "both scores must be below"),
        ({156 + crib.Card("7C"): 2}, "each number once"),
        ({156 + crib.Card("7C"): 2, 208 + crib.Card("8D"): 1}, "could not have been laid"),
        ({268: 14}, "place 268 holds 14, but .* would have 15"),
        ({260: 1}, "place 260 holds 1, but .* would have 0"),
        ({268: 256 + 15}, "place 268 holds 271, which is not from 0 to 255"),
        (dict.fromkeys(range(276), 0), "all zeros"),
    ],
)
def test_a_bad_observation_is_refused_with_its_row_and_cause(changes, cause):
    rows = np.array([after("7C 8D").view(0).observation()] * 2, int)
    rows[1, [*changes]] = [*changes.values()]
    with pytest.raises(crib.CribError, match=f"observation 1: .*{cause}"):
        crib.advise_many(rows)


def test_a_seat_that_is_not_to_lay_is_refused():
    for seed in range(10):
        game = crib.Game(seed, target=61)
        while game.phase != "over":
            if game.phase == "play":
                with pytest.raises(crib.CribError, match=r"to move|not its turn"):
                    crib.advise_many([game.view(1 - game.turn).observation()])
            move(game, crib.player("random"))


def test_a_spoiled_observation_is_refused_or_gets_chances_for_its_hand():
    rng, answered = np.random.default_rng(1), 0
    for row in ROWS[rng.integers(len(ROWS), size=1000)]:
        one, other = rng.choice(np.flatnonzero(row)), rng.integers(276)
        row[[one, other]] = row[[other, one]]
        try:
            (wins,) = crib.advise_many([row], effort="quick")
        except crib.CribError:
            continue
        answered += 1
        assert row[:52][~np.isnan(wins)].all()
        assert 0 <= np.nanmin(wins) <= np.nanmax(wins) <= 1
    assert 0 < answered < 500


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_a_long_batch(workers):
    rows, threads = np.tile(ROWS[0], (20_000, 1)), threading.active_count()
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            crib.advise_many(rows, effort="deep", workers=workers)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
    assert threading.active_count() <= threads
