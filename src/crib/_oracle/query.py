"""What the two oracles share: their options, and the ranking of their figures."""

from __future__ import annotations

from crib import _core
from crib._cards import Card
from crib._checks import (
    check_choice,
    check_flag,
    check_integer,
    check_scores,
    check_seed,
    check_target,
)
from crib._oracle.results import Advice, Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    # An option's cards, mean, margin, hand, crib, pegging and chance of winning.
    Figures: TypeAlias = tuple[
        tuple[Card, ...], float, float, float | None, float | None, float | None, float | None
    ]

SAMPLES = 50_000
MODELS = ("medium", "unknown", "hard")
# Chances of winning this close are called tied: the model behind them is no finer.
WIN_MARGIN = 0.001
# Exact figures that are equal can still differ in their last bits.
_ROUNDING = 1e-9


def tidy_chance(chance: float) -> float:
    """Without the noise of arithmetic, so that a certain win is 1 and points can break the tie."""
    return min(1.0, max(0.0, round(chance, 6)))


class Query:
    """Checked options. `samples` is 0 for an exact answer."""

    def __init__(
        self,
        samples: object,
        exact: object,
        seed: object,
        opponent: object,
        scores: object,
        target: object,
    ) -> None:
        samples = SAMPLES if samples is None else samples
        self.samples = check_integer("samples", samples, 1, _core.MOST_SAMPLES)
        self.seed = check_seed(seed)
        if check_flag("exact", exact):
            self.samples = 0
        self.opponent = check_choice("opponent", opponent, MODELS)
        self.target = check_target(target)
        self.scores = None if scores is None else check_scores(scores, self.target)
        self.notes: list[str] = []

    def advice(self, figures: list[Figures], fitted: float | None = None) -> Advice:
        figures.sort(key=lambda row: (-(row[6] or 0), -row[1] - (row[5] or 0)))
        _, best_mean, best_margin, _, _, _, best_win = figures[0]
        least_mean = best_mean - best_margin - _ROUNDING
        least_win = (best_win or 0) - WIN_MARGIN
        options = [
            Option(
                cards=cards,
                mean=mean,
                margin=margin,
                tied=mean + margin >= least_mean if win is None else win >= least_win,
                hand=hand,
                crib=crib,
                pegging=pegging,
                win=win,
            )
            for cards, mean, margin, hand, crib, pegging, win in figures
        ]
        return Advice(
            options=tuple(options),
            method="sampled" if self.samples else "exact",
            samples=self.samples or None,
            seed=self.seed if self.samples else None,
            opponent=self.opponent,
            fitted=fitted,
            notes=tuple(self.notes),
        )
