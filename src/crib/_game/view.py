"""What a player sees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from crib import _core
from crib._cards import PACK, Card, mask_of, read_exact
from crib._checks import check_flag, check_integer, check_target
from crib._errors import CribError, shown
from crib._frozen import STORED, Frozen, build_when_read

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Step(Frozen):
    """One turn of the play: a card laid, or None for a go."""

    mine: bool
    card: Card | None


class View(Frozen):
    """All that one seat may know. Hands are sorted, and `played` and `pile` are in order."""

    # A game's view begins with `hand` and `legal`. This builds the rest when one is first read.
    __slots__ = ("_seen",)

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

    def observation(self) -> NDArray[np.uint8]:
        """(276,): the row that `Games.observe` gives for this view, and `advise_many` takes."""
        import numpy as np

        return np.frombuffer(_observation_of(self), np.uint8)

    def _all_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = STORED.__get__(self)
        if seen := getattr(self, "_seen", None):
            fields.update(seen.fields())
            object.__setattr__(self, "_seen", None)
        return fields

    __dict__ = property(_all_fields, STORED.__set__)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)


def field_of(view: View, name: str) -> object:
    """A caller's view may be any object, and its fields may hold anything."""
    if not hasattr(view, name):
        raise CribError(f"a view is needed, and {shown(view)} has no {name}")
    return getattr(view, name)


def _observation_of(view: View) -> bytearray:
    hand, kept, threw, played, pile = (
        _at_most(most, view, name)
        for name, most in (("hand", 6), ("kept", 4), ("threw", 2), ("played", 8), ("pile", 8))
    )
    starter = -1 if view.starter is None else read_exact(view.starter, "the starter", 1)[0]
    target = check_target(view.target)
    return _core.observation_of(
        mask_of(hand),
        mask_of(kept),
        mask_of(threw),
        starter,
        bytes(played),
        len(pile),
        _goes_in(view.history),
        check_integer("opponent_cards", view.opponent_cards, 0, 6),
        check_flag("dealer", view.dealer),
        *_scores_of(view, target),
        target,
    )


def _at_most(most: int, view: View, name: str) -> tuple[Card, ...]:
    cards: tuple[Card, ...] = getattr(view, name)
    if type(cards) is not tuple or {*map(type, cards)} - {Card}:  # reading is slow
        cards = read_exact(cards, name)
    if len(cards) > most:
        raise CribError(f"a view's {name} has at most {most} cards, not {len(cards)}")
    return cards


def _scores_of(view: View, target: int) -> tuple[int, int]:
    """Unlike `check_scores`, this takes those of a game that is over."""
    if not isinstance(view.scores, tuple | list) or len(view.scores) != 2:
        raise CribError(f"a view's scores are a pair of numbers, not {shown(view.scores)}")
    mine, theirs = (check_integer("a score", score, 0, target) for score in view.scores)
    return mine, theirs


def _goes_in(history: object) -> int:
    """Bit n is set if a go follows card n."""
    if not isinstance(history, tuple | list) or not all(isinstance(one, Step) for one in history):
        raise CribError(f"a view's history is a tuple of steps, not {shown(history)}")
    goes = laid = 0
    for step in history[:16]:
        laid += step.card is not None
        goes |= (step.card is None) << laid >> 1
    return goes


build_when_read(View, View._names[2:])
# There are so few steps that every view shares them.
_core.use_steps(
    tuple(Step(mine=mine, card=card) for mine in (False, True) for card in (*PACK, None))
)
