"""The game loop: checks each move, passes it to the core's state, and tells what happened."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count as count_up
from typing import TYPE_CHECKING, Any

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._checks import check_choice, check_integer, check_scores, check_seed, check_target
from crib._errors import CribError, IllegalMoveError
from crib._game.deal import Deal, check_deals
from crib._game.history import Move, moves_in, seen_by
from crib._game.moves import check_lay, check_throw
from crib._game.view import View
from crib._scoring import Call, calls_of, count, score
from crib.events import (
    Claimed,
    Cut,
    Dealt,
    Event,
    Go,
    Laid,
    Muggins,
    Scored,
    Shown,
    Threw,
    Turned,
    Won,
)

if TYPE_CHECKING:
    from crib._cards import CardLike, CardsLike

COUNTING = ("auto", "manual", "muggins")
BEST_HAND = 29


class Game:
    """A game between seats 0 and 1, from a seed or from given deals.

    Each move is made for the seat on `turn` and returns the events that follow, up to the next
    decision. An illegal move raises and changes nothing. Without `dealer`, a seeded game cuts for
    it, and seat 0 deals first from given deals.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        deals: Iterable[Deal] | None = None,
        dealer: int | None = None,
        target: int = 121,
        scores: tuple[int, int] = (0, 0),
        counting: str = "auto",
    ) -> None:
        if seed is not None and deals is not None:
            raise CribError("give a game a seed or its deals, not both")
        self._seed = check_seed(seed) if deals is None else None
        self._deals = () if deals is None else check_deals(deals)
        self._target = check_target(target)
        self._counting = check_choice("counting", counting, COUNTING)
        start = check_scores(scores, self._target)
        self._start: dict[str, Any] = {"dealer": dealer, "scores": start}
        self._key = _core.random_number(self._seed or 0, 0)
        self._events: list[Event] = []
        first_dealer = self._cut() if dealer is None else check_integer("dealer", dealer, 0, 1)
        self._state = _core.State(PACK, self._target, *start, first_dealer)
        self._dealt = 0
        self._claimed: int | None = None  # while a muggins call is awaited
        self._advance()

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def target(self) -> int:
        return self._target

    @property
    def counting(self) -> str:
        return self._counting

    @property
    def scores(self) -> tuple[int, int]:
        """By seat."""
        return self._state.scores

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def winner(self) -> int | None:
        return self._state.winner

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened."""
        return tuple(self._events)

    @property
    def phase(self) -> str:
        """The move awaited: discard, play, claim, muggins, or deal if the given deals have run out.

        It is `over` once somebody has won.
        """
        if self.winner is not None:
            return "over"
        if self._state.phase != "show":
            return self._state.phase
        return "claim" if self._claimed is None else "muggins"

    @property
    def turn(self) -> int | None:
        """The seat to move, if one is. Pone discards first."""
        phase = self.phase
        if phase in ("discard", "play"):
            return self._state.turn
        if phase in ("claim", "muggins"):
            return self._state.showing()[0] ^ (phase == "muggins")
        return None

    def view(self, seat: int) -> View:
        return View(**self._state.view(check_integer("seat", seat, 0, 1)))

    def events_for(self, seat: int) -> tuple[Event, ...]:
        """The same events, with the other seat's hand and throw left empty."""
        seat = check_integer("seat", seat, 0, 1)
        return tuple(seen_by(seat, event, self._counting) for event in self.events)

    def copy(self) -> Game:
        """An independent game in the same state, with the same cards to come."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _state=self._state.copy(), _events=list(self._events))
        return other

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        deals = self._deals if self._seed is None else None
        options = {"deals": deals, "target": self._target, "counting": self._counting}
        return restore_game, ({"seed": self._seed, **options, **self._start}, self.events)

    def discard(self, cards: CardsLike) -> tuple[Event, ...]:
        """Throws two cards to the crib."""
        seat, since = self._expect("discard")
        thrown = check_throw(cards, self._state.hand(seat))
        heels = self._state.throw(mask_of(thrown))
        self._events.append(Threw(seat=seat, cards=thrown))
        if self._state.phase == "play":
            self._events.append(Turned(starter=self._starter))
        if heels:
            call = Call(kind="heels", points=heels, cards=(self._starter,))
            self._tell_score(seat, "heels", heels, (call,), self.scores)
        return self._advance(since)

    def play(self, card: CardLike) -> tuple[Event, ...]:
        """Lays a card. Goes are said for whoever cannot."""
        seat, since = self._expect("play")
        before = self.view(seat)
        laid = check_lay(card, before)
        items, says_go, go = self._state.lay(laid)
        pile, total = (*before.pile, laid), before.count + laid.value
        self._events.append(Laid(seat=seat, card=laid, pile=pile, count=total))
        calls = calls_of(items, pile[::-1])
        points = sum(call.points for call in calls)
        # The core has pegged the go as well, but the card's own points come first.
        mine, theirs = min(before.scores[0] + points, self._target), before.scores[1]
        if calls:
            self._tell_score(
                seat, "play", points, calls, (theirs, mine) if seat else (mine, theirs)
            )
        if mine < self._target:
            self._tell_go(seat, laid, says_go, go)
        return self._advance(since)

    def claim(self, points: int) -> tuple[Event, ...]:
        """Claims a total for the cards shown, and pegs the smaller of that and the truth."""
        seat, since = self._expect("claim")
        claimed = check_integer("a claim", points, 0, BEST_HAND)
        self._events.append(Claimed(seat=seat, points=claimed))
        self._peg_show(claimed)
        if self._counting == "muggins":
            self._claimed = claimed
        else:
            self._state.finish_showing()
        return self._advance(since)

    def muggins(self, points: int) -> tuple[Event, ...]:
        """Calls points that the last claim missed, or 0 to pass. A false call gives them away."""
        seat, since = self._expect("muggins")
        called = check_integer("a muggins call", points, 0, BEST_HAND)
        missed = right_count(self)
        self._events.append(Muggins(seat=seat, points=called, missed=missed))
        if called:
            taker = seat if called <= missed else 1 - seat
            self._state.peg(taker, called)
            self._tell_score(taker, "muggins", called, (), self.scores)
        self._claimed = None
        self._state.finish_showing()
        return self._advance(since)

    def deal(self, deal: Deal) -> tuple[Event, ...]:
        """Supplies the next deal, once the given ones have run out."""
        _, since = self._expect("deal")
        self._deals += check_deals([deal])
        return self._advance(since)

    def _expect(self, phase: str) -> tuple[int, int]:
        """The seat to move, and where this move's events will begin."""
        if self.phase == "over":
            raise IllegalMoveError("the game is over")
        if self.phase != phase:
            raise IllegalMoveError(f"the game awaits {self.phase}, not {phase}")
        return self.turn or 0, len(self._events)

    def _cut(self) -> int:
        for attempt in count_up() if self._seed is not None else ():
            cards = _core.seeded_cut(PACK, self._key, attempt)
            dealer = _core.first_dealer(*cards)
            self._events.append(Cut(cards=cards, dealer=dealer if dealer >= 0 else None))
            if dealer >= 0:
                return dealer
        return 0

    def _advance(self, since: int = 0) -> tuple[Event, ...]:
        """Does all that needs no decision."""
        while self.phase == "claim":
            seat, cards, is_crib = self._state.showing()
            self._events.append(Shown(seat=seat, cards=cards, starter=self._starter, crib=is_crib))
            if self._counting != "auto":
                break
            self._peg_show(BEST_HAND)
            self._state.finish_showing()
        if self.phase == "deal":
            self._next_deal()
        if self.winner is not None:
            skunk = _core.skunks(abs(self.scores[0] - self.scores[1]))
            self._events.append(Won(seat=self.winner, scores=self.scores, skunk=skunk))
        return tuple(self._events[since:])

    def _next_deal(self) -> None:
        if self._seed is not None:
            first, second, self._starter = _core.seeded_deal(PACK, self._key, self._dealt)
        elif self._dealt < len(self._deals):
            deal = self._deals[self._dealt]
            (first, second), self._starter = deal.hands, deal.starter
        else:
            return
        self._state.deal(mask_of(first), mask_of(second), self._starter)
        self._dealt += 1
        self._events.append(Dealt(number=self._dealt, dealer=self.dealer, hands=(first, second)))

    def _peg_show(self, at_most: int) -> None:
        seat, cards, is_crib = self._state.showing()
        counted = count(cards, self._starter, crib=is_crib)
        points = min(at_most, counted.total)
        self._state.peg(seat, points)
        self._tell_score(
            seat, "crib" if counted.crib else "hand", points, counted.calls, self.scores
        )

    def _tell_go(self, seat: int, card: Card, other_says_go: bool, go: int) -> None:
        if other_says_go:
            self._events.append(Go(seat=1 - seat))
        if go:
            kind = "go" if self._state.phase == "play" else "last card"
            call = Call(kind=kind, points=go, cards=(card,))
            self._tell_score(seat, "play", go, (call,), self.scores)

    def _tell_score(
        self, seat: int, source: str, points: int, calls: tuple[Call, ...], scores: tuple[int, int]
    ) -> None:
        self._events.append(
            Scored(seat=seat, source=source, points=points, calls=calls, scores=scores)
        )


def make_move(game: Game, move: Move) -> tuple[Event, ...]:
    if isinstance(move, int):
        return game.claim(move) if game.phase == "claim" else game.muggins(move)
    return game.discard(move) if game.phase == "discard" else game.play(move[0])


def right_count(game: Game) -> int:
    """The claim that the cards on show deserve, or after a claim the points that it missed."""
    _, cards, is_crib = game._state.showing()
    return max(0, score(cards, game._starter, crib=is_crib) - (game._claimed or 0))


def opening_scores(game: Game) -> tuple[int, int]:
    first, second = game._start["scores"]
    return first, second


def restore_game(options: dict[str, Any], events: Sequence[Event]) -> Game:
    """Pickles call this by name."""
    game = Game(**options)
    for move in moves_in(events):
        make_move(game, move)
    return game
