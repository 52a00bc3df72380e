"""A built-in player as a person's opponent: it claims and calls muggins too."""

from crib import _core
from crib._game.game import Game, right_count
from crib._game.log import Move, events_of
from crib._players.builtin import move_of, player
from crib._scoring import count
from crib.events import Shown

# Under muggins, easy overlooks one call in about one count of this many.
_COUNTS_PER_SLIP = 4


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
