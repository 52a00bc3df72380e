"""Environments for Gymnasium and PettingZoo. They need the `rl` extra."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crib import _core
from crib._cards import PACK, text_of
from crib._checks import TARGETS, as_integer, check_choice, check_seed
from crib._errors import CribError, IllegalMoveError, shown
from crib._stepping import Games

try:
    from gymnasium import Env, register, spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: pip install 'crib-engine[rl]'", name=error.name) from None

__all__ = ["cribbage", "cribbage_single", "cribbage_vector"]

_AGENTS = ("player_0", "player_1")
_AUTORESETS = (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP, "SameStep", "NextStep")
_RENDERING: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}


class Discrete(spaces.Discrete[np.int64]):
    """It samples by a mask of bools, which `action_masks` gives, as well as by one of int8."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


def _row_space() -> spaces.Space[Any]:
    return spaces.Box(0, max(TARGETS), (_core.OBSERVATION_SIZE,), np.uint8)


def _masked_row_space() -> spaces.Space[Any]:
    return spaces.Dict(observation=_row_space(), action_mask=spaces.Box(0, 1, (52,), np.int8))


def _frame(row: NDArray[np.uint8]) -> str:
    """What a seat knows, as a line of text."""
    held, threw, starter, mine, theirs = row[:260].reshape(5, 52)
    parts = {"hand": held, "threw": threw, "starter": starter, "played": mine + theirs}
    words = [f"{'Dealer' if row[272] else 'Pone'} at {row[273]}-{row[274]}"]
    for name, places in parts.items():
        if cards := sorted(np.flatnonzero(places).tolist(), key=places.tolist().__getitem__):
            words.append(f"{name} {text_of(PACK[card] for card in cards)}")
    return "; ".join([*words, f"count {row[268]}"]) if row.any() else "The game is over."


def _check_seed(seed: object) -> int | None:
    """Gymnasium's own seeds have 128 bits."""
    number = as_integer(seed)
    if seed is not None and (number is None or number < 0):
        raise CribError(f"seed must be a whole number from 0 up, not {shown(seed)}")
    return number


def _seed_from(env: "CribbageSingleEnv | CribbageVectorEnv", given: int | None) -> int | None:
    """The first game follows from `np_random_seed`, or all from a generator that was put in."""
    if env.np_random_seed == -1:
        return int(env.np_random.integers(2**63))
    return env.np_random_seed if env._seed is None else given


class _Games:
    """What the environments share: their games, their seeds and their rendering."""

    render_mode: str | None = None
    _opponent: str | None = None
    _seed: int | None = None
    _is_over: Any = False  # a game that has ended shows zeros, though the next has begun

    def __init__(self, size: int, opponent: Any, target: int, render_mode: str | None) -> None:
        if opponent is None and not isinstance(self, AECEnv):
            raise CribError("this environment needs an opponent; crib.Games plays itself")
        self._games = Games(size, opponent=opponent, target=target)
        self._opponent, self._target = opponent, target
        if render_mode is not None:
            self.render_mode = check_choice("render_mode", render_mode, _RENDERING["render_modes"])

    def _start(self, seed: int | None) -> None:
        """A reset without a seed follows from the one before, so one seed fixes a whole run."""
        if seed is None and self._seed is not None:
            seed = _core.random_number(self._seed, 2**63)  # far from the games' own counters
        self._seed, self._is_over = check_seed(seed and seed % 2**64), False
        size = len(self._games)
        self._games = Games(size, self._seed, opponent=self._opponent, target=self._target)

    def _seen(self, seat: int | None = None) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
        rows, masks = self._games.observe(seat), self._games.legal.view(np.int8)
        rows[self._is_over] = masks[self._is_over] = 0
        return rows, masks

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """With `ansi`, a line of text for each game; `human` prints them."""
        frames = () if self.render_mode is None else tuple(map(_frame, self._seen()[0]))
        if self.render_mode == "ansi":
            return frames if isinstance(self, VectorEnv) else frames[0]
        for frame in frames:
            print(frame)


class CribbageEnv(_Games, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment: one game between `player_0` and `player_1`, turn by turn."""

    metadata = _RENDERING | {"name": "cribbage_v0", "is_parallelizable": False}

    def __init__(self, *, target: int = 121, render_mode: str | None = None) -> None:
        super().__init__(1, None, target, render_mode)
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: _masked_row_space() for agent in _AGENTS}
        self.action_spaces = {agent: Discrete(len(PACK)) for agent in _AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._start(_check_seed(seed))
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[self._games.turn[0]]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        (row,), (mask,) = self._seen(_AGENTS.index(agent))
        return {"observation": row, "action_mask": mask * (agent == self.agent_selection)}

    def step(self, action: Any) -> None:
        if self._is_over:
            self._was_dead_step(action)
            return
        if result := int(self._games.step([action])[0]):
            self._is_over = True
            self.rewards = {_AGENTS[0]: float(result), _AGENTS[1]: float(-result)}
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = _AGENTS[self._games.turn[0]]
        self._show()

    def close(self) -> None:
        """There is no window to close."""


class CribbageSingleEnv(_Games, Env[Any, Any]):
    """A Gymnasium environment: one game against a built-in player. An illegal card loses it."""

    metadata = _RENDERING

    def __init__(
        self, opponent: str = "medium", *, target: int = 121, render_mode: str | None = None
    ) -> None:
        super().__init__(1, opponent, target, render_mode)
        self.observation_space, self.action_space = _row_space(), Discrete(len(PACK))

    def action_masks(self) -> NDArray[np.bool_]:
        """(52,): the cards that may be thrown or laid."""
        legal: NDArray[np.bool_] = self._games.legal[0] & (not self._is_over)
        return legal

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=(seed := _check_seed(seed)))
        self._start(_seed_from(self, seed))
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        reward, fault = 0.0, {}
        try:
            if not self._is_over:
                reward = float(self._games.step([action])[0])
        except IllegalMoveError:  # trainers, and their checks, try cards without the mask
            reward, fault = -1.0, {"illegal": True}
        self._is_over |= bool(reward)
        row, info = self._observe()
        return row, reward, self._is_over, False, info | fault

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        self._show()
        rows, masks = self._seen()
        return rows[0], {"action_mask": masks[0]}


class CribbageVectorEnv(_Games, VectorEnv[Any, Any, Any]):
    """A Gymnasium vector environment: that many games against a built-in player."""

    def __init__(
        self,
        size: int,
        *,
        opponent: str = "medium",
        target: int = 121,
        autoreset_mode: object = "SameStep",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(size, opponent, target, render_mode)
        if not isinstance(autoreset_mode, str | AutoresetMode) or autoreset_mode not in _AUTORESETS:
            given = shown(autoreset_mode)
            raise CribError(f"autoreset_mode must be SameStep or NextStep, not {given}")
        self.metadata = _RENDERING | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.num_envs = len(self._games)
        self.single_observation_space = _masked_row_space()
        self.single_action_space = Discrete(len(PACK))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_is_over": state.pop("_have_ended", False)} | state)  # its name in 1.x

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise CribError("the games are reset all together, so reset_mask cannot be used")
        super().reset(seed=(seed := _check_seed(seed)))
        self._start(_seed_from(self, seed))
        return self._observe()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        results = self._move(actions)
        ended = results != 0
        finals: dict[str, Any] = {}
        if self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP:
            self._is_over = ended.copy()  # their next games wait, unseen, for one step
        elif ended.any():
            finals = {"final_obs": np.full(self.num_envs, None), "final_info": {}}
            finals |= {"_final_obs": ended.copy(), "_final_info": ended.copy()}
            for game in np.flatnonzero(ended):
                row, mask = np.zeros(_core.OBSERVATION_SIZE, np.uint8), np.zeros(52, np.int8)
                finals["final_obs"][game] = self._observation(row, mask)
        seen, info = self._observe()
        return seen, results.astype(np.float32), ended, np.zeros_like(ended), info | finals

    def _move(self, actions: Any) -> NDArray[np.int8]:
        return self._games._step_some(actions, self._is_over)

    def _observation(self, rows: Any, masks: Any) -> Any:
        return {"observation": rows, "action_mask": masks}

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        self._show()
        rows, masks = self._seen()
        info = {"action_mask": masks.copy(), "_action_mask": np.ones(self.num_envs, np.bool_)}
        return self._observation(rows, masks), info


class CribbageBatchEnv(CribbageVectorEnv):
    """What `gymnasium.make_vec` gives. It behaves as that many single environments would."""

    def __init__(self, num_envs: int, autoreset_mode: object = "NextStep", **options: Any) -> None:
        super().__init__(num_envs, autoreset_mode=autoreset_mode, **options)
        self.single_observation_space = _row_space()
        self.observation_space = batch_space(_row_space(), self.num_envs)

    def _move(self, actions: Any) -> NDArray[np.int8]:
        games, cards = self._games, self._games._read(actions)
        forfeited = ~(games.legal[np.arange(len(cards)), cards] | self._is_over)
        results: NDArray[np.int8] = games._step_some(cards, forfeited | self._is_over) - forfeited
        while forfeited.any():  # they are played out, so that the next games begin
            forfeited &= games._step_some(games.legal.argmax(axis=1), ~forfeited) == 0
        return results

    def _observation(self, rows: Any, masks: Any) -> Any:
        return rows


cribbage, cribbage_single, cribbage_vector = CribbageEnv, CribbageSingleEnv, CribbageVectorEnv
register(
    "crib/Cribbage-v0",
    "crib.envs:cribbage_single",
    vector_entry_point="crib.envs:CribbageBatchEnv",
    order_enforce=False,  # these two wrappers would hide `action_masks`
    disable_env_checker=True,
)
