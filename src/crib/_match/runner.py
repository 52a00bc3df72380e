"""A match between two players, any one game of it again, and a round robin."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from numbers import Real
from pathlib import Path
from time import monotonic
from typing import cast

from crib._checks import EFFORT, check_effort, check_flag, check_integer, check_seed, check_standing
from crib._errors import CribError, shown
from crib._game.game import Game
from crib._match.batches import Table
from crib._match.entrants import Contender, Entrant
from crib._match.program import Programs
from crib._match.results import MatchResult, Rating, RoundRobin, Terms
from crib._match.schedule import MOST_GAMES, Schedule
from crib._version import __version__

GAMES = 10_000
_MOST_PLAYERS = 32
_NARROWEST = 1e-6
# A round robin's result can take longer to work out than a batch to play, so those for `progress`
# are spaced this many times that long apart.
_SPACING = 30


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
    effort: str = EFFORT,
    within: float | None = None,
) -> MatchResult:
    """Plays pairs of games on the same deals with the seats swapped. Odd `games` are rounded up.

    `scores` are the first dealer's and the first pone's at the start of each game. The match ends
    early after `seconds`, or with `sequential` as soon as one player is clearly stronger.
    `within` is sequential too, and also ends it once the win rate is clearly that close to a half.
    `errors` judges every decision of both players, as a review at that `effort` does.
    `progress` is called with the result so far, and each game is written to the folder `records`.
    The result of so many games does not depend on `workers` or `executor`.
    """
    entrants = Entrant(first), Entrant(second)
    terms = _check_terms(seed, target, scores, records, errors, effort)
    stops_early = check_flag("sequential", sequential) or within is not None
    _check_progress(progress)
    gap = None if within is None else check_within(within)
    schedule = Schedule(entrants, terms, games, workers, executor, seconds, gap)
    with closing(schedule.play(records)) as batches:
        for _, ends_stage in batches:
            if progress is not None:
                progress(schedule.results()[0])
            if stops_early and ends_stage and schedule.tallies[0].is_settled():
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
    entrants, terms = (Entrant(first), Entrant(second)), _check_terms(seed, target, scores)
    number = check_integer("a game's number", number, 1, MOST_GAMES)
    with closing(Programs(show_errors=True)) as programs:
        return Table(entrants, terms, programs).replay(number)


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
    effort: str = EFFORT,
) -> RoundRobin:
    """Every two players play the match that `match` would give them for these arguments.

    `progress` is called with some of the results so far, the first and the last among them.
    """
    from crib._match.ratings import Ratings  # it brings in NumPy

    if not isinstance(players, list | tuple):
        raise CribError(f"players must be a list, not {shown(players)}")
    if not 3 <= len(players) <= _MOST_PLAYERS:
        raise CribError(f"a round robin takes 3 to {_MOST_PLAYERS} players, not {len(players):,}")
    entrants, ratings = [Entrant(one) for one in players], Ratings(len(players))
    terms = _check_terms(seed, target, scores, records, errors, effort)
    _check_progress(progress)
    schedule = Schedule(entrants, terms, games, workers, executor, seconds)

    def so_far() -> RoundRobin:
        matches = schedule.results()
        rated = tuple(
            Rating(name=entrant.name, rating=rating, margin=margin)
            for entrant, (rating, margin) in zip(entrants, ratings.fitted(), strict=True)
        )
        each = matches[0].games
        return RoundRobin(
            games=each, ratings=rated, matches=matches, seed=terms.seed, version=__version__
        )

    due, result = 0.0, None
    with closing(schedule.play(records)) as batches:
        for played, _ in batches:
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


def check_within(within: object) -> float:
    is_number = isinstance(within, Real) and not isinstance(within, bool)
    if not is_number or not _NARROWEST <= (gap := cast(float, within)) < 0.5:
        raise CribError(
            f"within must be a share of the games from {_NARROWEST:.6f} to under 0.5, "
            f"such as 0.005, not {shown(within)}"
        )
    return float(gap)


def _check_terms(
    seed: object,
    target: object,
    scores: object,
    records: object = None,
    errors: object = False,
    effort: object = EFFORT,
) -> Terms:
    dealers, pones, end = check_standing(scores, target)
    checked = check_effort(effort)
    judged = checked if check_flag("errors", errors) else None
    return Terms(check_seed(seed), end, (dealers, pones), records is not None, judged)


def _check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise CribError(f"progress must be a function, not {shown(progress)}")
