"""Solves deals near the end, and records their policies and values as labels for the networks.

A whole deal has thirteen plays. Only one is solved, so that the same time covers thirteen times as
many scores, and the throws' network says what the other starters would add to a throw.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from crib import _core
from workshop.compiled import kernels
from workshop.hands import JACK, KEEPS, all_hands, copies_in, rank_points, ways_to_deal
from workshop.play import RANKS, SEATS, Array, run_pass
from workshop.ranges import Ranges, ThrowRegrets, gains_over, totals
from workshop.sampling import FIRST_SEED, draw, fractions, odds_of_scores, scores_at

SOLVES = 112
REACH = 16  # the most that either seat needs in a solve
QUANTAL = 0.2  # the chance that the opponent is that player, who also throws for points
ITERATIONS = 12
LINES, HANDS = 50_000, 10_000  # recorded from each solve: lines of play, and throws for each seat

_ANY_KEEP = 0.1  # the share of lines with a keep at random
_FAR = (121, 121)
_RIDGE = 1e-3
_STREAM = 10  # the first that self-play leaves free


class Labels(NamedTuple):
    """Rows of the structs in lay_labels.pxd and throw_labels.pxd."""

    lines: Array
    throws: Array


def position_of(model: _core.HardModel, number: int) -> tuple[tuple[int, int], int]:
    """A solve's needs and starter. Steps of irrational length spread any first so many evenly."""
    score, starter = (number + 1) * (np.sqrt([5.0, 8.0]) - 1) / 2 % 1
    (needs,) = scores_at(odds_of_scores(model)[1][:REACH, :REACH], np.array([score]))
    return needs, int(starter * len(RANKS))


def make_labels(model: _core.HardModel, number: int) -> Labels:
    deal = OneStarter(model, *position_of(model, number))
    deal.solve(ITERATIONS)
    return deal.labels(number)


class OneStarter:
    """A deal whose play is solved for one starter, with no heels. The throws do not see it."""

    def __init__(self, model: _core.HardModel, needs: tuple[int, int], starter: int) -> None:
        self.needs, self.starter, self.hands = needs, starter, all_hands()
        self.play = kernels().Solver(model, needs=needs, starter_rank=starter)
        self.throws, self._iterations = ThrowRegrets(), 0
        cards = self.hands.cards
        hard, for_points = (
            Ranges(np.array([kernels().throw_policies(model, cards, seat, at) for seat in SEATS]))
            for at in (needs, _FAR)
        )
        self._quantal = QUANTAL * for_points.weights
        self._guesses, self._temperatures = zip(
            *(kernels().throw_values(model, cards, seat, needs) for seat in SEATS), strict=True
        )
        # A seat's own flush is in its throw's value, and not in its keep's.
        self._lotteries = [hard.lotteries(starter, hard.flush_with(seat, 0)) for seat in SEATS]
        self._fits = [_KeepFit(guesses, starter) for guesses in self._guesses]

    def solve(self, iterations: int) -> None:
        for _ in range(iterations):
            self._iterations += 1
            for seat in SEATS:
                throws = self.throws.current()
                values = self.throw_values(seat, throws, ("learning", "learning"))
                self.throws.learn(seat, throws, values, self._iterations)

    def throw_values(self, seat: int, throws: Array, strategies: tuple[str, str]) -> Array:
        """A throw is worth less the more often it is made, so the answer mixes as hard does."""
        weights = (1 - QUANTAL) * Ranges(throws).weights + self._quantal
        quantal = (self._quantal / np.maximum(weights, 1e-30))[1 - seat]
        self.play.draw_lots(self._lotteries[seat])
        self.play.weigh(weights, (self.starter,))
        paid, deals = run_pass(self.play, seat, strategies, quantal, self._iterations)
        errors = self._fits[seat].errors(seat + paid / np.maximum(deals, 1e-30))
        values: Array = self._guesses[seat] - errors[self.hands.keeps]
        values -= self._temperatures[seat] * throws[seat]
        return values

    def labels(self, number: int) -> Labels:
        """This ends the solve, since judging a play overwrites its regrets."""
        throws, rows = self.throws.average(), []
        for seat in SEATS:
            gains = gains_over(
                throws[seat], self.throw_values(seat, throws, ("judging", "average"))
            )
            hands = draw(self.hands.chances, fractions(number, _STREAM + seat, HANDS))
            scaled = kernels().WHOLE * np.hstack([throws[seat, hands], gains[hands].clip(-1, 1)])
            place = np.tile([*self.needs, seat], (HANDS, 1))
            rows.append(np.hstack([place, self.hands.cards[hands], scaled]).astype(np.int16))
        keeps = self._pairs_of_keeps(Ranges(throws).weights, number)
        return Labels(self.play.record_lines(FIRST_SEED - number, keeps), np.vstack(rows))

    def _pairs_of_keeps(self, weights: Array, number: int) -> Array:
        pack = 4 - np.equal(RANKS, self.starter)
        ways = ways_to_deal(KEEPS, pack)
        odds = weights * ways
        odds = (1 - _ANY_KEEP) * odds / odds.sum(axis=1)[:, None] + _ANY_KEEP * ways / ways.sum()
        lucks = [fractions(number, _STREAM + 2 + seat, 2 * LINES) for seat in SEATS]
        keeps = np.column_stack([draw(odds[seat], lucks[seat]) for seat in SEATS])
        possible: Array = keeps[(copies_in(KEEPS)[keeps].sum(axis=1) <= pack).all(axis=1)]
        return possible[:LINES]


class _KeepFit:
    """Sets the network's value of each keep, over all starters, against the solver's with one.

    What least squares can put down to that starter's luck is no error of the network's.
    """

    def __init__(self, guesses: Array, starter: int) -> None:
        hands, copies = all_hands(), copies_in(KEEPS)
        chances = hands.chances[:, None] * ~hands.flushes
        dealt = totals(hands.keeps, chances, KEEPS)
        self._guesses = totals(hands.keeps, chances * guesses, KEEPS) / dealt
        self._is_possible = copies[:, starter] < 4
        shows = np.array([rank_points(rank) for rank in RANKS]).T
        reaches = shows >= np.arange(2, REACH + 1)[:, None, None]
        self._luck = np.vstack(
            [
                (reaches * (4 - copies) / 48).sum(axis=2) - reaches[..., starter],
                copies[:, starter] - 4 / 13,
                -copies[:, JACK] / 4,  # they make his heels less likely
                np.ones(len(KEEPS)),
            ]
        )
        weighted = self._luck * dealt / dealt.sum() * self._is_possible
        squares = (weighted[:, None] * self._luck).sum(axis=2) + _RIDGE * np.eye(len(weighted))
        self._projection = _solve(squares, weighted)

    def errors(self, solved: Array) -> Array:
        gaps = (self._guesses - solved) * self._is_possible
        slopes = (self._projection * gaps).sum(axis=1)
        errors: Array = gaps - (slopes[:, None] * self._luck).sum(axis=0)
        return errors.astype(np.float32)


def _solve(matrix: Array, right: Array) -> Array:
    """Gauss-Jordan elimination, because np.linalg.solve gives other bits on other processors."""
    rows = np.hstack([matrix, right])
    for n in range(len(rows)):
        pivot = rows[n] / rows[n, n]
        rows -= np.outer(rows[:, n], pivot)
        rows[n] = pivot
    return rows[:, len(rows) :]
