import subprocess
import sys

import numpy as np
import pytest

import crib

pytest.importorskip("gymnasium")
pettingzoo_tests = pytest.importorskip("pettingzoo.test")


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against masks in observations
def test_pettingzoos_own_tests_pass():
    pettingzoo_tests.api_test(crib.envs.cribbage(), num_cycles=1000)
    pettingzoo_tests.seed_test(crib.envs.cribbage)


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
