"""What a review returns. Seat 0 is the player reviewed, and chances are from 0 to 1."""

from dataclasses import dataclass

from crib._cards import Card
from crib._result import Result
from crib.events import Event


@dataclass(frozen=True, kw_only=True)
class Decision(Result):
    """One choice, judged for the seat that made it.

    `kind` is discard, play, claim or muggins. `chosen` and `best` are cards for the first two and
    points for the others. `cost` is the chance of winning lost and `points` the mean points lost;
    both are 0 unless it is a `mistake`, whose `grade` is slip, mistake or blunder. `scores` has
    that seat's first. `hand` is the cards held, or those being counted if they are known, and
    `count` is the count before a lay. `win` is that seat's chance with the best throw or lay.
    """

    deal: int
    seat: int
    kind: str
    scores: tuple[int, int]
    chosen: tuple[Card, ...] | int
    best: tuple[Card, ...] | int
    mistake: bool
    cost: float
    points: float
    reason: str | None
    command: str | None
    grade: str | None = None
    hand: tuple[Card, ...] = ()
    count: int | None = None
    win: float | None = None


@dataclass(frozen=True, kw_only=True)
class Account(Result):
    """How seat 0's chance went from `start` to `end`. The first six fields add up to the last."""

    start: float
    deals: float
    starters: float
    hidden: float
    my_errors: float
    their_errors: float
    end: float

    @property
    def luck(self) -> float:
        return self.deals + self.starters + self.hidden


@dataclass(frozen=True, kw_only=True)
class DealReview(Result):
    """One deal. Pairs are by seat, and hold only the cards that are known.

    `chances` are seat 0's as it could see them: before the deal, and before and after each of its
    throws and lays. `judged` is whether the opponent's throw and lays could be. `assumed` are the
    cards whose suits the record leaves out. `events` are its lays, goes and scores.
    """

    number: int
    dealer: int
    kept: tuple[tuple[Card, ...], ...]
    threw: tuple[tuple[Card, ...], ...]
    starter: Card | None
    played: tuple[Card, ...]
    scores: tuple[int, int]
    judged: bool
    decisions: tuple[Decision, ...]
    account: Account
    chances: tuple[float, ...]
    comments: tuple[str, ...]
    assumed: tuple[Card, ...] = ()
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """A game so far, split into luck and skill. `mistakes` has both seats', costliest first."""

    names: tuple[str, str]
    target: int
    scores: tuple[int, int]
    account: Account
    mistakes: tuple[Decision, ...]
    deals: tuple[DealReview, ...]
    comments: tuple[str, ...]
    notes: tuple[str, ...]


def balanced(*, end: float, digits: int = 6, **parts: float) -> Account:
    """The account, to that many digits. What no other part explains is the hidden cards' doing."""
    rounded = {name: round(part, digits) for name, part in parts.items()}
    rounded["end"] = round(end, digits)
    rounded["hidden"] = round(2 * rounded["end"] - sum(rounded.values()), digits)
    # Adding 0.0 turns -0.0 into 0.0.
    return Account(**{name: part + 0.0 for name, part in rounded.items()})
