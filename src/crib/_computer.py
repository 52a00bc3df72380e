"""A built-in player as a person's opponent: it claims and calls muggins too."""

from __future__ import annotations

from crib import _core
from crib._game import Game
from crib._players import player
from crib._records import THEM
from crib._replay import Move, deals_of, events_of, make_move, moves_in, right_count
from crib._scoring import count
from crib.events import Shown

LEVELS = ("easy", "medium", "hard")
# Under muggins, easy overlooks one call in about one count of this many.
_COUNTS_PER_SLIP = 4


def computer_move(game: Game, level: str) -> Move:
    """Its move, which depends only on the game's seed and what it has seen."""
    seed = game.seed or 0
    if game.phase == "discard":
        return tuple(sorted(player(level, seed=seed).discard(game.view(THEM))))
    if game.phase == "play":
        return (player(level, seed=seed).play(game.view(THEM)),)
    if game.phase == "muggins":
        return right_count(game)
    shows = events_of(Shown, game.events)
    counted = count(shows[-1].cards, shows[-1].starter, crib=shows[-1].crib)
    # Counter 0 keys the deals, and the shows count from 1.
    which, slip = divmod(_core.random_number(seed, len(shows)), _COUNTS_PER_SLIP)
    if level == "easy" and game.counting == "muggins" and counted.calls and slip == 0:
        return counted.total - counted.calls[which % len(counted.calls)].points
    return counted.total


def first_stray_deal(game: Game, level: str) -> int | None:
    """The first deal of a seeded game with a move that this release's player would not make."""
    again = Game(game.seed, target=game.target, counting=game.counting)
    for move in moves_in(game.events):
        if again.turn == THEM and move != computer_move(again, level):
            return len(deals_of(again))
        make_move(again, move)
    return None
