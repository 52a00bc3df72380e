"""Many games, stepped together in the core."""

import os
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._cards import PACK
from crib._checks import check_integer, check_scores, check_seed, check_target
from crib._errors import CribError, IllegalMoveError
from crib._hard_model import strategy_of
from crib._players import check_player
from crib._result import public

MOST_GAMES = 2**20
_PICKLE_FORMAT = 2  # the terms of format 1 have no scores


@public
class Games:
    """`size` games that each take one card a step, and start again when they end.

    With an `opponent`, a built-in player has seat 1, and every step is seat 0's. Every game starts
    at `scores`, which are by seat. Each array that comes out is new.
    """

    def __init__(
        self,
        size: int,
        seed: int | None = None,
        *,
        opponent: str | None = None,
        target: int = 121,
        scores: tuple[int, int] = (0, 0),
    ) -> None:
        self._size = check_integer("the number of games", size, 1, MOST_GAMES)
        seed, target, strategy = check_seed(seed), check_target(target), None
        start = check_scores(scores, target)
        if opponent is not None:
            opponent = check_player("the opponent", opponent)
            strategy = strategy_of(opponent)
        self._terms = {
            "size": self._size,
            "seed": seed,
            "opponent": opponent,
            "target": target,
            "scores": start,
        }
        self._slots = _core.Slots(self._size, seed, strategy, target, *start)
        self._locks: dict[int, Lock] = {}

    @property
    def _lock(self) -> Lock:
        """The core works without the GIL. A fork gets its own lock, as a copy may be held."""
        return self._locks.get(os.getpid()) or self._locks.setdefault(os.getpid(), Lock())

    def __len__(self) -> int:
        return self._size

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            places = [*map(self._slots.place, range(self._size))]
        return {"format": _PICKLE_FORMAT, "terms": self._terms, "places": places}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _PICKLE_FORMAT:
            raise CribError("a later release pickled these games: upgrade crib to open them")
        Games.__init__(self, **state["terms"])
        for number, place in enumerate(state["places"]):
            self._slots.restore(number, *place)

    @property
    def turn(self) -> NDArray[np.int8]:
        """(N,): the seat to move."""
        return self._filled(self._slots.turns, np.int8)

    @property
    def legal(self) -> NDArray[np.bool_]:
        """(N, 52): the cards that it may throw or lay."""
        return self._filled(self._slots.legal, np.bool_, len(PACK))

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """(N,): the seed with which `crib.Game` deals each game now under way."""
        return self._filled(self._slots.seeds, np.uint64)

    def observe(self, seat: int | None = None) -> NDArray[np.uint8]:
        """(N, 276): what that seat knows, by default the one on turn."""
        seat = -1 if seat is None else check_integer("seat", seat, 0, 1)
        return self._filled(partial(self._slots.observe, seat), np.uint8, _core.OBSERVATION_SIZE)

    def step(self, cards: ArrayLike) -> NDArray[np.int8]:
        """Moves one card in each game, so a throw takes two steps.

        An illegal card changes nothing, and nor does a step that Ctrl-C cuts short.
        Returns 1 or -1 where seat 0 has won or lost and a new game has begun, and 0 elsewhere.
        """
        return self._step(self._read(cards).tobytes())

    def _step_some(self, cards: ArrayLike, waiting: NDArray[np.bool_]) -> NDArray[np.int8]:
        return self._step(np.where(waiting, np.uint8(_core.NO_STEP), self._read(cards)).tobytes())

    def _step(self, numbers: bytes) -> NDArray[np.int8]:
        results = np.empty(self._size, np.int8)
        with self._lock:
            refused = self._slots.step(numbers, results)
        if refused >= 0:
            card = numbers[refused]
            raise IllegalMoveError(f"card {card} ({PACK[card]}) is not legal in game {refused}")
        return results

    def _read(self, cards: ArrayLike) -> NDArray[np.uint8]:
        wanted = f"a step takes {self._size:,} card numbers from 0 to 51, one for each game"
        try:
            is_sized = len(cards) == self._size  # type: ignore[arg-type]
            if isinstance(cards, list | tuple):  # NumPy would spell out a range, however long
                is_sized = is_sized and all(hasattr(card, "__index__") for card in cards)
            numbers = np.asarray(cards) if is_sized and not np.ma.is_masked(cards) else None
        except (TypeError, ValueError, OverflowError):
            numbers = None
        if numbers is None or numbers.shape != (self._size,) or numbers.dtype.kind not in "iu":
            raise CribError(wanted)
        if numbers.min() < 0 or numbers.max() >= len(PACK):
            game = np.argmax((numbers < 0) | (numbers >= len(PACK)))
            raise CribError(f"{wanted}, not {numbers[game]} for game {game}")
        return numbers.astype(np.uint8)

    def _filled(self, fill: Callable[[object], None], dtype: type, *width: int) -> NDArray[Any]:
        array: NDArray[Any] = np.empty((self._size, *width), dtype)
        with self._lock:
            fill(array)
        return array
