"""What a player is, the built-in players, and one of them as a person's opponent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from crib import _core
from crib._cards import PACK, Card, CardLike, CardsLike, mask_of
from crib._checks import check_seed
from crib._errors import CardError, CribError, shown
from crib._game.game import Game, right_count
from crib._game.log import Move, events_of
from crib._game.view import View, position_of, view_to_move
from crib._hard_model import EXPERT_VERSION, HARD_VERSION, LADDER, strategy_of
from crib._result import Result, public
from crib._scoring import count
from crib.events import Shown

# A player's version rises whenever one of its choices changes.
VERSIONS = dict.fromkeys(_core.PLAYERS, 1) | dict.fromkeys(("hard", *LADDER), HARD_VERSION)
VERSIONS["expert"] = EXPERT_VERSION
LEVELS = ("easy", "medium", "hard", "expert")  # those that a person may play
NAMES = f"{', '.join(_core.PLAYERS)}, or hard:0 to hard:{len(LADDER) - 1}"
# Under muggins, easy overlooks one call in about one count of this many.
_COUNTS_PER_SLIP = 4


@public
class Player(Protocol):
    """Anything with these two methods can take a seat."""

    def discard(self, view: View, /) -> CardsLike:
        """Two cards of `view.hand` for the crib."""

    def play(self, view: View, /) -> CardLike:
        """One card of `view.legal`."""


@dataclass(frozen=True, kw_only=True)
class BuiltinPlayer(Result):
    """A player that runs in the core. Its choice depends only on its seed and the view."""

    name: str
    version: int
    seed: int

    def discard(self, view: View | Mapping[str, Any], /) -> tuple[Card, ...]:
        seen = view_to_move(view)
        if seen.legal:
            raise CribError("this seat has thrown already: it is to lay a card")
        asked = mask_of(seen.hand), seen.dealer, *seen.scores, seen.target
        return _core.player_throw(PACK, strategy_of(self.name), self.seed, *asked)

    def play(self, view: View | Mapping[str, Any], /) -> Card:
        seen = view_to_move(view)
        if not seen.threw or seen.starter is None:
            raise CardError(
                f"a lay cannot be chosen without the {'starter' if seen.threw else 'throw'}"
            )
        asked = strategy_of(self.name), self.seed, *seen.scores, seen.target
        return position_of(seen).player_lay(*asked)


def player(name: str, *, seed: int = 0) -> BuiltinPlayer:
    """A built-in player: random, easy, medium, oneply, hard, expert, or hard:0 to hard:9."""
    name = check_player("a player", name)
    strategy_of(name).ready()
    return BuiltinPlayer(name=name, version=VERSIONS[name], seed=check_seed(seed))


def check_player(what: str, name: object) -> str:
    spelt = "".join(name.lower().split()) if isinstance(name, str) else None
    if spelt not in VERSIONS:
        raise CribError(f"{what} must be {NAMES}, not {shown(name)}")
    return spelt


def move_of(mover: BuiltinPlayer, view: View) -> tuple[Card, ...]:
    """The throw or the lay that is due."""
    return (mover.play(view),) if view.legal else mover.discard(view)


def computer_move(game: Game, level: str) -> Move:
    """Its move for the seat on turn, which depends only on the game's seed and what it has seen."""
    seed, view = game.seed or 0, game.view(game.turn or 0)
    if game.phase in ("discard", "play"):
        return move_of(player(level, seed=seed), view)
    if game.phase == "muggins":
        return right_count(game)
    shows = events_of(Shown, game.events)
    counted = count(shows[-1].cards, shows[-1].starter, crib=shows[-1].crib)
    # Counter 0 keys the deals, and the shows count from 1.
    which, slip = divmod(_core.random_number(seed, len(shows)), _COUNTS_PER_SLIP)
    if level == "easy" and game.counting == "muggins" and counted.calls and slip == 0:
        return counted.total - counted.calls[which % len(counted.calls)].points
    return counted.total
