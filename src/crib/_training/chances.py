"""Learns the dealer's chance of winning from every pair of scores."""

from __future__ import annotations

import numpy as np

from crib import _core
from crib._training.tables import COURSE, COURSES, FULL_GAME, Array, model_of, pone_gets_there_first
from crib._training.work import each_of, key_for, tally_deals

# The board is cut into regions at these numbers of points needed, finely where pegging can end it.
NEEDS = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45, FULL_GAME + 1])
REGIONS = len(NEEDS) - 1
# A region's shift is believed half way once it has this much evidence, in summed slopes.
DOUBT = 30


def follow_habits(learnt: Array, step: int, deals: int) -> Array:
    """The course of a deal between players that ignore the score."""
    return tally_deals(_core.follow_deals, model_of(learnt), COURSES, step, deals)


def solve(course: Array, evidence: Array) -> Array:
    """Works back from the end of the game, deal by deal: [dealer's score][pone's].

    `evidence` shifts each region's odds by what playing to the score was found to change.
    """
    deals = course["ends"].sum()
    ends, pone_out = course["ends"] / deals, pone_gets_there_first(course) / deals
    shifts = evidence[0] / (evidence[1] + DOUBT)
    wins = np.zeros((FULL_GAME, FULL_GAME))
    # The dealer always pegs, so each deal leads to a higher total of the two scores.
    for total in range(2 * FULL_GAME - 2, -1, -1):
        for dealer in range(max(0, total - FULL_GAME + 1), min(total, FULL_GAME - 1) + 1):
            pone = total - dealer
            pone_needs, dealer_needs = FULL_GAME - pone, FULL_GAME - dealer
            going_on = ends[:pone_needs, :dealer_needs]
            pone_wins = (going_on * wins[pone : pone + COURSE, dealer : dealer + COURSE]).sum()
            pone_wins += pone_out[min(pone_needs, COURSE - 1), min(dealer_needs, COURSE - 1)]
            shift = shifts[_region(pone_needs), _region(dealer_needs)]
            wins[dealer, pone] = np.clip(1 - pone_wins + shift * _slope(pone_wins), 0, 1)
    return wins


def compare_with_hard(learnt: Array, evidence: Array, step: int, deals: int) -> None:
    """Plays the same deals by habit and as hard does, in every region, and adds up the difference.

    `evidence` holds, by region, the sum of the dealer's gains and the sum of the slopes.
    """
    model, wins = model_of(learnt), learnt["dealer_wins"].astype(float)

    def dealer_chance(pone: int, dealer: int) -> float:
        is_over = FULL_GAME in (pone, dealer)
        return float(dealer == FULL_GAME if is_over else 1 - wins[pone, dealer])

    def compare(part: int) -> None:
        row, column = divmod(part, REGIONS)
        pones, dealers = (FULL_GAME - np.arange(NEEDS[n], NEEDS[n + 1]) for n in (row, column))
        # Deals go to the scores where the game is open, and only there can play matter.
        slopes = _slope(wins[np.ix_(dealers, pones)])
        running = slopes.cumsum()
        share = round(deals * 4 * min(0.25, slopes.max()))
        for deal in range(share):
            d, p = divmod(int(running.searchsorted((deal + 0.5) / share * running[-1])), len(pones))
            # Every region gets the same deals, so their errors move together and mostly cancel.
            start = model, key_for(step, deal), int(pones[p]), int(dealers[d])
            by_hard, by_habit = (_core.deal_from(*start, habit) for habit in (False, True))
            gain = dealer_chance(*by_hard) - dealer_chance(*by_habit)
            evidence[:, row, column] += gain, slopes[d, p]

    each_of(REGIONS * REGIONS, compare)


def _region(needs: int) -> int:
    return int(NEEDS.searchsorted(needs, side="right")) - 1


def _slope(chance: Array) -> Array:
    """How far a chance moves for a given shift of its log-odds."""
    slope: Array = chance * (1 - chance)
    return slope
