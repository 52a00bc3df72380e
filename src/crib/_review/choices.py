"""Judges a throw or a lay, from the view of the seat that makes it."""

from crib._cards import Card, text_of
from crib._checks import EFFORT
from crib._core import GAME_POINTS_PER_WIN
from crib._game.view import View
from crib._oracle.advising import MARGINS, chance_lost, consult, margin_at, option_for
from crib._oracle.query import Query
from crib._oracle.reasons import hint_against, is_last_deal, points_of
from crib._oracle.results import Advice, Option

# A loss of so many of the oracle's margins is more than its own error can explain.
CLEAR = 3
# The least chance of winning that each grade costs, as it is shown.
GRADES = {"blunder": 0.04, "mistake": 0.01, "slip": 0.0}


class Choice:
    """The cards that a seat has picked, beside the oracle's."""

    def __init__(self, view: View, advice: Advice, cards: tuple[Card, ...]) -> None:
        self.view, self._effort = view, advice.effort or EFFORT
        self.kind = "play" if view.legal else "discard"
        self.best, self.chosen = advice.options[0], option_for(advice, cards)
        self.before, self.cost = self.best.win or 0.0, chance_lost(advice, self.chosen)
        self.margin = margin_at(self.kind, min(view.needs), self.before)
        self.points = self.skunk_cost = 0.0  # the mean points lost, and game points in skunks
        if not self.chosen.tied:
            self.points = round(points_of(self.best) - points_of(self.chosen), 6)
        # Where the chance of winning ties, a choice can still give a skunk away.
        if not self.chosen.tied and self.cost <= max(self.margin, *MARGINS.values()):
            self.skunk_cost = round(max(0.0, _skunks(self.best) - _skunks(self.chosen)), 6)
        self.skunk_chance = self.skunk_cost / GAME_POINTS_PER_WIN  # what is worth as much in wins
        self.grade = grade_of(max(self.cost, self.skunk_chance))

    @classmethod
    def of(cls, view: View, cards: tuple[Card, ...], effort: str = EFFORT) -> "Choice":
        return cls(view, consult(view, Query(effort=effort)), cards)

    @property
    def is_clearly_wrong(self) -> bool:
        view = self.view
        # In an endgame a lay's lead is as uncertain as a throw's, which has the wider margin.
        phase = "discard" if drill_of(view) == "endgame" else self.kind
        return self.cost >= CLEAR * margin_at(phase, min(view.needs), self.before)

    @property
    def command(self) -> str:
        """Asks the oracle about this position."""
        view, words = self.view, ["crib"]
        if view.legal:
            words += ["peg", text_of(view.kept), "--threw", text_of(view.threw)]
            words += ["--starter", str(view.starter)]
            words += ["--played", text_of(view.played)] * bool(view.played)
        else:
            words += ["discard", text_of(view.hand)]
        words += ["--dealer" if view.dealer else "--pone", "--scores {}-{}".format(*view.scores)]
        words += [f"--to {view.target}"] * (view.target != 121)
        words += [f"--effort {self._effort}"] * (self._effort != EFFORT)
        return " ".join(words)

    def reason(self, *, names_best: bool = True) -> str:
        """Why it is an error, or else why the best is best."""
        advice = consult(self.view, Query(effort=self._effort, explain=True))
        option = option_for(advice, (self.best if self.chosen.tied else self.chosen).cards)
        if names_best:
            return option.reason or ""
        return hint_against(option, advice.options[0], self.view)


def _skunks(option: Option) -> float:
    return (option.skunk or 0) - (option.skunked or 0)


def drill_of(view: View) -> str:
    """The kind of drill that would ask this."""
    if is_last_deal(view.needs):
        return "endgame"
    return "throw" if view.starter is None else "lay"


def is_real_choice(view: View) -> bool:
    """Whether the seat is to throw, or has cards of more than one rank to lay."""
    return not view.kept or len({card.rank for card in view.legal}) > 1


def grade_of(cost: float) -> str:
    return next(grade for grade, least in GRADES.items() if round(cost, 3) >= least)
