"""What a player sees, the checked ways to make that, and the checks of a move against it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import combinations
from math import isnan
from typing import TYPE_CHECKING, Any

from crib import _core
from crib._cards import (
    PACK,
    Card,
    CardLike,
    CardsLike,
    give_suits,
    items_of,
    lacks_suits,
    mask_of,
    read_exact,
    read_typed,
    text_of,
)
from crib._cards.parts import separate
from crib._checks import check_dealer, check_flag, check_integer, check_scores, check_target
from crib._errors import CardError, CribError, IllegalMoveError, shown
from crib._game.position import Position, illegal_play, read_position
from crib._result import Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Fields = dict[str, Any]
_Standing = tuple[int, int, int]  # my score, theirs and the target


@dataclass(frozen=True, kw_only=True)
class Step(Result):
    """One turn of the play: a card laid, or None for a go."""

    mine: bool
    card: Card | None


@dataclass(frozen=True, kw_only=True)
class View(Result):
    """All that one seat may know. Hands are sorted, and `played` and `pile` are in order."""

    hand: tuple[Card, ...]
    legal: tuple[Card, ...]
    kept: tuple[Card, ...]
    threw: tuple[Card, ...]
    starter: Card | None
    played: tuple[Card, ...]
    pile: tuple[Card, ...]
    count: int
    opponent_cards: int
    dealer: bool
    scores: tuple[int, int]
    target: int
    history: tuple[Step, ...] = ()

    @staticmethod
    def from_cards(
        hand: CardsLike,
        *,
        threw: CardsLike | None = None,
        starter: CardLike | None = None,
        played: CardsLike | None = None,
        dealer: bool,
        scores: tuple[int, int] = (0, 0),
        target: int = 121,
    ) -> "View":
        """For a seat that is to move: six cards alone for a throw, or as for `advise_play`."""
        seat, end = check_dealer(dealer), check_target(target)
        standing = *check_scores(scores, end), end
        cards = hand if isinstance(hand, str) else items_of(hand, "the hand")
        given = {"threw": threw, "starter": starter, "played": played}
        rest = {name: None if _is_blank(part) else part for name, part in given.items()}
        parts = separate(cards, {**rest, "dealer": seat}, "threw")
        is_alone = all(parts[name] is None for name in rest)
        if is_alone and len(read_typed(parts["hand"], "the hand")) == 6:
            return read_throw(cards, seat, standing)[0]
        return read_lay(cards, rest["threw"], rest["starter"], rest["played"], seat, standing)[0]

    @staticmethod
    def from_dict(view: "Mapping[str, Any] | View") -> "View":
        """The view with these fields, which may also be those of any object.

        It is refused if they contradict each other. What follows from the rest may be left out.
        """
        given = _read_fields(view)
        faults = []
        for whole in _views_of_cards(given):
            wrong = next((name for name in given if given[name] != whole[name]), None)
            if not wrong:
                return _core.instance_of(View, whole)
            faults.append(
                f"the view contradicts itself: its {wrong} is {_said(given[wrong])}, "
                f"but its other cards make that {_said(whole[wrong])}"
            )
        raise IllegalMoveError(faults[0] if faults else "no play of those cards leaves that hand")

    @property
    def needs(self) -> tuple[int, int]:
        """The points that this seat and the other are short of the target."""
        return self.target - self.scores[0], self.target - self.scores[1]

    def observation(self) -> "NDArray[np.uint8]":
        """(276,): the row that `Games.observe` gives for this view, and `advise_many` takes."""
        import numpy as np

        view, goes, laid = View.from_dict(self), 0, 0
        for step in view.history:  # bit n is set if a go follows card n
            laid += step.card is not None
            goes |= (step.card is None) << laid >> 1
        row = _core.observation_of(
            mask_of(view.hand),
            mask_of(view.kept),
            mask_of(view.threw),
            -1 if view.starter is None else view.starter,
            bytes(view.played),
            len(view.pile),
            goes,
            view.opponent_cards,
            view.dealer,
            *view.scores,
            view.target,
        )
        return np.frombuffer(row, np.uint8)


# Where nobs hangs on a suit that was left out, the views with and without, and their chances.
Variants = tuple[tuple[View, float], ...]

_NAMES = [field.name for field in fields(View)]
_NEEDED = ("hand", "dealer", "scores", "target")
_SIZES = {"hand": 6, "legal": 4, "kept": 4, "threw": 2, "played": 8, "pile": 8}
_MISSING = ("NoneType", "NAType")
_IN_ORDER = ("played", "pile")
# There are so few steps that every view shares them.
_STEPS = {
    (mine, card): Step(mine=mine, card=card) for mine in (False, True) for card in (*PACK, None)
}
_core.use_steps(tuple(_STEPS.values()))


def view_to_move(given: Any) -> View:
    """A caller's view or dict, checked, for a seat that has something to decide."""
    view = View.from_dict(given)
    if view.target in view.scores:
        raise CribError("this seat has nothing to decide: the game is over")
    if view.kept and not view.legal:
        if view.starter is None:
            raise CribError("this seat has thrown, and has nothing to decide until the play")
        raise CribError("this seat has nothing to decide: it is not its turn to lay")
    return view


def position_of(view: View) -> _core.Position:
    """For a checked view of a seat that is to lay."""
    return Position(view.kept, view.threw, view.starter, view.played, view.dealer).on_turn()


def read_throw(hand: object, dealer: bool, standing: _Standing) -> tuple[View, tuple[str, ...]]:
    """The view, and notes on what was assumed."""
    cards, notes = _core.plain_cards(PACK, hand), []
    if cards is None or len(cards) != 6:
        written = separate(hand, {"dealer": dealer}, None)["hand"]
        typed = read_typed(written, "a hand to throw from", 6)
        # Sorted, so that the order of typing does not change the suits assumed.
        cards = give_suits(sorted(typed, key=lambda card: card[0]))
        if lacks_suits(typed):
            notes.append(f"Suits were left out, so this assumes {text_of(sorted(cards))}.")
    seen = _core.throw_fields(PACK, mask_of(cards), dealer, *standing)
    return _core.instance_of(View, seen), tuple(notes)


def read_lay(
    hand: object, threw: object, starter: object, played: object, dealer: bool, standing: _Standing
) -> tuple[View, tuple[str, ...], Variants]:
    """The view, notes on what was assumed, and any variants of it."""
    if plain := _core.plain_position(PACK, hand, threw, starter, played, dealer):
        return _core.instance_of(View, plain.fields(*standing)), (), ()
    positions, notes = read_position(hand, threw, starter, played, dealer)
    variants = tuple(
        (_core.instance_of(View, position.on_turn().fields(*standing)), chance)
        for position, chance in positions.items()
    )
    return variants[0][0], notes, variants if len(variants) > 1 else ()


def _is_missing(value: object) -> bool:
    """A data frame has NaN or pandas' NA for None."""
    return isnan(value) if isinstance(value, float) else type(value).__name__ in _MISSING


def _is_blank(value: object) -> bool:
    return not value if isinstance(value, str | tuple | list) else _is_missing(value)


def _read_fields(view: Any) -> _Fields:
    """Those that are given, each as a View would hold it."""
    if hasattr(view, "keys"):  # a row of a data frame, too
        raw = {name: view[name] for name in _NAMES if name in view.keys()}  # noqa: SIM118
    elif hasattr(view, "hand"):
        raw = {name: getattr(view, name, None) for name in _NAMES}
    else:
        raise CribError(f"a view or its dict is needed, not {shown(view)}")
    raw = {name: value for name, value in raw.items() if not _is_missing(value)}
    for name in _NEEDED:
        if name not in raw:
            raise CribError(f"the view needs the field {name!r}")
    given: _Fields = {}
    for name, most in _SIZES.items():
        if name in raw:
            cards = read_exact(raw[name], f"the view's {name}")
            if len(cards) > most:
                raise CardError(f"a view's {name} has at most {most} cards, not {len(cards)}")
            given[name] = cards if name in _IN_ORDER else tuple(sorted(cards))
    if not _is_blank(starter := raw.get("starter")):
        if isinstance(starter, float) and starter.is_integer():  # in a frame's column with gaps
            starter = int(starter)
        (given["starter"],) = read_exact(starter, "the view's starter", 1)
    for name, most in (("count", 31), ("opponent_cards", 6)):
        if name in raw:
            given[name] = check_integer(f"a view's {name}", raw[name], 0, most)
    if steps := _read_history(raw.get("history", ())):
        given["history"] = steps
    target = given["target"] = check_target(raw["target"])
    given["scores"] = check_scores(raw["scores"], target, may_be_over=True)
    given["dealer"] = check_dealer(raw["dealer"])
    return given


def _read_history(history: Any) -> tuple[Step, ...]:
    steps = []
    for step in items_of(history, "the view's history"):
        parts = vars(step) if isinstance(step, Step) else step
        if not isinstance(parts, Mapping):
            raise CribError(f"a view's history is a list of steps, and {shown(step)} is not one")
        card = parts.get("card")
        laid = None if card is None else read_exact(card, "a step's card", 1)[0]
        steps.append(_STEPS[check_flag("a step's mine", parts.get("mine")), laid])
    return tuple(steps)


def _views_of_cards(given: _Fields) -> Iterator[_Fields]:
    """The fields of each view that has the cards given, the likeliest first."""
    hand, threw, played = given["hand"], given.get("threw", ()), given.get("played", ())
    starter, dealer = given.get("starter"), given["dealer"]
    standing = {"scores": given["scores"], "target": given["target"]}
    if starter is None and not played and not given.get("legal"):
        six = read_exact((*hand, *threw), "a hand to throw from", 6)
        seen = _core.throw_fields(PACK, mask_of(six), dealer, 0, 0, 121) | standing
        if len(threw) == 2:
            seen.update(hand=hand, kept=hand, threw=threw)
        yield from (seen, seen | {"opponent_cards": 4}, seen | {"opponent_cards": 6})
        return
    # Another program's view may not say whose each card was. The turns nearly always tell, and
    # where they do not, the later cards are taken to be the opponent's.
    laid = [card for card in played if card not in hand]
    keeps = [hand + own for own in combinations(laid, max(0, 4 - len(hand)))]
    keeps = [given["kept"]] if "kept" in given else keeps
    positions = [_checked(Position(kept, threw, starter, played, dealer)) for kept in keeps]
    if given["target"] in given["scores"]:
        standing["legal"] = ()
    for position in positions:
        try:
            yield position.on_turn().fields(0, 0, 121) | standing
        except _core.HistoryError as error:
            if error.args[1] < len(played) and "kept" in given:
                raise illegal_play(error, [*map(str, played)]) from None
    for position in positions if threw and starter else ():  # it may be waiting for the other seat
        yield from (states[-1].view(0) | standing for states in position.replays())


def _checked(position: Position) -> Position:
    kept, threw, starter, played, _ = position
    if len(kept) != 4 or len(threw) == 1:
        raise CardError(f"a seat keeps 4 cards and throws 2, not {len(kept)} and {len(threw)}")
    known = (*kept, *threw, starter, *(card for card in played if card not in kept))
    if len({*known}) < len(known):
        raise CardError(f"the view has {max(known, key=known.count)} in two places")
    return position


def _said(value: Any) -> str:
    if isinstance(value, tuple):
        items = [(one.card or "go") if isinstance(one, Step) else one for one in value]
        return " ".join(map(str, items)) or "empty"
    return str(value)


def check_throw(cards: object, hand: Sequence[Card], is_secret: bool = False) -> tuple[Card, ...]:
    """With `is_secret` the caller may be the other seat, so no error tells anything of the hand."""
    thrown = read_exact(cards, "a throw", 2)
    if lacking := [card for card in thrown if card not in hand]:
        raise _not_held(thrown if is_secret else lacking[:1], hand, is_secret)
    return tuple(sorted(thrown))


def check_lay(card: object, view: View, is_secret: bool = False) -> Card:
    laid = card if type(card) is Card else read_exact(card, "a lay", 1)[0]
    if laid in view.legal:
        return laid
    if view.count + laid.value > 31 and (is_secret or laid in view.hand):
        raise IllegalMoveError(f"{laid} would take the count from {view.count} past 31")
    raise _not_held([laid], view.hand, is_secret)


def _not_held(cards: Sequence[Card], hand: Sequence[Card], is_secret: bool) -> IllegalMoveError:
    which = "of the seat on turn" if is_secret else text_of(hand)
    return IllegalMoveError(f"{text_of(cards)} is not in the hand {which}")
