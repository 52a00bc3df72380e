"""The built-in players."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations

from crib import _core
from crib._cards import PACK, Card, mask_of, read_exact
from crib._checks import (
    as_integer,
    check_flag,
    check_scores,
    check_seed,
    check_target,
)
from crib._errors import CribError, IllegalMoveError, shown
from crib._frozen import Frozen
from crib._game.view import View, field_of
from crib._hard_model import HARD_VERSION, LADDER
from crib._oracle.position import read_position
from crib._strategies import strategy_of

# A player's version rises whenever one of its choices changes.
VERSIONS = dict.fromkeys(_core.PLAYERS, 1) | dict.fromkeys(("hard", *LADDER), HARD_VERSION)
NAMES = f"{', '.join(_core.PLAYERS)}, or hard:0 to hard:{len(LADDER) - 1}"


class BuiltinPlayer(Frozen):
    """A player that runs in the core. Its choice depends only on its seed and the view."""

    name: str
    version: int
    seed: int

    def discard(self, view: View, /) -> tuple[Card, ...]:
        dealer, *standing = _standing(view)
        hand = mask_of(read_exact(field_of(view, "hand"), "a hand to throw from", 6))
        strategy = strategy_of(self.name)
        return _core.player_throw(PACK, strategy, self.seed, hand, bool(dealer), *standing)

    def play(self, view: View, /) -> Card:
        dealer, *standing = _standing(view)
        position = _position_of(view, bool(dealer))
        return position.player_lay(strategy_of(self.name), self.seed, *standing)


def player(name: str, *, seed: int = 0) -> BuiltinPlayer:
    """A built-in player: random, easy, medium, oneply, hard, or hard:0 to hard:9, which err."""
    name = check_player("a player", name)
    strategy_of(name).ready()
    return BuiltinPlayer(name=name, version=VERSIONS[name], seed=check_seed(seed))


def check_player(what: str, name: object) -> str:
    spelt = "".join(name.lower().split()) if isinstance(name, str) else None
    if spelt not in VERSIONS:
        raise CribError(f"{what} must be {NAMES}, not {shown(name)}")
    return spelt


def _standing(view: View) -> tuple[bool, int, int, int]:
    target = check_target(field_of(view, "target"))
    scores = check_scores(field_of(view, "scores"), target)
    return check_flag("dealer", field_of(view, "dealer")), *scores, target


def _position_of(view: View, dealer: bool) -> _core.Position:
    hand, played = (read_exact(field_of(view, name), name) for name in ("hand", "played"))
    known = field_of(view, "threw"), field_of(view, "starter"), played, dealer
    if hasattr(view, "kept"):
        return read_position(view.kept, *known)[0][0]
    # Another program's view may not say whose each card was. The turns nearly always tell, and
    # where they do not, the later cards are taken to be the opponent's.
    for own in combinations(played[:8], max(0, 4 - len(hand))):
        with suppress(IllegalMoveError):
            position = read_position((*hand, *own), *known)[0][0]
            if position.count == as_integer(field_of(view, "count")):
                return position
    raise IllegalMoveError("no play of those cards leaves this seat to lay at that count")
