"""Advice for a seat in a game."""

from __future__ import annotations

from typing import Any

from crib._game.view import View
from crib._oracle.discard import advise_discard
from crib._oracle.pegging import advise_play
from crib._oracle.results import Advice


def advise_view(view: View, **options: Any) -> Advice:
    """On the throw or the lay, whichever is due, at the view's scores unless others are given."""
    asked = {"dealer": view.dealer, "scores": view.scores, "target": view.target, **options}
    if view.starter is None:
        return advise_discard(view.hand, **asked)
    return advise_play(
        view.kept, threw=view.threw, starter=view.starter, played=view.played, **asked
    )
