import copy
import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

import crib

gymnasium = pytest.importorskip("gymnasium")
pettingzoo_tests = pytest.importorskip("pettingzoo.test")
pytest.importorskip("crib.envs")  # which registers the environment


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against masks in observations
def test_pettingzoos_own_tests_pass():
    pettingzoo_tests.api_test(crib.envs.cribbage(), num_cycles=1000)
    pettingzoo_tests.seed_test(crib.envs.cribbage)
    pettingzoo_tests.render_test(crib.envs.cribbage)


def test_the_reward_goes_to_the_winner_of_that_game():
    env, winners = crib.envs.cribbage(target=61), set()
    for seed in range(6):
        env.reset(seed=seed)
        games, result, rewards = crib.Games(1, seed, target=61), 0, {}
        for agent in env.agent_iter():
            seen, rewards[agent], is_over, _, _ = env.last()
            if is_over:
                assert not seen["observation"].any()
                env.step(None)
            else:
                assert agent == f"player_{games.turn[0]}"
                assert (seen["observation"] == games.observe()[0]).all()
                env.step(seen["action_mask"].argmax())
                (result,) = games.step([seen["action_mask"].argmax()])
        assert rewards == {"player_0": result, "player_1": -result}
        winners.add(result)
    assert winners == {1, -1}


def test_a_reset_without_a_seed_deals_afresh_and_follows_from_the_last_seed():
    def hands():
        env, dealt = crib.envs.cribbage(), []
        for seed in (1, None, None):
            env.reset(seed=seed)
            dealt.append(env.observe("player_0")["observation"].tobytes())
        return dealt

    assert hands() == hands()
    assert len(set(hands())) == 3


def test_the_vector_environment_steps_games_and_takes_gymnasiums_wrappers():
    from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

    env = DictInfoToList(RecordEpisodeStatistics(crib.envs.cribbage_vector(8, opponent="random")))
    games, episodes = crib.Games(8, 1, opponent="random"), 0
    seen, _ = env.reset(seed=1)
    for _ in range(200):
        assert seen in env.observation_space
        assert (seen["observation"] == games.observe()).all()
        cards = seen["action_mask"].argmax(axis=1)
        seen, rewards, ended, cut_short, infos = env.step(cards)
        assert rewards.tolist() == games.step(cards).tolist()
        assert ended.tolist() == (rewards != 0).tolist()
        assert not cut_short.any()
        for n in np.flatnonzero(ended):
            assert infos[n]["final_obs"] in env.single_observation_space
            episodes += 1
    assert episodes >= 16


def test_without_the_extra_the_error_names_it():
    code = "import sys, crib; sys.modules['pettingzoo'] = None; crib.envs.cribbage()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install 'crib-engine[rl]'" in done.stderr


def test_the_single_environment_passes_gymnasiums_checks_and_plays_the_games():
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make("crib/Cribbage-v0"))
    env = gymnasium.make("crib/Cribbage-v0", opponent="easy", target=61, render_mode=None)
    games, (seen, _), reward = crib.Games(1, 5, opponent="easy", target=61), env.reset(seed=5), 0
    while not reward:
        assert (seen == games.observe()[0]).all()
        card = env.action_masks().argmax()
        seen, reward, is_over, _, _ = env.step(card)
        assert (reward, is_over) == (games.step([card])[0], reward != 0)
    env.reset()
    _, reward, is_over, _, info = env.step(env.action_masks().argmin())
    assert (reward, is_over, info["illegal"]) == (-1, True, True)


def test_both_masks_sample_legal_cards_under_wrappers():
    env = gymnasium.make("crib.envs:crib/Cribbage-v0", max_episode_steps=500)
    (_, info), is_over = env.reset(seed=1), False
    while not is_over:
        masks = info["action_mask"], env.get_wrapper_attr("action_masks")()
        assert (masks[0].dtype, masks[1].dtype) == (np.int8, np.bool_)
        assert (masks[0] == masks[1]).all()
        assert masks[0][env.action_space.sample(masks[0])]
        _, _, is_over, _, info = env.step(env.action_space.sample(masks[1]))
        assert "illegal" not in info


@pytest.mark.parametrize("make", [gymnasium.make, partial(gymnasium.make_vec, num_envs=2)])
def test_seeds_follow_gymnasiums_conventions(make):
    def deals(env, seed=None):
        return [env.reset(seed=seed)[0].tobytes(), env.reset()[0].tobytes()]

    env = make("crib/Cribbage-v0")
    first, own = deals(env), env.np_random_seed
    assert first[0] != first[1]
    assert deals(env, own) == deals(make("crib/Cribbage-v0"), own) == first
    assert deals(env, np.int64(0)) == deals(env, 0) != first
    assert env.np_random_seed == 0
    runs = []
    for seed in (1, 1, 2):
        env.np_random = np.random.default_rng(seed)
        runs.append(deals(env))
    assert runs[0] == runs[1] != runs[2]
    with pytest.raises(crib.CribError, match="seed must be"):
        env.reset(seed=-1)


def test_a_game_is_rendered_as_its_seat_sees_it(capsys):
    told, shown = (gymnasium.make("crib/Cribbage-v0", render_mode=m) for m in ("ansi", "human"))
    for env in (told, shown):
        env.reset(seed=1)
        for _ in range(3):
            env.step(env.action_masks().argmax())
    frame = "Dealer at 0-0; hand 4C 7D JH; threw AD 3C; starter KC; played 8H 3H 7H; count 18"
    assert told.render() == capsys.readouterr().out.splitlines()[3] == frame
    assert len(crib.envs.cribbage_vector(2, render_mode="ansi").render()) == 2
    with pytest.raises(crib.CribError, match="render_mode must be ansi or human"):
        crib.envs.cribbage(render_mode="rgb_array")


def test_make_vec_steps_in_the_core_and_behaves_as_single_environments_do():
    envs = gymnasium.make_vec("crib/Cribbage-v0", 3, opponent="easy")
    apart = gymnasium.make_vec("crib/Cribbage-v0", 3, "sync", opponent="easy")
    assert (envs.observation_space, envs.action_space) == (
        apart.observation_space,
        apart.action_space,
    )
    assert envs.metadata == apart.metadata
    games, (rows, info) = crib.Games(3, 1, opponent="easy"), envs.reset(seed=1)
    assert (rows == games.observe()).all()
    cards = envs.action_space.sample(tuple(info["action_mask"]))
    games.step(cards)
    cards[1] = info["action_mask"][1].argmin()
    rows, rewards, ended, _, info = envs.step(cards)
    assert (rewards.tolist(), ended.tolist()) == ([0, -1, 0], [False, True, False])
    assert (rows == games.observe() * ~ended[:, None]).all()
    rows, rewards, ended, _, info = envs.step(info["action_mask"].argmax(1))
    assert not ended.any()
    assert info["action_mask"][1].sum() == 6
    assert rows[1, 273:].tolist() == [0, 0, 121]


def test_a_reset_in_the_next_step_plays_the_same_games_under_an_observation_wrapper():
    from gymnasium.wrappers.vector import FilterObservation

    env = crib.envs.cribbage_vector(1, target=61, autoreset_mode="NextStep")
    env, games = (
        FilterObservation(env, ["action_mask"]),
        crib.Games(1, 1, opponent="medium", target=61),
    )
    (seen, _), ends = env.reset(seed=1), 0
    while ends < 3:
        assert (seen["action_mask"] == games.legal).all()
        cards = seen["action_mask"].argmax(1)
        seen, rewards, ended, _, _ = env.step(cards)
        assert rewards == games.step(cards)
        if ended[0]:
            assert not seen["action_mask"].any()
            seen, rewards, ended, _, _ = env.step([0])
            assert (rewards[0], ended[0]) == (0, False)
            ends += 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_the_environments_copy(clone):
    single, turns, vector = (
        crib.envs.cribbage_single(),
        crib.envs.cribbage(),
        crib.envs.cribbage_vector(2),
    )
    assert b"crib._" not in pickle.dumps((single, turns, vector))
    single.reset(seed=1), turns.reset(seed=1)
    cards = vector.reset(seed=1)[0]["action_mask"].argmax(1)
    np.testing.assert_equal(clone(vector).step(cards), vector.step(cards))
    np.testing.assert_equal(clone(single).step(cards[0]), single.step(cards[0]))
    np.testing.assert_equal(clone(turns).last(), turns.last())
