"""The built-in players as the core takes them: each a way of choosing, and any model it needs."""

from __future__ import annotations

from crib._core import Strategy
from crib._hard_model import LADDER, hard_model


def strategy_of(name: str) -> Strategy:
    if name in LADDER:
        return Strategy("ladder", hard_model(), LADDER[name])
    return Strategy(name, hard_model() if name in ("hard", "expert") else None)
