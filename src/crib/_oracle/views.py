"""Advice for a seat in a game."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, cast

from crib._cards import read_exact
from crib._errors import CribError
from crib._game.view import View, field_of
from crib._oracle.discard import advise_discard
from crib._oracle.pegging import advise_play
from crib._oracle.results import Advice

_READ = ("hand", "kept", "played", "dealer", "scores", "target", "threw", "legal", "starter")


def advise(view: View | Mapping[str, Any], **options: Any) -> Advice:
    """Ranks the throws or the legal cards, whichever are due, at the view's scores.

    The view may be its `as_dict()`. The options are those of `advise_discard` and `advise_play`;
    `scores=None` ranks by points.
    """
    if isinstance(view, Mapping):
        view = cast(View, SimpleNamespace(**{name: view[name] for name in _READ if name in view}))
    for name in _READ:
        field_of(view, name)
    threw, legal = (read_exact(field_of(view, name), name) for name in ("threw", "legal"))
    if field_of(view, "starter") is None:
        if threw:
            raise CribError("this seat has thrown, and has nothing to decide until the play")
    elif not legal:
        raise CribError("this seat has nothing to decide: it is not its turn to lay")
    asked = {"dealer": view.dealer, "scores": view.scores, "target": view.target, **options}
    if view.starter is None:
        return advise_discard(view.hand, **asked)
    return advise_play(
        view.kept, threw=view.threw, starter=view.starter, played=view.played, **asked
    )
