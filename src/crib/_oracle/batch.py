"""Advice for many positions at once, on every core, as NumPy arrays."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, islice, product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crib import _core
from crib._arrays import integer_rows, refuse_cards
from crib._cards import PACK, Card, CardLike, CardsLike, cards_like, read_typed
from crib._checks import EFFORT, check_dealer, check_scores, check_target, check_workers
from crib._errors import CribError, shown
from crib._game.view import View, check_lay, check_throw, read_throw, view_to_move
from crib._hard_model import hard_model
from crib._oracle.advising import chance_lost, consult, option_for
from crib._oracle.chances import search
from crib._oracle.query import GOAL, OPPONENT, Query, read_query
from crib._threads import on_threads

Views = Iterable[View | Mapping[str, Any]] | ArrayLike
_Read = TypeVar("_Read")

# Each is a fraction of a second's work, after which Python sees a Ctrl-C.
_HANDS_AT_ONCE, _HANDS_AT_ONCE_AGAINST_UNKNOWN, _CHECKS_AT_ONCE = 256, 4096, 16_384
_SEARCHES_AT_ONCE = {"quick": 128, "normal": 16, "deep": 1}
_FAULTS = {
    "cards": "its cards are not those of one seat: six of its own, each in one place, and once two "
    "are thrown, a starter and the opponent's lays",
    "scores": "its target must be 61 or 121, and both scores must be below that",
    "order": "its lays must be numbered from 1 to at most 8, each number once",
    "play": "its cards could not have been laid in that order",
    "not to move": "its seat has nothing to decide: it is not its turn",
}


def advise_discard_many(
    hands: ArrayLike,
    *,
    dealer: ArrayLike,
    opponent: str = OPPONENT,
    scores: ArrayLike | None = None,
    target: int = 121,
    workers: int | None = None,
    effort: str = EFFORT,
    goal: str = GOAL,
) -> NDArray[np.float64]:
    """The exact figures that rank `advise_discard`'s options, as (N, 15), for (N, 6) card numbers.

    Column k throws the kth pair of `itertools.combinations(range(6), 2)` from the row as given.
    `dealer` and `scores` are given once for all the rows, or as (N,) and (N, 2) arrays.
    """
    rows, end = integer_rows(hands, 6), check_target(target)
    dealers = _by_row("dealer", dealer, len(rows), check_dealer)
    query = read_query(scores is not None, exact=True, opponent=opponent, goal=goal, effort=effort)
    ordered = np.sort(rows, axis=1)
    bad = (ordered[:, 0] < 0) | (ordered[:, 5] > 51) | (ordered[:, 1:] == ordered[:, :-1]).any(1)
    if bad.any():
        refuse_cards(rows, int(bad.argmax()))
    if scores is not None:
        pairs = _by_row("scores", scores, len(rows), partial(check_scores, target=end), depth=1)
    if scores is None or query.goal == "points":
        return _throw_points(rows.astype(np.uint8), dealers, query, workers)
    figures = np.empty((len(rows), 15))

    def fill(row: int) -> None:
        hand, (mine, theirs) = rows[row].tolist(), pairs[row].tolist()
        view, _ = read_throw(hand, bool(dealers[row]), (mine, theirs, end))
        found = {one.cards: getattr(one, query.goal) for one in consult(view, query).options}
        figures[row] = [found[min(pair), max(pair)] for pair in combinations(hand, 2)]

    _each(fill, range(len(rows)), query, workers)
    return figures


def advise_many(
    observations: Views,
    *,
    effort: str = EFFORT,
    opponent: str = OPPONENT,
    workers: int | None = None,
) -> NDArray[np.float32]:
    """The chance of winning with each card, as (N, 52), for N views or (N, 276) observations.

    Each must be that of a seat that is to move. A card that is not legal gets NaN. The first card
    of a throw gets the chance of the best throw with it.
    """
    size, seen_at = _read_views(observations)
    query = read_query(True, exact=True, opponent=opponent, effort=effort)
    wins = np.empty((size, len(PACK)), np.float32)

    def fill(row: int) -> None:
        view, picked = seen_at(row)
        moves = zip(view.legal) if view.legal else combinations(view.hand, 2)
        chances = [value.chance for value in search(view, query).values]
        best = [np.nan] * len(PACK)
        for chance, move in sorted(zip(chances, moves, strict=True)):  # the best comes last
            if not picked or picked[0] in move:
                best[move[0]] = best[move[-1]] = chance
        wins[row] = best
        if picked:
            wins[row, picked[0]] = np.nan

    _each(fill, range(size), query, workers)
    return wins


def judge_many(
    views: Views,
    moves: Iterable[CardsLike | CardLike],
    *,
    effort: str = EFFORT,
    opponent: str = OPPONENT,
    workers: int | None = None,
) -> NDArray[np.float32]:
    """The chance of winning that each move loses, as a review counts it, as (N,).

    A move is the card laid or the two thrown, and without suits the best that it could mean.
    The views and options are those of `advise_many`.
    """
    size, seen_at = _read_views(views)
    query = read_query(True, exact=True, opponent=opponent, effort=effort)
    given = _moves_in(moves, size)
    made = _read_each("move", lambda row: _read_move(given[row], *seen_at(row)), range(size))
    costs = np.empty(size, np.float32)

    def fill(row: int) -> None:
        advice = consult(seen_at(row)[0], query._replace(opponent=query.believed))
        costs[row] = min(chance_lost(advice, option_for(advice, cards)) for cards in made[row])

    _each(fill, range(size), query, workers)
    return costs


def _throw_points(
    cards: NDArray[np.uint8], dealers: NDArray[np.uint8], query: Query, workers: object
) -> NDArray[np.float64]:
    """No search is needed, so the core takes many rows at a time."""
    figures, order, at_once = np.empty((len(cards), 15)), np.arange(len(cards)), _HANDS_AT_ONCE
    if query.opponent == "unknown":
        at_once = _HANDS_AT_ONCE_AGAINST_UNKNOWN
    else:
        order = np.lexsort((*(np.sort(cards, axis=1) >> 2).T, dealers))  # like ranks share work
    models = query.thrower, hard_model() if query.goal == "points" else None

    def fill(first: int) -> None:
        part = order[first : first + at_once]
        found = np.empty((len(part), 15))
        _core.throw_means(cards[part].tobytes(), dealers[part].tobytes(), *models, found)
        figures[part] = found

    _each(fill, range(0, len(cards), at_once), query, workers, most=1)
    return figures


def _each(
    fill: Callable[[int], None], rows: range, query: Query, workers: object, most: int = 0
) -> None:
    """Shares the rows among threads, at `most` so many at a time, or as suits the effort."""
    threads = check_workers(workers, query.effort)
    at_once = min(most or _SEARCHES_AT_ONCE[query.effort], len(rows) // threads) or 1
    parts = [rows[first : first + at_once] for first in range(0, len(rows), at_once)]
    deque(on_threads(lambda part: [*map(fill, part)], parts, min(threads, len(parts))), maxlen=0)


def _read_views(given: Any) -> tuple[int, Callable[[int], tuple[View, tuple[Card, ...]]]]:
    """Checks them all. Gives their number, and for a row its view and any card already picked."""
    if (listed := _views_in(given)) is not None:
        views = _read_each("view", _whole_view, listed)
        return len(views), lambda row: (views[row], ())
    rows = integer_rows(given, _core.OBSERVATION_SIZE, "observations", CribError)
    for first in range(0, len(rows), _CHECKS_AT_ONCE):
        _check_observations(rows[first : first + _CHECKS_AT_ONCE], first)

    def seen_at(row: int) -> tuple[View, tuple[Card, ...]]:
        seen, picked = _core.observed(PACK, rows[row].astype(np.uint8).tobytes())
        return _core.instance_of(View, seen), picked

    return len(rows), seen_at


def _views_in(given: Any) -> list[Any] | None:
    """The items of a list or a column, or the rows of a data frame, if they are like views."""
    if isinstance(given, View):
        raise CribError("a batch takes many views, so put this one in a list")
    if "hand" in (names := [*getattr(given, "columns", ())]):
        rows = zip(*(given[name].to_list() for name in names), strict=True)
        return [dict(zip(names, row, strict=True)) for row in rows]
    if isinstance(given, Iterable) and len(getattr(given, "shape", (0,))) == 1:
        head = [*islice(items := iter(given), 1)]
        if all(hasattr(first, "hand") or hasattr(first, "keys") for first in head):
            return [*head, *items]
    return None


def _whole_view(given: object) -> View:
    view = view_to_move(given)
    if view.legal and view.starter is None:
        raise CribError("the chance of winning depends on the starter, which this view lacks")
    return view


def _check_observations(rows: NDArray[Any], first: int) -> None:
    if rows.min() < 0 or rows.max() > 255:
        row, place = np.argwhere((rows < 0) | (rows > 255))[0]
        cause = f"place {place} holds {rows[row, place]}, which is not from 0 to 255"
    elif found := _core.first_bad_observation(rows.astype(np.uint8, copy=False).tobytes()):
        row, fault = found
        if isinstance(fault, str):
            cause = _FAULTS[fault] if rows[row].any() else "it is all zeros, as when a game is over"
        else:
            place, right = fault
            cause = (
                f"place {place} holds {rows[row, place]}, "
                f"but with these cards a seat that is to move would have {right} there"
            )
    else:
        return
    raise CribError(f"observation {first + row}: {cause}")


def _read_move(move: object, view: View, picked: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """Each move that it could mean. A throw may leave out a card that is already picked."""
    typed = read_typed(move, "a move")
    typed += [divmod(card, 4) for card in picked if len(typed) == 1]
    like = [cards_like(card, view.hand) for card in typed[:3]]
    meant: list[object] = [cards for cards in product(*like) if len({*cards}) == len(typed)]
    meant = meant or [move]  # which the checks then refuse
    return [(check_lay(one, view),) if view.legal else check_throw(one, view.hand) for one in meant]


def _moves_in(given: Any, size: int) -> list[Any]:
    moves = np.asarray(given).tolist() if hasattr(given, "__array__") else given
    if not isinstance(moves, list | tuple | Iterator):
        raise CribError(f"moves must be a list or an array, not {shown(given)}")
    listed = [*islice(moves, size + 1)]
    if len(listed) != size:
        raise CribError(f"there are {size:,} views, and there must be one move for each")
    return listed


def _read_each(name: str, read: Callable[[Any], _Read], rows: Iterable[Any]) -> list[_Read]:
    checked = []
    for row, value in enumerate(rows):
        try:
            checked.append(read(value))
        except CribError as error:
            raise type(error)(f"{name} {row}: {error}") from None
    return checked


def _by_row(name: str, given: Any, size: int, check: Callable[[Any], Any], depth: int = 0) -> Any:
    """An array, from a value for each row or one for all. A value is a list at a `depth` of 1."""
    first = given = np.asanyarray(given).tolist() if hasattr(given, "__array__") else given
    for _ in range(depth + 1):
        if not isinstance(first, list | tuple) and not getattr(first, "ndim", 0):
            return np.repeat(np.array([check(given)], np.uint8), size, axis=0)
        first = next(iter(first), ())
    if len(given) != size:
        raise CribError(f"there are {size:,} hands, but {name} has {len(given):,} rows")
    return np.array(_read_each("row", check, given), np.uint8)
