"""The luck of a deal and of its starter: what the cards were worth, beside the average."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from crib import _core
from crib._cards import PACK, Card, mask_of
from crib._game.deal import DealRecord
from crib._hard_model import hard_model
from crib._oracle.chances import odds
from crib._records.record import ME, THEM

# Random hands that stand for an opponent's six cards that are not all known.
_HANDS = 64
# Ways to fill in the cards that nobody saw, where a figure has to average over them.
_DETERMINISATIONS = 16


def chance_at(scores: tuple[int, int], dealer: int, target: int) -> float:
    """Seat 0's chance of winning before a deal, or once the game is over."""
    if target in scores:
        return float(scores[ME] == target)
    return odds(scores, dealer=dealer == ME, target=target)


def deal_luck(deal: DealRecord, start: float) -> float:
    """What seat 0's six cards add to its chance, less what the opponent's add to theirs.

    Whatever the evaluator adds to every hand cancels between the seats, so unknown cards count as
    average ones and not as nothing.
    """
    theirs = [deal.hands[THEM]]
    if deal.unseen.cards:
        free, key = [card for card in PACK if card not in deal.hands[ME]], mask_of(deal.hands[ME])
        theirs = [tuple(_shuffled(free, key + number)[:6]) for number in range(_HANDS)]
    their_chance = fmean(_chance_with_hand(deal, THEM, hand) for hand in theirs)
    return _chance_with_hand(deal, ME, deal.hands[ME]) - start - (their_chance - (1 - start))


def _chance_with_hand(deal: DealRecord, seat: int, hand: tuple[Card, ...]) -> float:
    """By the learnt value, which like the chance before the deal assumes strong play."""
    standing = deal.before[seat], deal.before[1 - seat], deal.target
    asked = "hard", "quick", mask_of(hand), deal.dealer == seat, standing, None
    return max(value[0] for value in _core.throw_values(hard_model(), *asked))


def starter_luck(deal: DealRecord) -> float:
    """Seat 0's chance at the end of the deal, less the mean of that over every starter."""
    return fmean(map(_starter_luck, determinisations(deal)))


def _starter_luck(deal: DealRecord) -> float:
    kept, threw = [*map(mask_of, deal.kept)], [*map(mask_of, deal.threw)]
    ends = _core.scores_by_starter(
        kept, threw, bytes(deal.laid), deal.dealer, *deal.before, deal.target
    )
    chances = {end: chance_at(end, 1 - deal.dealer, deal.target) for end in {*ends.values()}}
    return chances[ends[deal.starter]] - fmean(chances[end] for end in ends.values())


def determinisations(deal: DealRecord) -> Iterator[DealRecord]:
    """The deal with its stand-ins drawn afresh, several times. Without any, just itself."""
    for seed in range(_DETERMINISATIONS if deal.unseen.cards else 1):
        pack = iter(_shuffled(deal.cards_unseen(), seed))
        theirs = tuple(next(pack) if c in deal.unseen.cards else c for c in deal.hands[THEM])
        yield replace(deal, kept=(deal.kept[ME], theirs[:4]), threw=(deal.threw[ME], theirs[4:]))


def _shuffled(cards: list[Card], seed: int) -> list[Card]:
    return sorted(cards, key=lambda card: _core.random_number(seed, card))
