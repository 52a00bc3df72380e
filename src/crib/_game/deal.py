"""The cards of a deal, the record of how it went, and a deal that fits a seat's view."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from crib import _core
from crib._cards import PACK, Card, CardLike, CardsLike, give_suits, mask_of, read_exact, read_typed
from crib._errors import CribError, IllegalMoveError, shown
from crib._game.log import Log
from crib._game.position import replayed
from crib._game.view import View
from crib._result import Result
from crib.events import Event, Shown

MOST_DEALS = 1000

Hands: TypeAlias = tuple[tuple[Card, ...], ...]
# The rarest goes fit 1 deal in 240, so a true view fails this often less than once in 10**18.
_TRIES = 10_000


@dataclass(frozen=True, init=False)
class Deal(Result):
    """Six cards for seat 0, six for seat 1, whichever of them deals, and the starter."""

    hands: tuple[tuple[Card, ...], tuple[Card, ...]]
    starter: Card

    def __init__(self, first: CardsLike, second: CardsLike, starter: CardLike) -> None:
        hands = tuple(tuple(sorted(read_exact(hand, "a hand", 6))) for hand in (first, second))
        (turned,) = read_exact(starter, "the starter", 1)
        give_suits(read_typed([*hands[0], *hands[1], turned], "the deal"))
        vars(self).update(hands=hands, starter=turned)


class Turn(NamedTuple):
    """A throw or a lay, and the view from which it was made."""

    seat: int
    cards: tuple[Card, ...]
    view: View


class Claim(NamedTuple):
    """A claim or a muggins call, as `kind` says, and the points that would have been right."""

    kind: str
    seat: int
    points: int
    right: int
    shown: Shown
    scores: tuple[int, int]  # that seat's first


@dataclass(frozen=True, kw_only=True)
class Unseen:
    """What stands in for the unknown parts of a deal, and must never be shown.

    `cards` stand for the opponent's, and `suits` are the cards whose suit is assumed. `crib` is the
    crib's total where that is known, and the stand-ins then make it. `play` says that the play is
    left out, and `ending` that nothing tells what the crib made.
    """

    cards: frozenset[Card] = frozenset()
    crib: int | None = None
    suits: frozenset[Card] = frozenset()
    starter: bool = False
    play: bool = False
    ending: bool = False

    def may_flush(self, cards: tuple[Card, ...]) -> bool:
        """Whether the suits that are assumed could make these cards all of one suit."""
        written = {card.suit for card in cards if card not in self.suits}
        is_possible = len(written) < 2 and len({card.rank for card in cards}) == len(cards)
        return is_possible and not self.suits.isdisjoint(cards)


@dataclass(frozen=True, kw_only=True)
class DealRecord:
    """One deal as far as it has gone. Pairs are by seat, and a seat keeps six until it throws.

    `before` and `after` are the scores. The starter is here even before it is turned.
    """

    number: int
    dealer: int
    target: int
    kept: Hands
    threw: Hands
    starter: Card
    before: tuple[int, int]
    after: tuple[int, int]
    is_over: bool = False
    turns: tuple[Turn, ...] = ()
    claims: tuple[Claim, ...] = ()
    events: tuple[Event, ...] = ()
    unseen: Unseen = Unseen()

    @property
    def hands(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        return self.kept[0] + self.threw[0], self.kept[1] + self.threw[1]

    @property
    def laid(self) -> tuple[Card, ...]:
        return tuple(turn.cards[0] for turn in self.turns[2:])

    @property
    def is_played_out(self) -> bool:
        return self.is_over and not self.unseen.play

    @property
    def is_crib_hidden(self) -> bool:
        return not self.unseen.cards.isdisjoint(self.threw[1])

    def cards_unseen(self) -> list[Card]:
        """Those that a stand-in might really be."""
        seen = {*self.hands[0], *self.hands[1], self.starter} - self.unseen.cards
        return [card for card in PACK if card not in seen]


def deal_record(log: Log, end: _core.State, events: tuple[Event, ...]) -> DealRecord:
    """From the part of the log that is one deal's, and the state that follows it."""
    _, dealt, number = log[0]
    kept, threw = [dealt.hand(0), dealt.hand(1)], [(), ()]
    turns: list[Turn] = []
    claims: list[Claim] = []
    for entry in log:
        match entry:
            case "play", before, card:
                turns.append(Turn(before.turn, (card,), before.view_as(View, before.turn)))
            case "discard", before, seat, after:
                kept[seat], threw[seat] = after.hand(seat), after.view(seat)["threw"]
                turns.append(Turn(seat, threw[seat], before.view_as(View, seat)))
            case "claim", claim:
                claims.append(claim)
    return DealRecord(
        number=number,
        dealer=dealt.dealer,
        target=dealt.view(0)["target"],
        kept=(kept[0], kept[1]),
        threw=(threw[0], threw[1]),
        starter=dealt.starter,
        before=dealt.scores,
        after=end.scores,
        is_over=end.winner is not None or end.dealer != dealt.dealer,
        turns=tuple(turns),
        claims=tuple(claims),
        events=events,
    )


def check_deals(deals: object) -> tuple[Deal, ...]:
    if not isinstance(deals, Iterable):
        raise CribError(f"deals must be a list of crib.Deal, not {shown(deals)}")
    listed = tuple(islice(deals, MOST_DEALS + 1))
    if len(listed) > MOST_DEALS:
        raise CribError(f"a game takes at most {MOST_DEALS:,} deals at once")
    for deal in listed:
        if not isinstance(deal, Deal):
            raise CribError(f"a deal must be a crib.Deal, not {shown(deal)}")
    return listed


def determinise(view: View, key: int) -> tuple[dict[str, Any], list[tuple[Card, ...]]]:
    """The options of a `Game`, and the moves that bring its seat 0 to this checked view.

    The cards that the seat cannot see are dealt evenly among the ways that fit.
    """
    if len(view.played) == 8 or view.target in view.scores:
        raise CribError("a game can be made only from a view of the throw or the play")
    mine, dealer = view.kept + view.threw or view.hand, int(not view.dealer)
    if len(mine) != 6 or (view.legal and not view.starter):
        raise CribError("a game can be made only from a view that gives the throw and the starter")
    theirs = [card for card in view.played if card not in mine]
    unseen = [card for card in PACK if card not in (*mine, *theirs, view.starter)]
    has_thrown = view.starter is not None or view.opponent_cards == 4
    standing = {"scores": view.scores, "target": view.target}
    for attempt in range(_TRIES):
        dealt = [*theirs, *_draw(unseen, 7 - len(theirs), _core.random_number(key, attempt))]
        cut = view.starter or dealt[6]
        throws = [(0, view.threw)] * bool(view.threw) + [(1, tuple(dealt[4:6]))] * has_thrown
        throws.sort(key=lambda throw: throw[0] == dealer)
        state = _core.State(PACK, 121, 0, 0, dealer)
        state.deal(mask_of(mine), mask_of(dealt[:6]), cut)
        states = replayed(state, throws, view.played)
        if states and states[-1].view(0) | standing == vars(view):
            break
    else:
        raise IllegalMoveError("no deal fits the view: its cards could not have been played so")
    opening = view.scores[0] - states[-1].scores[0], view.scores[1] - states[-1].scores[1]
    if min(opening) < 0:
        raise IllegalMoveError("the view's scores are less than what this deal has pegged")
    deal = Deal(mine, dealt[:6], cut)
    options = {"deals": [deal], "dealer": dealer, "target": view.target, "scores": opening}
    return options, [*(cards for _, cards in throws), *zip(view.played)]


def _draw(cards: list[Card], size: int, word: int) -> list[Card]:
    left, drawn = list(cards), []
    for _ in range(size):  # seven cards use 39 of the word's 64 bits
        word, place = divmod(word, len(left))
        drawn.append(left.pop(place))
    return drawn
