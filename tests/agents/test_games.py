from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import crib


def at_random(legal, rng):
    return (rng.random(legal.shape) + legal).argmax(axis=1)


def documented_observation(view, picked):
    """The layout of docs/agents.md, from a view and the first card of a throw."""
    row = np.zeros(276, np.uint8)
    row[[card for card in view.hand if card not in picked]] = 1
    row[[52 + card for card in (*view.threw, *picked)]] = 1
    if view.starter:
        row[104 + view.starter] = 1
    laid = 0
    for step in view.history:
        if step.card:
            laid += 1
            row[(156 if step.mine else 208) + step.card] = laid
        else:
            row[260 + laid - 1] = 1
    to_throw = 2 - len(view.threw) - len(picked)
    row[268:273] = view.count, len(view.pile), to_throw, view.opponent_cards, view.dealer
    row[273:] = *view.scores, view.target
    return row.tolist()


class Replay:
    """Follows one of the games through `Game`."""

    def __init__(self, seed, opponent, **terms):
        self.game, self.picked = crib.Game(int(seed), **terms), []
        self.opponent = opponent and crib.player(opponent, seed=int(seed))
        self.let_opponent_move()

    def let_opponent_move(self):
        game = self.game
        while self.opponent and game.turn == 1:
            getattr(game, game.phase)(getattr(self.opponent, game.phase)(game.view(1)))

    def step(self, card):
        self.picked.append(card)
        if self.game.phase == "play" or len(self.picked) == 2:
            getattr(self.game, self.game.phase)(self.picked)
            self.picked = []
            self.let_opponent_move()
        return {None: 0, 0: 1, 1: -1}[self.game.winner]


@pytest.mark.parametrize(
    ("opponent", "terms"),
    [
        (None, {}),
        (None, {"target": 61, "scores": (60, 58)}),
        ("random", {}),
        ("medium", {"scores": (90, 112)}),
        ("hard", {"target": 61}),
    ],
)
def test_the_games_are_those_of_game_and_observations_those_of_its_views(opponent, terms):
    games, rng = crib.Games(6, 1, opponent=opponent, **terms), np.random.default_rng(1)
    replays, ended = [Replay(seed, opponent, **terms) for seed in games.seeds], []
    while len(ended) < 12:
        legal, seen = games.legal, [games.observe(seat) for seat in (0, 1)]
        assert games.turn.tolist() == [replay.game.turn for replay in replays]
        assert (games.observe() == np.where(games.turn[:, None], seen[1], seen[0])).all()
        for n, replay in enumerate(replays):
            turn, picked = replay.game.turn, replay.picked
            view, other = replay.game.view(turn), replay.game.view(1 - turn)
            assert {*np.flatnonzero(legal[n])} == {*(view.legal or view.hand)} - {*picked}
            assert seen[turn][n].tolist() == documented_observation(view, picked)
            assert seen[1 - turn][n].tolist() == documented_observation(other, [])
            assert other.observation().tolist() == seen[1 - turn][n].tolist()
            assert picked or view.observation().tolist() == seen[turn][n].tolist()
        cards = at_random(legal, rng)
        results = games.step(cards)
        assert results.tolist() == [r.step(card) for r, card in zip(replays, cards, strict=True)]
        for n in np.flatnonzero(results):
            ended.append(replays[n].game.seed)
            replays[n] = Replay(games.seeds[n], opponent, **terms)
    assert len(set(ended)) == len(ended)


def test_a_games_deals_do_not_depend_on_how_many_are_beside_it():
    assert (crib.Games(3, 5).observe() == crib.Games(50, 5).observe()[:3]).all()
    assert (crib.Games(3, 5).seeds != crib.Games(3, 6).seeds).all()


def test_the_arrays_have_the_stated_types():
    games = crib.Games(3, 1)
    arrays = games.turn, games.legal, games.observe(), games.step(games.legal.argmax(axis=1))
    assert [(array.shape, array.dtype.name) for array in arrays] == [
        ((3,), "int8"),
        ((3, 52), "bool"),
        ((3, 276), "uint8"),
        ((3,), "int8"),
    ]


def test_a_refused_step_changes_no_game():
    games = crib.Games(3, 1)
    before, cards = games.observe(), games.legal.argmax(axis=1)
    with pytest.raises(crib.IllegalMoveError, match="is not legal in game 2"):
        games.step([*cards[:2], games.legal[2].argmin()])
    shapes = cards[:2], [cards], cards[:, None], [0, [1], 2], range(10**18), None, "5H ", 5
    for junk in (*shapes, cards + 256, cards - 256, cards / 1, [2**70] * 3, [True] * 3):
        with pytest.raises(crib.CribError, match="a step takes 3 card numbers"):
            games.step(junk)
    assert (games.observe() == before).all()


def test_a_card_cannot_be_thrown_twice():
    games = crib.Games(1, 1)
    card = games.legal.argmax(axis=1)
    games.step(card)
    with pytest.raises(crib.IllegalMoveError):
        games.step(card)


def test_of_threads_that_race_to_take_one_step_only_one_does():
    games = crib.Games(50_000, 1)
    cards = games.legal.argmax(axis=1)
    with ThreadPoolExecutor(4) as pool:
        steps = [pool.submit(games.step, cards) for _ in range(4)]
    assert sum(step.exception() is None for step in steps) == 1
