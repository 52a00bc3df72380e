"""A match between every two of several players, and their ratings."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from time import monotonic

from crib._errors import CribError, shown
from crib._frozen import Frozen
from crib._match.entrants import Contender, Entrant
from crib._match.ratings import Ratings
from crib._match.results import MatchResult
from crib._match.schedule import Schedule
from crib._match.terms import GAMES, check_progress, check_terms

_MOST_PLAYERS = 32
# A result can take longer to work out than a batch to play, so those for `progress` are spaced
# this many times that long apart.
_SPACING = 30


class Rating(Frozen):
    """Elo points above the mean of the players, with their 95% margin."""

    name: str
    rating: float
    margin: float


class RoundRobin(Frozen):
    """`ratings` are in the order given. `matches` are 1 v 2, 1 v 3, and so on, each of `games`."""

    games: int
    ratings: tuple[Rating, ...]
    matches: tuple[MatchResult, ...]
    seed: int


def round_robin(
    players: Sequence[Contender],
    games: int = GAMES,
    *,
    seed: int | None = None,
    workers: int | None = None,
    target: int = 121,
    scores: tuple[int, int] = (0, 0),
    executor: Executor | None = None,
    progress: Callable[[RoundRobin], object] | None = None,
    seconds: float | None = None,
    records: str | Path | None = None,
    errors: bool = False,
) -> RoundRobin:
    """Every two players play the match that `match` would give them for these arguments.

    `progress` is called with some of the results so far, the first and the last among them.
    """
    if not isinstance(players, list | tuple):
        raise CribError(f"players must be a list, not {shown(players)}")
    if not 3 <= len(players) <= _MOST_PLAYERS:
        raise CribError(f"a round robin takes 3 to {_MOST_PLAYERS} players, not {len(players):,}")
    entrants, terms = [Entrant(one) for one in players], check_terms(seed, target, scores)
    check_progress(progress)
    ratings = Ratings(len(entrants))
    schedule = Schedule(entrants, terms, games, workers, executor, seconds, records, errors)

    def so_far() -> RoundRobin:
        matches = schedule.results()
        rated = tuple(
            Rating(name=entrant.name, rating=rating, margin=margin)
            for entrant, (rating, margin) in zip(entrants, ratings.fitted(), strict=True)
        )
        return RoundRobin(games=matches[0].games, ratings=rated, matches=matches, seed=terms.seed)

    due, result = 0.0, None
    with closing(schedule.play()) as batches:
        for _, played in batches:
            ratings.add([one.won for one in played])
            result = None
            if progress is not None and (began := monotonic()) >= due:
                result = so_far()
                due = began + _SPACING * (monotonic() - began)
                progress(result)
    if result is None:
        result = so_far()
        if progress is not None:
            progress(result)
    return result
