"""Learns the dealer's chance of winning from every pair of scores."""

from __future__ import annotations

from functools import partial

import numpy as np

from crib import _core
from crib._cards import PACK, mask_of
from crib._oracle.batch import advise_discard_many
from crib._training.tables import (
    DEAL_POINTS,
    FULL_GAME,
    SCORE_TALLY,
    Array,
    model_of,
    pone_gets_there_first,
)
from crib._training.work import each_of, key_for, tally_deals

# The board is cut into regions at these numbers of points needed, finely where pegging can end it.
NEEDS = np.array([1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 45, FULL_GAME + 1])
REGIONS = len(NEEDS) - 1
# While both need this many, playing to the score helps both alike, as far as sampling can tell.
FAR = 20
# A region's shift is believed half way once it has this much evidence, in summed slopes.
DOUBT = 10
_GOLDEN = 0.6180339887498949


def follow_habits(learnt: Array, step: int, deals: int) -> Array:
    """How the points fall in a deal between players that ignore the score."""
    return tally_deals(partial(_core.follow_deals, model_of(learnt)), SCORE_TALLY, step, deals)


def solve(scored: Array, evidence: Array) -> Array:
    """Works back from the end of the game, deal by deal: [dealer's score][pone's].

    `evidence` shifts each region's odds by what playing to the score was found to change.
    """
    deals = scored["ends"].sum()
    ends, pone_out = scored["ends"] / deals, pone_gets_there_first(scored) / deals
    shifts = _spread(_spread(evidence[0] / (evidence[1] + DOUBT)))
    wins = np.zeros((FULL_GAME, FULL_GAME))
    # The dealer always pegs, so each deal leads to a higher total of the two scores.
    for total in range(2 * FULL_GAME - 2, -1, -1):
        for dealer in range(max(0, total - FULL_GAME + 1), min(total, FULL_GAME - 1) + 1):
            pone = total - dealer
            pone_needs, dealer_needs = FULL_GAME - pone, FULL_GAME - dealer
            going_on = ends[:pone_needs, :dealer_needs]
            pone_wins = (
                going_on * wins[pone : pone + DEAL_POINTS, dealer : dealer + DEAL_POINTS]
            ).sum()
            pone_wins += pone_out[
                min(pone_needs, DEAL_POINTS - 1), min(dealer_needs, DEAL_POINTS - 1)
            ]
            chance = 1 - pone_wins + shifts[pone_needs, dealer_needs] * _slope(pone_wins)
            # An extra point never hurts.
            least = wins[dealer, pone + 1] if pone_needs > 1 else 0
            most = wins[dealer + 1, pone] if dealer_needs > 1 else 1
            wins[dealer, pone] = np.clip(chance, least, most)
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
        if min(NEEDS[row], NEEDS[column]) >= FAR:
            return
        for deal, (pone, dealer) in enumerate(_open_scores(wins, row, column, deals)):
            # Every region gets the same deals, so their errors move together and mostly cancel.
            start = model, key_for(step, deal), pone, dealer
            by_hard, by_habit = (_core.deal_from(*start, habit) for habit in (False, True))
            gain = dealer_chance(*by_hard) - dealer_chance(*by_habit)
            evidence[:, row, column] += gain, _slope(wins[dealer, pone])

    each_of(REGIONS * REGIONS, compare)


def measure_optimism(learnt: Array, step: int, deals: int) -> None:
    """Finds by how much the best throw's chance, over all hands, exceeds the chance before them."""
    learnt["optimism"] = 0
    model, wins = model_of(learnt), learnt["dealer_wins"].astype(float)
    hands = [_core.seeded_deal(PACK, key_for(step, 0), number)[0] for number in range(50 * deals)]
    for deals_it in (False, True):
        # Every so many hands in order of their points: a far steadier sample than a random one.
        points = advise_discard_many(hands, dealer=deals_it, opponent="unknown").max(axis=1)
        ordered = [mask_of(hands[number]) for number in points.argsort(kind="stable")]
        measure = partial(_excess_in_region, model, wins, ordered, deals_it, deals)
        shifts = np.reshape(each_of(REGIONS * REGIONS, measure), (REGIONS, REGIONS))
        # From [pone needs][dealer needs] to [dealer's score][pone's].
        learnt["optimism"][int(deals_it)] = _spread(_spread(shifts))[:0:-1, :0:-1].T


def _excess_in_region(
    model: _core.HardModel, wins: Array, hands: list[int], deals_it: bool, deals: int, part: int
) -> float:
    starts = _open_scores(wins, *divmod(part, REGIONS), deals)
    excess = slopes = 0.0
    for number, (pone, dealer) in enumerate(starts):
        # Steps of the golden ratio cover the hands evenly, and in no step with the scores.
        hand = hands[int((number + 0.5) * _GOLDEN % 1 * len(hands))]
        scores = (dealer, pone) if deals_it else (pone, dealer)
        best = max(win for _, win in model.throw_chances(hand, deals_it, *scores, FULL_GAME))
        excess += best - (wins[dealer, pone] if deals_it else 1 - wins[dealer, pone])
        slopes += best * (1 - best)
    # Within 1, the correction cannot reorder two chances.
    return min(0.9, max(-0.9, excess / (slopes + DOUBT)))


def _open_scores(wins: Array, row: int, column: int, deals: int) -> list[tuple[int, int]]:
    """Up to `deals` (pone, dealer) in a region, thickest where the game is still open."""
    pones, dealers = (FULL_GAME - np.arange(NEEDS[n], NEEDS[n + 1]) for n in (row, column))
    slopes = _slope(wins[np.ix_(dealers, pones)])
    running, share = slopes.cumsum(), round(deals * 4 * min(0.25, slopes.max()))
    cells = running.searchsorted((np.arange(share) + 0.5) / max(1, share) * running[-1])
    return [(int(pones[cell % len(pones)]), int(dealers[cell // len(pones)])) for cell in cells]


def _spread(by_region: Array) -> Array:
    """Interpolates the last axis from regions to points needed, and moves it to the front."""
    middles, needs = (NEEDS[:-1] + NEEDS[1:] - 1) / 2, np.arange(FULL_GAME + 1)
    return np.array([np.interp(needs, middles, row) for row in by_region]).T


def _slope(chance: Array) -> Array:
    """How far a chance moves for a given shift of its log-odds."""
    slope: Array = chance * (1 - chance)
    return slope
