"""Judges a throw or a lay, from the view of the seat that makes it."""

from __future__ import annotations

from typing import Any

from crib._cards import Card, text_of
from crib._discard import advise_discard
from crib._game import Game
from crib._pegging import advise_play
from crib._players import View
from crib._replay import events_of
from crib._results import Option
from crib._review.reasons import lay_reason, points_of, throw_reason
from crib._review.results import Decision
from crib.events import Scored


class Choice:
    """The cards that the seat on turn has picked, beside the oracle's."""

    def __init__(self, game: Game, cards: tuple[Card, ...]) -> None:
        self._game, self._seat = game.copy(), game.turn or 0
        self._view = game.view(self._seat)
        options = _options(self._view)
        self._best = options[0]
        self._chosen = next(option for option in options if {*option.cards} == {*cards})
        self.before = self._best.win or 0.0
        self.cost = 0.0 if self._chosen.tied else round(self.before - (self._chosen.win or 0), 6)

    def decision(self, deal: int) -> Decision:
        is_mistake = self.cost > 0
        return Decision(
            deal=deal,
            seat=self._seat,
            kind=self._game.phase,
            scores=self._view.scores,
            chosen=self._chosen.cards,
            best=self._best.cards,
            mistake=is_mistake,
            cost=self.cost,
            points=round(points_of(self._best) - points_of(self._chosen), 6) if is_mistake else 0.0,
            reason=self._reason() if is_mistake else None,
            command=_command(self._view),
        )

    def _reason(self) -> str:
        if self._view.starter is None:
            return throw_reason(self._view, self._chosen, self._best, self.cost)
        passed_up = self._points_at_once(self._best) - self._points_at_once(self._chosen)
        return lay_reason(self._view, self._chosen, self._best, self.cost, passed_up)

    def _points_at_once(self, option: Option) -> int:
        """Without a go, which hangs on cards that the seat cannot see."""
        scored = events_of(Scored, self._game.copy().play(option.cards[0]))
        calls = [call for event in scored if event.source == "play" for call in event.calls]
        return sum(call.points for call in calls if call.kind not in ("go", "last card"))


def is_real_choice(game: Game) -> bool:
    """Whether the seat on turn is to throw, or has cards of more than one rank to lay."""
    if game.phase == "play":
        return len({card.rank for card in game.view(game.turn or 0).legal}) > 1
    return game.phase == "discard"


def _options(view: View) -> tuple[Option, ...]:
    asked: dict[str, Any] = {"dealer": view.dealer, "scores": view.scores, "target": view.target}
    asked |= {"opponent": "hard", "exact": True}
    if view.starter is None:
        return advise_discard(view.hand, **asked).options
    asked |= {"threw": view.threw, "starter": view.starter, "played": view.played}
    return advise_play(view.kept, **asked).options


def _command(view: View) -> str:
    """The command line that asks what `_options` does."""
    if view.starter is None:
        words = [f"discard {text_of(view.hand)} --exact"]
    else:
        words = [f"peg {text_of(view.kept)} --threw {text_of(view.threw)} --starter {view.starter}"]
        words += [f"--played {text_of(view.played)}"] * bool(view.played)
    words += ["--dealer" if view.dealer else "--pone", "--scores {}-{}".format(*view.scores)]
    words += [f"--to {view.target}"] * (view.target != 121)
    return f"crib {' '.join(words)} --opponent hard"
