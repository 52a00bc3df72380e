"""What a player sees."""

from __future__ import annotations

from typing import Any

from crib import _core
from crib._cards import PACK, Card
from crib._errors import CribError, shown
from crib._frozen import STORED, Frozen, build_when_read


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


build_when_read(View, View._names[2:])
# There are so few steps that every view shares them.
_core.use_steps(
    tuple(Step(mine=mine, card=card) for mine in (False, True) for card in (*PACK, None))
)
