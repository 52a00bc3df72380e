"""A match between two players, and any one game of it again."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

from crib._checks import check_flag, check_integer
from crib._errors import CribError
from crib._game.game import Game
from crib._match.batches import play_game
from crib._match.entrants import Contender, Entrant
from crib._match.results import MatchResult
from crib._match.schedule import Schedule
from crib._match.terms import GAMES, MOST_GAMES, check_progress, check_terms, check_within


def match(
    first: Contender,
    second: Contender,
    games: int = GAMES,
    *,
    seed: int | None = None,
    workers: int | None = None,
    target: int = 121,
    scores: tuple[int, int] = (0, 0),
    sequential: bool = False,
    executor: Executor | None = None,
    progress: Callable[[MatchResult], object] | None = None,
    seconds: float | None = None,
    records: str | Path | None = None,
    errors: bool = False,
    within: float | None = None,
) -> MatchResult:
    """Plays pairs of games on the same deals with the seats swapped. Odd `games` are rounded up.

    `scores` are the first dealer's and the first pone's at the start of each game. The match ends
    early after `seconds`, or with `sequential` as soon as one player is clearly stronger.
    `within` is sequential too, and also ends it once the win rate is clearly that close to a half.
    `errors` judges every decision of both players.
    `progress` is called with the result so far, and each game is written to the folder `records`.
    The result of so many games does not depend on `workers` or `executor`.
    """
    entrants, terms = (Entrant(first), Entrant(second)), check_terms(seed, target, scores)
    stops_early = check_flag("sequential", sequential) or within is not None
    check_progress(progress)
    gap = None if within is None else check_within(within)
    schedule = Schedule(entrants, terms, games, workers, executor, seconds, records, errors, gap)
    with closing(schedule.play()) as batches:
        for batch, _ in batches:
            if progress is not None:
                progress(schedule.results()[0])
            if stops_early and batch.ends_stage and schedule.tallies[0].is_settled():
                break
    return schedule.results()[0]


def replay(
    first: Contender,
    second: Contender,
    number: int,
    *,
    seed: int,
    target: int = 121,
    scores: tuple[int, int] = (0, 0),
) -> Game:
    """Plays game `number` of that match alone, counting from 1. `first` has seat 0."""
    if seed is None:
        raise CribError("a replay needs the match's seed")
    entrants, terms = (Entrant(first), Entrant(second)), check_terms(seed, target, scores)
    return play_game(entrants, terms, check_integer("a game's number", number, 1, MOST_GAMES))
