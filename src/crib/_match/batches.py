"""Cuts a match into batches of pairs, and plays one batch wherever it is sent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Any, NamedTuple

from crib import _core
from crib._cards import PACK
from crib._game.game import Game
from crib._match.entrants import Clock, Entrant, Seat
from crib._match.program import Programs
from crib._match.record_folder import record_text
from crib._match.terms import Terms
from crib._match.watcher import Watcher

if TYPE_CHECKING:
    from crib._match.errors import Ledger

# About a tenth of a second's work, which is how long a Ctrl-C may have to wait for the core.
_LARGEST_BATCH = {"random": 20_000, "medium": 20_000, "easy": 5_000, "oneply": 5_000, "hard": 50}
LARGEST_PYTHON_BATCH = 100


class Batch(NamedTuple):
    pairs: range
    ends_stage: bool


class Played(NamedTuple):
    """What two players made of a batch. `won` is the first one's games of each pair."""

    counts: list[int]
    won: bytearray
    records: dict[int, str]  # by the game's number
    clocks: list[Clock]
    ledgers: list[Ledger]  # if errors were asked for


class Wanted(NamedTuple):
    records: bool
    errors: bool


def cut_up(pairs: int, entrants: Sequence[Entrant], at_most: int | None) -> Iterator[Batch]:
    """The sequential test looks after each stage, so their sizes depend on the players alone.

    They start small, so that a short match is shared out too and a clear one ends soon. A stage is
    one batch, unless it has more than `at_most` pairs.
    """
    sizes = (
        _LARGEST_BATCH[one.name.partition(":")[0]] if one.is_builtin else LARGEST_PYTHON_BATCH
        for one in entrants
    )
    largest = max(1, min(sizes) // comb(len(entrants), 2))
    start, step = 0, at_most or largest
    while start < pairs:
        end = min(pairs, start + min(largest, max(1, largest // 40, start // 16)))
        for first in range(start, end, step):
            yield Batch(range(first, min(first + step, end)), first + step >= end)
        start = end


def play_batch(
    entrants: Sequence[Entrant],
    terms: Terms,
    wanted: Wanted,
    programs: Programs | None,
    batch: Batch,
) -> tuple[Batch, list[Played]]:
    """Every two entrants play it. Without `programs`, their processes last for this batch alone."""
    if programs is None:
        with closing(Programs()) as programs:
            return play_batch(entrants, terms, wanted, programs, batch)
    return batch, [
        _play(two, terms, programs, batch.pairs, wanted, by_pair=len(entrants) > 2)
        for two in combinations(entrants, 2)
    ]


def play_game(two: Sequence[Entrant], terms: Terms, number: int) -> Game:
    games: dict[int, Game] = {}
    pair, swapped = divmod(number - 1, 2)
    with closing(Programs(show_errors=True)) as programs:
        seats = _seats(two, terms, programs)
        watch = Watcher(seats, terms, games.__setitem__)
        _in_core(seats, terms, range(pair, pair + 1), watch=watch, only=swapped)
    return games[number]


def _play(
    two: Sequence[Entrant],
    terms: Terms,
    programs: Programs,
    pairs: range,
    wanted: Wanted,
    by_pair: bool,
) -> Played:
    records: dict[int, str] = {}

    def finished(number: int, game: Game) -> None:
        if wanted.records:
            records[number] = record_text(game, [entrant.name for entrant in two])

    seats = _seats(two, terms, programs)
    ledgers = []
    if wanted.errors:
        from crib._match.errors import Ledger  # it brings in the review

        ledgers = [Ledger(), Ledger()]
    is_watched = any(wanted) or any(seat.observes for seat in seats)
    watch = Watcher(seats, terms, finished, ledgers) if is_watched else None
    counts, won = _in_core(seats, terms, pairs, watch=watch, by_pair=by_pair)
    return Played(counts, won, records, [seat.clock for seat in seats], ledgers)


def _seats(two: Sequence[Entrant], terms: Terms, programs: Programs) -> list[Seat]:
    return [Seat(entrant, side, terms.seed, programs) for side, entrant in enumerate(two)]


def _in_core(
    seats: Sequence[Seat], terms: Terms, pairs: range, **options: Any
) -> tuple[list[int], bytearray]:
    first, second = (seat.for_core() for seat in seats)
    seed, target, scores = terms
    return _core.play_pairs(
        PACK, first, second, seed, pairs.start, len(pairs), target, *scores, **options
    )
