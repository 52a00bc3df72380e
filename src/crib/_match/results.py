"""A match's results, and the sums from which they come."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from operator import add
from typing import Any, NamedTuple

from crib import _core
from crib._cards import Card
from crib._game.game import Game
from crib._match.entrants import Entrant, pace_of
from crib._match.statistics import are_within, margin_of, stronger, win_margin
from crib._oracle.reasons import is_last_deal
from crib._result import Result
from crib._review.choices import Choice, is_real_choice
from crib._version import __version__

_LISTED = 5
# Costs are summed as whole numbers of these parts, so the order of the sums cannot matter.
_PARTS = 10**6
_HEADINGS = ("total", "throws", "lays")


@dataclass(frozen=True, kw_only=True)
class Losses(Result):
    """The chance of winning lost a game, from 0 to 1, with 95% margins."""

    total: float
    throws: float
    lays: float
    total_margin: float | None
    throws_margin: float | None
    lays_margin: float | None


@dataclass(frozen=True, kw_only=True)
class Mistake(Result):
    """A choice in game number `game`. `command` asks the oracle about its position."""

    cost: float
    game: int
    chosen: tuple[Card, ...]
    best: tuple[Card, ...]
    command: str


@dataclass(frozen=True, kw_only=True)
class Errors(Losses):
    """`endgame` is the part lost with a seat 15 or fewer from the end."""

    endgame: Losses
    costliest: tuple[Mistake, ...]


@dataclass(frozen=True, kw_only=True)
class Points(Result):
    """Mean points a deal, and their 95% margins. `pegging` includes his `heels`."""

    pegging: float
    hand: float
    crib: float
    total: float
    heels: float | None = None
    pegging_margin: float | None = None
    hand_margin: float | None = None
    crib_margin: float | None = None
    total_margin: float | None = None
    heels_margin: float | None = None


@dataclass(frozen=True, kw_only=True)
class Side(Result):
    """One player's part in a match. `skunks` are those it gave, the double ones included."""

    name: str
    version: int | str | None
    wins: int
    skunks: int
    double_skunks: int
    dealer: Points
    pone: Points
    seconds_a_move: float | None = field(default=None, compare=False)
    errors: Errors | None = None


@dataclass(frozen=True, kw_only=True)
class MatchResult(Result):
    """`win_rate`, its 95% `margin` and the mean `spread` are the first player's.

    `stronger` is "first" or "second" once that is clear, and None until then.
    `equal` is whether the two are clearly as close as the match's `within`. `version` is crib's.
    """

    games: int
    win_rate: float
    margin: float
    spread: float
    skunk_rate: float
    first_dealer_win_rate: float
    stronger: str | None
    first: Side
    second: Side
    seed: int
    target: int
    scores: tuple[int, int]
    games_per_second: float = field(compare=False)
    spread_margin: float | None = None
    equal: bool = False
    version: str | None = None


@dataclass(frozen=True, kw_only=True)
class Rating(Result):
    """Elo points above the mean of the players, with their 95% margin."""

    name: str
    rating: float
    margin: float


@dataclass(frozen=True, kw_only=True)
class RoundRobin(Result):
    """`ratings` are in the order given. `matches` are 1 v 2, 1 v 3, and so on, each of `games`."""

    games: int
    ratings: tuple[Rating, ...]
    matches: tuple[MatchResult, ...]
    seed: int
    version: str | None = None


class Ledger:
    """One player's losses over some whole pairs of games."""

    def __init__(self) -> None:
        # Each is by (kind, whether it counts only the endgame).
        self._in_pair: Counter[tuple[str, bool]] = Counter()
        self._sums: Counter[tuple[str, bool]] = Counter()
        self._squares: Counter[tuple[str, bool]] = Counter()
        self._costliest: list[Mistake] = []

    def judge(self, game: Game, cards: tuple[Card, ...], number: int, effort: str) -> None:
        """The player is about to make this move."""
        view = game.view(game.turn or 0)
        if not is_real_choice(view):
            return
        choice = Choice.of(view, cards, effort)
        if not choice.cost:
            return
        kind, is_endgame = "lays" if view.legal else "throws", is_last_deal(view.needs)
        for key in product(("total", kind), {False, is_endgame}):
            self._in_pair[key] += round(choice.cost * _PARTS)
        cost, best, command = choice.cost, choice.best.cards, choice.command
        self._list([Mistake(cost=cost, game=number, chosen=cards, best=best, command=command)])

    def close_pair(self) -> None:
        self._sums.update(self._in_pair)
        self._squares.update({key: lost * lost for key, lost in self._in_pair.items()})
        self._in_pair.clear()

    def add(self, later: "Ledger") -> None:
        self._sums.update(later._sums)
        self._squares.update(later._squares)
        self._list(later._costliest)

    def _list(self, later: list[Mistake]) -> None:
        self._costliest = sorted(self._costliest + later, key=lambda one: -one.cost)[:_LISTED]

    def errors(self, pairs: int) -> Errors:
        endgame = Losses(**self._figures(pairs, True))
        costliest = tuple(self._costliest)
        return Errors(**self._figures(pairs, False), endgame=endgame, costliest=costliest)

    def _figures(self, pairs: int, is_endgame: bool) -> dict[str, Any]:
        figures: dict[str, Any] = {}
        for kind in _HEADINGS:
            lost, squares = self._sums[kind, is_endgame], self._squares[kind, is_endgame]
            margin = margin_of(lost, squares, pairs)
            figures[kind] = lost / (2 * pairs * _PARTS)
            figures[f"{kind}_margin"] = margin and margin / (2 * _PARTS)
        return figures


class Terms(NamedTuple):
    seed: int
    target: int
    scores: tuple[int, int]  # the first dealer's and the first pone's
    is_recorded: bool = False
    effort: str | None = None  # at which errors are judged, if they are


class Played(NamedTuple):
    """What two players made of a batch. `won` is the first one's games of each pair."""

    counts: list[int]
    won: bytearray
    records: dict[int, str]  # by the game's number
    clocks: list[float]  # the first one's seconds and moves, and then the second's
    ledgers: list[Ledger]


class Tally:
    """A running sum of the core's Tally, whose fields core/matches/match.pxd explains."""

    def __init__(
        self, entrants: tuple[Entrant, Entrant], terms: Terms, within: float | None
    ) -> None:
        self._entrants, self._terms, self._within = entrants, terms, within
        self._sums: list[int] = []
        self._clocks = [0.0] * 4
        self._ledgers: list[Ledger] = []

    def add(self, played: Played) -> None:
        self._sums = list(map(add, self._sums, played.counts)) if self._sums else played.counts
        self._counts = _core.named_tally(self._sums)
        self._clocks = list(map(add, self._clocks, played.clocks))
        for ledger, more in zip(self._ledgers, played.ledgers, strict=False):
            ledger.add(more)
        self._ledgers = self._ledgers or played.ledgers

    def is_settled(self) -> bool:
        return stronger(self._counts["pairs"]) is not None or self._is_equal()

    def _is_equal(self) -> bool:
        return self._within is not None and are_within(self._counts["pairs"], self._within)

    def result(self, seconds: float) -> MatchResult:
        first, second = self._side(0), self._side(1)
        games = first.wins + second.wins
        margin = margin_of(self._counts["spread"], self._counts["spread_squares"], games // 2)
        return MatchResult(
            games=games,
            win_rate=first.wins / games,
            margin=win_margin(self._counts["pairs"]),
            spread=self._counts["spread"] / games,
            skunk_rate=(first.skunks + second.skunks) / games,
            first_dealer_win_rate=self._counts["first_dealer_wins"] / games,
            stronger=stronger(self._counts["pairs"]),
            first=first,
            second=second,
            seed=self._terms.seed,
            target=self._terms.target,
            scores=self._terms.scores,
            games_per_second=games / seconds,
            spread_margin=margin and margin / 2,
            equal=self._is_equal(),
            version=__version__,
        )

    def _side(self, side: int) -> Side:
        plain, single, double = self._counts["wins"][side]
        as_pone, as_dealer = self._counts["points"][side]
        entrant, (seconds, moves) = self._entrants[side], self._clocks[2 * side : 2 * side + 2]
        pace = seconds / moves if moves else None
        pairs = sum(self._counts["pairs"])
        return Side(
            name=entrant.name,
            version=entrant.version,
            wins=plain + single + double,
            skunks=single + double,
            double_skunks=double,
            dealer=_points(as_dealer, self._counts["deals"][side]),
            pone=_points(as_pone, self._counts["deals"][1 - side]),
            seconds_a_move=pace_of(entrant.name) if entrant.is_builtin else pace,
            errors=self._ledgers[side].errors(pairs) if self._ledgers else None,
        )


def _points(sums: dict[str, dict[str, int]], deals: int) -> Points:
    """Within a pair a player has each deal at most once as dealer, so the deals are independent."""
    figures: dict[str, Any] = {}
    for part, summed in sums.items():
        figures[part] = summed["points"] / deals
        figures[f"{part}_margin"] = margin_of(summed["points"], summed["squares"], deals)
    return Points(**figures)
