"""The game loop: checks each move, and passes it to the core's state."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, Final, Literal, Self, TypeAlias, cast

from crib import _core
from crib._cards import PACK, CardLike, CardsLike, mask_of
from crib._checks import check_choice, check_flag, check_integer, check_seed, check_standing
from crib._errors import CribError, IllegalMoveError
from crib._game.deal import Claim, Deal, DealRecord, check_deals, deal_record, determinise
from crib._game.log import Log, Move, moves_in, peg_show, scored, seen_by, shown, told
from crib._game.view import View, check_lay, check_throw
from crib._result import public
from crib._scoring import score
from crib.events import Claimed, Cut, Event, Muggins

Phase: TypeAlias = Literal["discard", "play", "claim", "muggins", "deal", "over"]

COUNTING = ("auto", "manual", "muggins")
BEST_HAND = 29
_PICKLE_FORMAT = 1


@public
class Game:
    """A game between seats 0 and 1, from a seed or from given deals.

    Each move returns the events that follow, up to the next decision. It is made for the seat on
    `turn`, unless `seat` says who makes it, and then it returns only what that seat may see. An
    illegal move raises and changes nothing. Without `dealer`, a seeded game cuts for it, and seat 0
    deals first from given deals.
    """

    _phase: Phase
    _turn: int | None
    # A game loop reads these at every move, and a getter in Python would slow it.
    phase: Final = cast(Phase, property(attrgetter("_phase"), doc="The move awaited, or `over`."))
    turn: Final = cast(int | None, property(attrgetter("_turn"), doc="The seat to move, if any."))

    def __init__(
        self,
        seed: int | None = None,
        *,
        deals: Iterable[Deal] | None = None,
        dealer: int | None = None,
        target: int = 121,
        scores: tuple[int, int] = (0, 0),
        counting: str = "auto",
        strict: bool = False,
    ) -> None:
        if seed is not None and deals is not None:
            raise CribError("give a game a seed or its deals, not both")
        self._seed = check_seed(seed) if deals is None else None
        self._deals = () if deals is None else check_deals(deals)
        first, second, self._target = check_standing(scores, target)
        self._counting = check_choice("counting", counting, COUNTING)
        self._strict = check_flag("strict", strict)
        if self._strict and self._counting == "auto":
            raise CribError("a strict game needs counting to be manual or muggins, not auto")
        start = first, second
        self._start: dict[str, Any] = {"dealer": dealer, "scores": start}
        # It fixes the deals that are not given.
        self._key = None if self._seed is None else _core.random_number(self._seed, 0)
        cuts = self._cuts() if dealer is None else []
        if dealer is None:
            dealer = cuts[-1].dealer if cuts else 0
        # The log shares this state, so a move replaces it and never changes it.
        self._state = _core.State(PACK, self._target, *start, check_integer("dealer", dealer, 0, 1))
        self._log: Log = [("events", tuple(cuts))]
        self._read: tuple[int, tuple[Event, ...]] = 0, ()  # how much of the log, and its events
        self._dealt = 0
        self._claimed: int | None = None  # while a muggins call is awaited
        self._advance()

    @classmethod
    def from_view(cls, view: View | Mapping[str, Any], seed: int | None = None) -> Self:
        """A game in which seat 0 has this view. The seed deals the hidden cards and later deals."""
        key = _core.random_number(check_seed(seed), 0)
        options, moves = determinise(View.from_dict(view), key)
        game = cls(**options)
        game._key = key
        for move in moves:
            make_move(game, move)
        return game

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
    def strict(self) -> bool:
        """Whether the opponent pegs what a claim has too much."""
        return self._strict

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
        entries, events = self._read
        if unread := self._log[entries:]:
            events += told(unread)
            self._read = entries + len(unread), events
        return events

    def view(self, seat: int) -> View:
        view = self._state.view_as(View, seat)
        return view or View(**self._state.view(check_integer("seat", seat, 0, 1)))

    def events_for(self, seat: int) -> tuple[Event, ...]:
        """The same events, with the other seat's hand and throw left empty."""
        return self._seen_by(seat, self.events)

    def copy(self) -> Self:
        """An independent game in the same state, with the same cards to come."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _log=list(self._log))
        return other

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        options, moves = options_of(self), [*moves_in(self.events)]
        return {"format": _PICKLE_FORMAT, "options": options, "key": self._key, "moves": moves}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] > _PICKLE_FORMAT:
            raise CribError("a later release pickled this game: upgrade crib to open it")
        Game.__init__(self, **state["options"])
        self._key = state["key"] or self._key
        for move in state["moves"]:
            make_move(self, move)

    def discard(self, cards: CardsLike, *, seat: int | None = None) -> tuple[Event, ...]:
        """Throws two cards to the crib. With `seat`, the dealer may throw before pone."""
        mark = len(self._log)
        self._expect("discard", None)
        self.move(cards, seat=seat)
        return self._since(mark, seat)

    def play(self, card: CardLike, *, seat: int | None = None) -> tuple[Event, ...]:
        """Lays a card. Goes are said for whoever cannot."""
        mark = len(self._log)
        self._expect("play", None)
        self.move(card, seat=seat)
        return self._since(mark, seat)

    def move(self, cards: CardsLike | CardLike, *, seat: int | None = None) -> None:
        """The throw or the lay that is due. It is quicker: no event is built until one is read."""
        before = self._state
        if self._phase == "discard":
            mover = self._turn or 0 if seat is None else self._expect("discard", seat)
            while (after := before.after_throw(mover, cards)) is None:  # at most once
                cards = check_throw(cards, before.hand(mover), is_secret=seat is None)
            self._log.append(("discard", before, mover, after))
        else:
            after = before.after_lay(cards) if seat is None else None
            while after is None:  # at most once: the card needs reading, or is refused
                view = self.view(self._expect("play", seat))
                cards = check_lay(cards, view, is_secret=seat is None)
                after = before.after_lay(cards)
            self._log.append(("play", before, cards))
        self._state, self._turn = after, after.layer
        if self._turn is None or self._phase == "discard":
            self._advance()

    def claim(self, points: int, *, seat: int | None = None) -> tuple[Event, ...]:
        """Claims a total for the cards shown, and pegs the smaller of that and the truth."""
        mark, mover = len(self._log), self._expect("claim", seat)
        claimed = check_integer("a claim", points, 0, BEST_HAND)
        state = self._note_claim(mover, claimed)
        pegged = peg_show(state, claimed)
        events = [Claimed(seat=mover, points=claimed), pegged]
        if self._strict and claimed > pegged.points and state.winner is None:
            state.peg(1 - mover, claimed - pegged.points)
            events.append(scored(state, 1 - mover, "overclaim", claimed - pegged.points))
        if self._counting == "muggins":
            self._claimed = claimed
        else:
            state.finish_showing()
        self._log.append(("events", events))
        self._advance()
        return self._since(mark, seat)

    def muggins(self, points: int, *, seat: int | None = None) -> tuple[Event, ...]:
        """Calls points that the last claim missed, or 0 to pass. A false call gives them away."""
        mark, mover = len(self._log), self._expect("muggins", seat)
        called, missed = check_integer("a muggins call", points, 0, BEST_HAND), right_count(self)
        state = self._note_claim(mover, called)
        events: list[Event] = [Muggins(seat=mover, points=called, missed=missed)]
        if won := muggins_gain(called, missed, self._strict):
            taker = mover if won > 0 else 1 - mover
            state.peg(taker, abs(won))
            events.append(scored(state, taker, "muggins", abs(won)))
        self._claimed = None
        state.finish_showing()
        self._log.append(("events", events))
        self._advance()
        return self._since(mark, seat)

    def deal(self, deal: Deal) -> tuple[Event, ...]:
        """Supplies the next deal, once the given ones have run out."""
        mark = len(self._log)
        self._expect("deal", None)
        give_deal(self, *check_deals([deal]))
        return self._since(mark, None)

    def undo(self) -> None:
        """Takes back the last throw or lay, and all that followed it. The cards to come stay."""
        if not (moves := _places(self._log, "discard", "play")):
            raise IllegalMoveError("there is no throw or lay to take back")
        self._state, self._log = self._log[moves[-1]][1], self._log[: moves[-1]]
        self._dealt, self._claimed, self._read = len(_places(self._log, "deal")), None, (0, ())
        self._advance()

    def _note_claim(self, seat: int, points: int) -> _core.State:
        """Logs a claim or a call, and returns a state on which to peg it."""
        scores, state = self.view(seat).scores, self._state
        claim = Claim(self._phase, seat, points, right_count(self), shown(state), scores)
        self._log.append(("claim", claim))
        self._state = state.copy()
        return self._state

    def _since(self, mark: int, seat: int | None) -> tuple[Event, ...]:
        events = told(self._log[mark:])
        return events if seat is None else self._seen_by(seat, events)

    def _seen_by(self, seat: int, events: Sequence[Event]) -> tuple[Event, ...]:
        seat = check_integer("seat", seat, 0, 1)
        return tuple(seen_by(seat, event, self._counting) for event in events)

    def _expect(self, phase: Phase, seat: int | None) -> int:
        """The seat that moves."""
        if self._phase != phase:
            if self._phase == "over":
                raise IllegalMoveError("the game is over")
            raise IllegalMoveError(f"the game awaits {self._phase}, not {phase}")
        if seat is None:
            return self._turn or 0
        seat = check_integer("seat", seat, 0, 1)
        if phase == "discard" and len(self._state.hand(seat)) < 6:
            raise IllegalMoveError(f"seat {seat} has already thrown")
        if phase != "discard" and seat != self._turn:
            raise IllegalMoveError(f"it is not seat {seat}'s turn")
        return seat

    def _cuts(self) -> list[Cut]:
        cuts: list[Cut] = []
        while self._key is not None and all(cut.dealer is None for cut in cuts):
            cards = _core.seeded_cut(PACK, self._key, len(cuts))
            dealer = _core.first_dealer(*cards)
            cuts.append(Cut(cards=cards, dealer=dealer if dealer >= 0 else None))
        return cuts

    def _advance(self) -> None:
        """Does all that needs no decision."""
        state = self._state
        phase = state.phase
        if phase == "play" or phase == "discard":
            self._phase, self._turn = phase, state.turn
        else:
            self._phase, self._turn = self._after_the_play(phase)

    def _after_the_play(self, phase: str) -> tuple[Phase, int | None]:
        state = self._state
        if phase == "show":
            if self._claimed is not None:
                return "muggins", 1 - state.showing()[0]
            if self._counting != "auto":
                self._log.append(("events", [shown(state)]))
                return "claim", state.showing()[0]
            self._log.append(("show", state))
            state = self._state = state.after_show()
        if state.winner is not None:
            self._log.append(("win", state))
            return "over", None
        if self._dealt < len(self._deals):
            deal, state = self._deals[self._dealt], state.copy()
            state.deal(mask_of(deal.hands[0]), mask_of(deal.hands[1]), deal.starter)
        elif self._key is not None:
            state = state.after_deal(self._key, self._dealt)
        else:
            return "deal", None
        self._state, self._dealt = state, self._dealt + 1
        self._log.append(("deal", state, self._dealt))
        return "discard", state.turn


def muggins_gain(called: int, missed: int, strict: bool) -> int:
    """What a call takes, or less than 0 for what a false one gives away."""
    if called <= missed or (strict and missed):
        return min(called, missed)
    return -called


def make_move(game: Game, move: Move) -> None:
    """A throw is made by the seat that holds its cards."""
    if isinstance(move, int):
        (game.claim if game.phase == "claim" else game.muggins)(move)
    elif game.phase == "discard":
        game.move(move, seat=int(move[0] in game._state.hand(1)))
    else:
        game.move(move[0])


def give_deal(game: Game, deal: Deal) -> None:
    """Adds to the given deals. Unlike `Game.deal` it may come early, and it builds no events."""
    game._deals += (deal,)
    if game.phase == "deal":
        game._advance()


def right_count(game: Game) -> int:
    """The claim that the cards on show deserve, or after a claim the points that it missed."""
    _, cards, is_crib = game._state.showing()
    return max(0, score(cards, game._state.starter, crib=is_crib) - (game._claimed or 0))


def options_of(game: Game) -> dict[str, Any]:
    """Those that start the same game again."""
    cards = {"seed": game.seed, "deals": game._deals if game.seed is None else None}
    rules = {"target": game.target, "counting": game.counting, "strict": game.strict}
    return cards | rules | game._start


def restarted(game: Game, deals: Sequence[Deal], dealer: int, scores: tuple[int, int]) -> Game:
    """A new game by the same rules."""
    start: dict[str, Any] = {"seed": None, "deals": deals, "dealer": dealer, "scores": scores}
    return Game(**options_of(game) | start)


def seeded_deal(seed: int, number: int) -> Deal:
    return Deal(*_core.seeded_deal(PACK, _core.random_number(seed, 0), number - 1))


def deal_records(game: Game, first: int = 0, *, tells: bool = False) -> list[DealRecord]:
    """Each deal so far, from that index on. They have their events only with `tells`."""
    log, records = [*game._log, ("deal", game._state)], []
    for start, end in [*pairwise(_places(log, "deal"))][first:]:
        events = told(log[start:end]) if tells else ()
        records.append(deal_record(log[start:end], log[end][1], events))
    return records


def _places(log: Log, *kinds: str) -> list[int]:
    return [place for place, entry in enumerate(log) if entry[0] in kinds]


def restore_game(options: dict[str, Any], events: Sequence[Event], key: int | None = None) -> Game:
    """Pickles of releases before 2.0 call this by name."""
    game = object.__new__(Game)
    game.__setstate__({"format": 0, "options": options, "key": key, "moves": moves_in(events)})
    return game
